"""The methodology memo, and the preview's table of the statistics behind it."""

from functools import partial
from typing import Any

from analysis.bakeoff.outcome_totals import outcome_totals
from analysis.outcome import ABSENCE
from schoolpeers.pages.embeds import embed_pages_on_demand
from schoolpeers.pages.methodology import checks, data, download, outcomes
from schoolpeers.pages.methodology.contest import contest_view
from schoolpeers.pages.methodology.download import keys
from schoolpeers.pages.methodology.results import PATH, bakeoff_of, race_of, range_misses
from schoolpeers.pages.site import Pages, Site, once_per_site
from schoolpeers.views.figure import Figure
from schoolpeers.views.methodology import Memo
from schoolpeers.views.page import Page

__all__ = ["PATH", "keys", "pages"]
TITLE = "How schools are compared"


def pages(site: Site) -> Pages:
    found: Pages = {PATH: partial(_memo, site)}
    if site.shown.outcomes[ABSENCE].scored:
        # These are the two that a story may use, and any site with readings has both.
        found |= embed_pages_on_demand(
            {f"method-{name}": partial(_figure, site, name) for name in ("coverage", "readings")}
        )
    if site.shown.preview is not None:
        found[download.PATH] = partial(download.bakeoff_csv, site)
    return found


@once_per_site
def _figures(site: Site) -> dict[str, Any]:
    from schoolpeers.pages.methodology.figures import draw_all

    return draw_all(site)


def _figure(site: Site, name: str) -> Figure:
    return _figures(site)[name]


def _memo(site: Site) -> Page:
    shown, bakeoff, race = site.shown, bakeoff_of(site), race_of(site)
    absence = shown.outcomes[ABSENCE]
    memo = Memo(
        has_model=site.config.years.latest in shown.model.fits,
        curved=shown.facts.curved,
        failures=shown.residual_failures,
        compared=bakeoff.compared,
        need_link=bakeoff.need_link,
        data=data.data(site),
        official=data.official(site),
        contest=contest_view(site, race),
        other_contest=contest_view(site, not race) if bakeoff.has_race else None,
        checks=checks.model_checks(site),
        raw=checks.raw_measures(site),
        absence=outcome_totals(absence, shown.facts),
        range_misses=range_misses(site, absence.coverage),
        outcomes=outcomes.other_outcomes(site),
        groups=outcomes.groups(site),
        figures=_figures(site),
    )
    description = (
        f"The method behind every figure for {site.config.name}:"
        " what was tried, what was chosen, and how far to trust it."
    )
    return Page("methodology.html", memo, TITLE, description, content="methodology.md")
