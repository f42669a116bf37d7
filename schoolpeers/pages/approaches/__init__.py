"""The ten approaches: a page of the methodology, and the preview's tables of every score."""

from functools import partial

from analysis.approaches.catalogue import APPROACHES
from analysis.outcome import ABSENCE
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.table_csv import table_csv
from schoolpeers.pages.warnings import row_caveats
from schoolpeers.release.paths import PREVIEW_TABLES
from schoolpeers.views.approaches import Approaches
from schoolpeers.views.download import Download
from schoolpeers.views.page import Page

PATH = "methodology/approaches/index.html"
TITLE = "Ten ways to find similar schools"
DEK = "Which way of grouping schools, or of ranking their need, best predicts how they do?"
KEY = {
    "approach": "Its number on the page. The yardsticks are peer_shares, a regression on the peer"
    " shares, and prior_only, last year’s result alone.",
    "outcome": "chronic_absence, ela (English), math or graduation.",
    "grade_band": "The band within which the approach was fitted and scored.",
    "year": "The school year. A criterion that spans two years is under the later one.",
    "criterion": "explained_loo (school left out), explained (kept in) and next_year: 1 is perfect,"
    " and under 0 is worse than the band’s mean. residual_stability: a correlation."
    " outcome_sd and demographic_sd: spread within groups, in points.",
    "value": "The score.",
    "schools": "How many have the outcome that year, and the year before if the approach uses it.",
    "caveats": "Warnings that go with the row.",
}
"""The columns of both tables."""


def keys(site: Site) -> list[Download]:
    about = "A row per approach, outcome, grade band, year and criterion, with its score."
    titles = {"approaches": "The ten approaches", "approaches-yardsticks": "Their two yardsticks"}
    tables = [Download(titles[n], PREVIEW_TABLES[n], about, KEY, gated=True) for n in titles]
    return tables if site.shown.preview else []


def pages(site: Site) -> Pages:
    found: Pages = {PATH: partial(_page, site)}
    if site.shown.preview is not None:
        found[PREVIEW_TABLES["approaches"]] = partial(_csv, site, yardsticks=False)
        found[PREVIEW_TABLES["approaches-yardsticks"]] = partial(_csv, site, yardsticks=True)
    return found


def _csv(site: Site, yardsticks: bool) -> bytes:
    scores = site.shown.studies().approaches.scores
    codes = [code for code, each in APPROACHES.items() if each.is_yardstick == yardsticks]
    rows = scores[scores["approach"].isin(codes)].replace({"outcome": {ABSENCE: "chronic_absence"}})
    return table_csv(rows.assign(caveats=rows["year"].map(partial(row_caveats, site))))


def _page(site: Site) -> Page:
    from schoolpeers.pages.approaches.scores import scores_view

    study = site.shown.studies().approaches
    view = Approaches(scores_view(site, study), [site.label(band) for band in study.split_bands])
    return Page("approaches.html", view, TITLE, DEK, content="approaches.md")
