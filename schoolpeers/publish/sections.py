"""The whole site, as a map from paths to the functions that render them."""

import pkgutil
from functools import partial
from importlib import import_module
from xml.sax.saxutils import escape

from schoolpeers import pages
from schoolpeers.publish.links import href
from schoolpeers.publish.site import Pages, Site

SITEMAP = "sitemap.xml"


def all_pages(site: Site) -> Pages:
    found: Pages = {}
    for section in pkgutil.iter_modules(pages.__path__):
        module = import_module(f"{pages.__name__}.{section.name}")
        if hasattr(module, "pages"):
            found |= site.explaining(module.pages, site)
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
