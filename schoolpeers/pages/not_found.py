"""The page for an address that does not exist. A host serves it at any depth."""

from functools import partial
from urllib.parse import urlsplit

from markupsafe import Markup

from schoolpeers.pages import assets
from schoolpeers.publish.links import href
from schoolpeers.publish.site import EarlySite, Pages

PATH = "404.html"


def pages(site: EarlySite) -> Pages:
    return {PATH: partial(_page, site)}


def _page(site: EarlySite) -> str:
    # The path alone, so that the page asks nothing of another host where the site is mirrored.
    root = urlsplit(site.base_url).path
    style = assets.pages(site)["assets/site.css"]()
    return site.render(
        "404.html",
        PATH,
        root=root,
        link=partial(href, root),
        style=Markup(style.decode("utf-8-sig", "replace") if isinstance(style, bytes) else style),
    )
