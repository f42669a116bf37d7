"""The whole site, as a map from paths to the functions that render them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from types import ModuleType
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
from schoolpeers.publish.site import EarlySite, Render, Site

SITEMAP = "sitemap.xml"
# A build's second process writes these, while the first runs the studies. None has an Altair chart.
EARLY_SECTIONS = (
    *(school, compare, directory, search, downloads, preview_tables),
    *(guide, corrections, not_found, assets),
)
LATE_SECTIONS = (lists, flips, checkpoint, city, methodology, approaches, clusters)


class SitePages(Mapping[str, Render]):
    """The pages of some sections. A mistake in a template is told as a `UserError`."""

    def __init__(self, site: EarlySite, sections: Iterable[ModuleType]) -> None:
        self._site = site
        self.renderers: dict[str, Render] = {}
        for section in sections:
            self.renderers |= site.explaining(section.pages, site)

    def __getitem__(self, path: str) -> Render:
        return partial(self._site.explaining, self.renderers[path])

    def __iter__(self) -> Iterator[str]:
        return iter(self.renderers)

    def __len__(self) -> int:
        return len(self.renderers)


def early_pages(site: EarlySite) -> SitePages:
    return SitePages(site, EARLY_SECTIONS)


def all_pages(site: Site) -> SitePages:
    pages = SitePages(site, (*EARLY_SECTIONS, *LATE_SECTIONS))
    if site.base_url and site.edition.preview is None:
        pages.renderers[SITEMAP] = partial(_sitemap, site.base_url, list(pages))
    return pages


def _sitemap(base_url: str, paths: list[str]) -> str:
    urls = [escape(href(base_url, path)) for path in sorted(paths) if path.endswith("index.html")]
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
        + "".join(f"<url><loc>{url}</loc></url>\n" for url in urls)
        + "</urlset>\n"
    )
