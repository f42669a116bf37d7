"""The pages about many schools together: home, each area, Breakdowns and each student group."""

from functools import partial

from schoolpeers.pages.city.area_page import area_pages
from schoolpeers.pages.city.breakdowns_page import breakdown_pages
from schoolpeers.pages.city.group_page import group_pages
from schoolpeers.pages.city.home_page import home_page
from schoolpeers.pages.embeds import embed_pages
from schoolpeers.pages.site import Pages, Site, once_per_site
from schoolpeers.views.city import Sections
from schoolpeers.views.links import HOME
from schoolpeers.views.page import Page


def pages(site: Site) -> Pages:
    made = _made(site)
    views = (page.view for page in made.values() if isinstance(page.view, Sections))
    embeds = embed_pages(figure for view in views for figure in view.figures())
    return {path: partial(made.__getitem__, path) for path in made} | embeds


@once_per_site
def _made(site: Site) -> dict[str, Page]:
    """All at once, since only the views can say which embeds there are."""
    return {HOME: home_page(site), **breakdown_pages(site), **group_pages(site), **area_pages(site)}
