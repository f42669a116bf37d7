"""The whole site, as a map from paths to the functions that render them."""

import pkgutil
from importlib import import_module

from schoolpeers import pages
from schoolpeers.publish.site import Pages, Site


def all_pages(site: Site) -> Pages:
    found: Pages = {}
    for section in pkgutil.iter_modules(pages.__path__):
        module = import_module(f"{pages.__name__}.{section.name}")
        if hasattr(module, "pages"):
            found |= module.pages(site)
    return found
