"""The whole site, as a map from paths to the functions that make their views."""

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
from schoolpeers.pages.site import Pages, Site
from schoolpeers.views.links import href

SITEMAP = "sitemap.xml"
SITE_WIDE = (
    *(city, directory, compare, lookup, search, downloads, guide, corrections, not_found),
    *(assets, share_image, leads, lists, flips, checkpoint, methodology, approaches, clusters),
)


def site_map(site: Site) -> Pages:
    return school.pages(site) | site_wide_pages(site)


def site_wide_pages(site: Site) -> Pages:
    pages = {path: make for section in SITE_WIDE for path, make in section.pages(site).items()}
    if site.base_url and site.shown.preview is None:
        pages[SITEMAP] = partial(_sitemap, site.base_url, [*school.pages(site), *pages])
    return pages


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
