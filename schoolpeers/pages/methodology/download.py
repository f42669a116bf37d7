"""data/bakeoff.csv: a row per candidate and statistic."""

from collections.abc import Iterator

from analysis.bakeoff.candidates import REGRESSIONS
from analysis.bakeoff.contest import Contest
from schoolpeers.pages.site import Site
from schoolpeers.pages.warnings import row_caveats
from schoolpeers.release.paths import PREVIEW_TABLES
from schoolpeers.render.spreadsheet import csv_text
from schoolpeers.views.download import Download

PATH = PREVIEW_TABLES["bakeoff"]
COLUMNS = {
    "candidate": "raw: the raw rate. a: the peer percentile. b: the official comparison. c: the gap"
    " from expected. d: the lagged gap. Each is signed so that higher is more absence.",
    "criterion": "1: stability. 2: lean on factors left out. 3: overlap with other measures."
    " 4: agreement with the official comparison. 5: clarity.",
    "statistic": "stability: the correlation with the year before. A factor, such as region: the"
    " lean on it. overlap_higher_with_c: the share of the tenth with most absence that c also"
    " picks; overlap_lower, with least. gap_correlation, expected_correlation and"
    " expected_difference: against the official figures, for one grade band if its name follows."
    " score_: what the rules read. Names that end in _no_race are of the model without race; the"
    " others use race where the data allow.",
    "value": "A correlation; an overlap, from 0 to 1; points, for expected_difference; or a rank,"
    " for clarity.",
    "year": "Blank for a mean over the scored years. Otherwise the statistic's name has it too.",
    "scored": "true where the row has a say in the contest as the design memo lays it down; false"
    " for a check year, and for _no_race.",
    "caveats": "Warnings to keep with the row.",
}
Row = tuple[str, int, str, float, str, bool]


def keys(site: Site) -> list[Download]:
    about = "A row per candidate measure and statistic, from the methodology’s contest."
    key = Download("The contest between measures", PATH, about, COLUMNS, gated=True)
    return [key] if site.shown.preview else []


def bakeoff_csv(site: Site) -> str:
    bakeoff, latest = site.shown.studies().bakeoff, site.config.years.latest
    rows = list(_rows(bakeoff.contest))
    if bakeoff.has_race:
        rows += [
            (candidate, criterion, f"{statistic}_no_race", value, year, False)
            for candidate, criterion, statistic, value, year, _ in _rows(bakeoff.contests[False])
            if candidate in REGRESSIONS
        ]
    rows.sort(key=lambda row: (row[1], row[0]))
    # A row without a year is a mean, which takes in the latest.
    return csv_text(list(COLUMNS), [(*row, row_caveats(site, row[4] or latest)) for row in rows])


def _rows(contest: Contest) -> Iterator[Row]:
    """The means over the scored years, the score that the rules read, then each year alone."""
    yearly = contest.yearly
    named = yearly.loc[yearly["scored"], ["candidate", "criterion", "statistic"]].drop_duplicates()
    for candidate, criterion, statistic in named.itertuples(index=False):
        yield candidate, int(criterion), statistic, contest.mean(candidate, statistic), "", True
    for criterion, scores in contest.scores.items():
        for candidate, score in scores.dropna().items():
            yield str(candidate), int(criterion), f"score_{criterion.name.lower()}", score, "", True
    for candidate, criterion, statistic, year, value, scored in yearly.itertuples(index=False):
        yield candidate, int(criterion), f"{statistic}_{year}", value, year, bool(scored)
