"""The pages about groups of schools: the home page, and each district, region and sector."""

from functools import partial

from schoolpeers.pages.city.area import area_page
from schoolpeers.pages.city.home import home_page
from schoolpeers.pages.site import Pages, Site
from schoolpeers.views.links import HOME


def pages(site: Site) -> Pages:
    areas: Pages = {
        path: partial(area_page, site, kind, name)
        for kind, paths in site.areas.items()
        for name, path in paths.items()
    }
    return {HOME: partial(home_page, site), **areas}
