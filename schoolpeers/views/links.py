"""Where each page lives, and the one way to link to it."""

from collections.abc import Iterable
from functools import cache
from urllib.parse import quote, quote_plus, urlsplit

from markdown.extensions.toc import slugify

from analysis.outcome import ABSENCE

HOME = "index.html"
NOT_FOUND = "404.html"
COMPARE = "compare/index.html"
LOOKUP = "embed/index.html"
AREA_FOLDERS = {"district": "districts", "region": "regions", "sector": "sectors"}


def school_path(school_id: str, file: str = "index.html") -> str:
    return f"schools/{school_id}/{file}"


def outcome_path(school_id: str, outcome: str) -> str:
    return school_path(school_id, "index.html" if outcome == ABSENCE else f"{outcome}.html")


def column_path(school_id: str) -> str:
    return f"compare/schools/{school_id}.js"


def lookup_path(school_id: str, outcome: str) -> str:
    return f"{LOOKUP}?school={quote_plus(school_id)}&outcome={quote_plus(outcome)}"


def chart_path(name: str) -> str:
    return f"embed/charts/{name}.html"


def area_paths(kind: str, names: Iterable[str]) -> dict[str, str]:
    """A page for each district, region or sector."""
    folder = AREA_FOLDERS[kind]
    return {name: f"{folder}/{slug}/index.html" for name, slug in slugs(names, kind).items()}


def slugs(names: Iterable[str], fallback: str) -> dict[str, str]:
    """A piece of a path for each name. Names that would share one are numbered."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(set(names) - {""}):
        slug = stem = slugify(name, "-")[:60].strip("-") or fallback
        number = 1
        while slug in taken:
            number += 1
            slug = f"{stem}-{number}"
        taken.add(slug)
        found[name] = slug
    return found


def root_from(page: str, base_url: str = "") -> str:
    """The relative way from a page to the top of the site, so it works anywhere, disk included."""
    if page == NOT_FOUND:
        # A host serves it at any depth. The path alone, so that a mirror asks no other host.
        return urlsplit(base_url).path
    return "../" * page.count("/")


@cache
def href(root: str, target: str) -> str:
    """`target` is a path in the site, with an optional `#fragment` or an encoded `?query`."""
    path, mark, query = target.partition("?")
    return root + quote(path, safe="/#") + mark + query
