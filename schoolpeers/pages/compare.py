"""The page that sets up to four schools side by side. It loads each one's `school/column.py`."""

from functools import partial

from schoolpeers.pages.school.column import rated_years
from schoolpeers.pages.site import Pages, Site
from schoolpeers.views.compare import ComparePage
from schoolpeers.views.links import COMPARE
from schoolpeers.views.page import Page


def pages(site: Site) -> Pages:
    return {COMPARE: partial(_page, site)}


def _page(site: Site) -> Page:
    shown = site.shown
    view = ComparePage(
        outcomes=[results.outcome for results in shown.outcomes.values()],
        shares=list(shown.facts.given_shares),
        years=rated_years(site),
        coherence_year=shown.facts.coherence_year or "",
        model_failures=shown.residual_failures,
    )
    description = (
        "Up to four schools side by side. The address of this page keeps your choice, so you can"
        " share it."
    )
    return Page("compare/page.html", view, "Compare schools", description)
