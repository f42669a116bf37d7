"""The readers' look-up, for an iframe. Each school's file is made beside its pages."""

from functools import partial

from schoolpeers.pages.lookup.languages import ENGLISH, languages
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.site import Pages, Site
from schoolpeers.views.links import LOOKUP
from schoolpeers.views.lookup import Lookup
from schoolpeers.views.page import Page

WORDING = {"name", "noun", "who", "phrase", "definition"}


def pages(site: Site) -> Pages:
    return {LOOKUP: partial(_page, site)}


def _page(site: Site) -> Page:
    outcomes, spoken = site.shown.outcomes, languages(site.shown.dataset.folder)
    if not site.shown.preview:
        # A search of a public site for the preview's mark must find nothing.
        for language in spoken.values():
            del language.phrases["preliminary"]
    view = Lookup(
        languages=spoken,
        outcomes={key: own.outcome.model_dump(include=WORDING) for key, own in outcomes.items()},
        ids_are_upper_case=all(key == key.upper() for key in printed_names(site)),
    )
    return Page("embed/lookup.html", view, view.languages[ENGLISH].phrases["title"])
