"""The whole site, as a map from paths to the functions that make their views."""

from collections.abc import Callable, Iterator
from functools import partial
from xml.sax.saxutils import escape

from schoolpeers.pages import (
    approaches,
    assets,
    checkpoint,
    city,
    clusters,
    compare,
    corrections,
    directory,
    downloads,
    flips,
    guide,
    leads,
    lists,
    lookup,
    methodology,
    not_found,
    school,
    search,
    share_image,
)
from schoolpeers.pages.site import Site
from schoolpeers.views.links import href
from schoolpeers.views.page import File

SITEMAP = "sitemap.xml"
# The schools come first, so that a build renders their pages while the studies of method run.
SECTIONS = (
    *(school, compare, lookup, directory, search, city, downloads, share_image, guide),
    corrections,
    *(not_found, assets, leads, lists, flips, checkpoint, methodology, approaches, clusters),
)


def site_map(site: Site) -> Iterator[tuple[str, Callable[[], File]]]:
    paths = []
    for section in SECTIONS:
        for path, make in section.pages(site).items():
            paths.append(path)
            yield path, make
    if site.base_url and site.shown.preview is None:
        yield SITEMAP, partial(_sitemap, site.base_url, paths)


def _sitemap(base_url: str, paths: list[str]) -> str:
    pages = (path for path in sorted(paths) if path.endswith(".html") and _is_for_readers(path))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
        + "".join(f"<url><loc>{escape(href(base_url, path))}</loc></url>\n" for path in pages)
        + "</urlset>\n"
    )


def _is_for_readers(path: str) -> bool:
    return path != not_found.PATH and not path.startswith("embed/")
