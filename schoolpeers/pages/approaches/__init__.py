"""The ten approaches: a page of the methodology, and the preview's tables of every score."""

from functools import partial

from analysis.approaches.catalogue import APPROACHES
from schoolpeers.pages.approaches import charts, tables
from schoolpeers.pages.approaches.names import OUTCOME_NAMES, is_yardstick, name
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.table_csv import table_csv
from schoolpeers.release.paths import PREVIEW_TABLES

PATH = "methodology/approaches/index.html"
DOWNLOADS = {PREVIEW_TABLES["approaches"]: False, PREVIEW_TABLES["approaches-yardsticks"]: True}
"""Each path, and whether it holds the yardsticks."""


def pages(site: Site) -> Pages:
    found: Pages = {PATH: partial(_page, site)}
    if site.shown.preview is not None:
        found |= {path: partial(_scores, site, kind) for path, kind in DOWNLOADS.items()}
    return found


def _scores(site: Site, yardsticks: bool) -> str:
    scores = site.shown.studies().approaches.scores
    codes = [code for code in APPROACHES if is_yardstick(code) == yardsticks]
    return table_csv(scores[scores["approach"].isin(codes)])


def _page(site: Site) -> str:
    study = site.shown.studies().approaches
    words = site.words(
        "approaches.md",
        PATH,
        study=study,
        name=name,
        outcome_names=OUTCOME_NAMES,
        has_model=bool(site.shown.model.fits),
        say=site.macros("approaches-phrases.md"),
        show=site.macros("approaches-tables.html"),
        ranking_chart=partial(charts.ranking, site),
        heat_map=partial(charts.heat_map, site),
        tables=tables.Tables(study, site.label),
    )
    return site.render(
        "approaches.html",
        PATH,
        words=words,
        title="Ten ways to find similar schools",
        description="Which way of grouping schools, or of ranking their need, "
        "best predicts how they do?",
    )
