"""data/bakeoff.csv: a row per candidate and statistic."""

from collections.abc import Iterator

from analysis.bakeoff.candidates import REGRESSIONS
from analysis.bakeoff.contest import Contest
from analysis.bakeoff.study import BakeoffSummary
from schoolpeers.render.spreadsheet import csv_text

HEADER = ("candidate", "criterion", "statistic", "value", "year", "scored")
Row = tuple[str, int, str, float, str, bool]


def bakeoff_csv(bakeoff: BakeoffSummary) -> str:
    rows = list(_rows(bakeoff.contest))
    if bakeoff.has_race:
        rows += [
            (candidate, criterion, f"{statistic}_no_race", value, year, False)
            for candidate, criterion, statistic, value, year, _ in _rows(bakeoff.contests[False])
            if candidate in REGRESSIONS
        ]
    return csv_text(HEADER, sorted(rows, key=lambda row: (row[1], row[0])))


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
