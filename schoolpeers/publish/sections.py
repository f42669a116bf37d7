"""The whole site, as a map from paths to the functions that render them."""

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
    lists,
    methodology,
    not_found,
    preview_tables,
    school,
    search,
)
from schoolpeers.publish.links import href
from schoolpeers.publish.site import Pages, Site

SITEMAP = "sitemap.xml"
# A build's second process starts from the front, and so never has to start the chart renderer.
SECTIONS = (
    *(school, compare, directory, search, downloads, guide, corrections, not_found, assets),
    *(lists, flips, checkpoint, preview_tables, city, methodology, approaches, clusters),
)


def all_pages(site: Site) -> Pages:
    found: Pages = {}
    for section in SECTIONS:
        found |= site.explaining(section.pages, site)
    if site.base_url and site.edition.preview is None:
        found[SITEMAP] = partial(_sitemap, site.base_url, list(found))
    return {path: partial(site.explaining, render) for path, render in found.items()}


def _sitemap(base_url: str, paths: list[str]) -> str:
    urls = [escape(href(base_url, path)) for path in sorted(paths) if path.endswith("index.html")]
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
        + "".join(f"<url><loc>{url}</loc></url>\n" for url in urls)
        + "</urlset>\n"
    )
