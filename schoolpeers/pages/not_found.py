"""The page for an address that does not exist."""

from markupsafe import Markup

from schoolpeers.folder.sheets import read_text
from schoolpeers.pages.assets import asset_files
from schoolpeers.pages.site import Pages, Site
from schoolpeers.views.links import NOT_FOUND
from schoolpeers.views.page import Page

PATH = NOT_FOUND


def pages(site: Site) -> Pages:
    def page() -> Page:
        # A host serves it at any depth, so it carries its own style.
        style = Markup(read_text(asset_files(site)["assets/site.css"]))
        return Page("404.html", style, "Page not found", "There is no page at this address.")

    return {PATH: page}
