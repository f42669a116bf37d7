"""The memo's tables of the contest: a column per candidate."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from analysis.bakeoff import benchmark, orthogonality
from analysis.bakeoff.candidates import RANKED, Candidate
from analysis.bakeoff.contest import Contest
from analysis.bakeoff.statistic import Criterion
from schoolpeers.formats import (
    NOTHING,
    known,
    number,
    ordinal,
    percent,
    signed,
    upper_first,
)
from schoolpeers.pages.site import Site

HEADINGS = {
    Candidate.RAW: "Raw rate",
    Candidate.PEERS: "(a) Peers",
    Candidate.OFFICIAL: "(b) Official",
    Candidate.RESIDUAL: "(c) Model",
    Candidate.LAGGED: "(d) Lagged",
}


@dataclass(frozen=True)
class ContestTables:
    site: Site

    @property
    def contest(self) -> Contest:
        return self.site.shown.studies().bakeoff.contest

    def comparison(
        self, caption: str, contest: Contest, titles: dict[int, str], why_not: dict[int, str]
    ) -> Markup:
        """`why_not` stands in the row of any criterion that is not scored."""
        failures = contest.decision.failures
        rows = [
            {
                "title": titles[criterion],
                "anchor": criterion.name.lower(),
                "why_not": "" if contest.is_scored(criterion) else why_not[criterion],
                "cells": [
                    (_score(contest, each, criterion), criterion in failures.get(each, ()))
                    for each in contest.present
                ],
            }
            for criterion in Criterion
        ]
        return self.site.macros("methodology-parts.html").comparison(
            caption,
            [HEADINGS[candidate] for candidate in contest.present],
            rows,
            [_result(contest, candidate) for candidate in contest.present],
        )

    def stability(self, caption: str) -> Markup:
        yearly = self.contest.yearly
        pairs = yearly[yearly["criterion"] == Criterion.STABILITY]
        cells = {
            (candidate, year): number(value, 2) + ("" if scored else "*")
            for candidate, _, _, year, value, scored in pairs.itertuples(index=False)
        }
        rows = [
            [year, *(cells.get((each, year), NOTHING) for each in self.contest.present)]
            for year in sorted(set(pairs["year"]))
        ]
        return self._table(caption, "Year", self.contest.present, rows)

    def factor(self, factor: str) -> str:
        """A factor of criterion 2, as it reads in a sentence."""
        name = self.site.label(factor.removeprefix("log_"))
        return name.lower() if factor == "region" else name

    def orthogonality(self, caption: str) -> Markup:
        rows = []
        for factor in (*orthogonality.FACTORS, *orthogonality.SHOWN_ONLY):
            leans = [self.contest.mean(each, factor) for each in self.contest.present]
            note = "*" if factor in orthogonality.SHOWN_ONLY else ""
            if any(map(known, leans)):
                rows.append(
                    [upper_first(self.factor(factor)) + note, *(number(v, 2) for v in leans)]
                )
        return self._table(caption, "Factor", self.contest.present, rows)

    def benchmark(self, caption: str, statistic: str) -> Markup:
        entered = [each for each in RANKED if each in self.contest.present]
        bands = sorted(set(self.site.shown.studies().bakeoff.official["grade_band"]))
        groups = {"All schools": statistic} | {
            upper_first(self.site.label(band)): benchmark.band_name(statistic, band)
            for band in bands
        }
        rows = []
        for group, name in groups.items():
            values = [self.contest.mean(candidate, name) for candidate in entered]
            if any(map(known, values)):
                in_points = statistic == benchmark.DIFFERENCE
                rows.append([group, *(signed(v) if in_points else number(v, 2) for v in values)])
        return self._table(caption, "Grades", entered, rows)

    def _table(
        self, caption: str, first: str, candidates: Iterable[Candidate], rows: list[list[str]]
    ) -> Markup:
        return self.site.ui.table(caption, [first, *(HEADINGS[each] for each in candidates)], rows)


def _score(contest: Contest, candidate: Candidate, criterion: Criterion) -> str:
    score = contest.score(candidate, criterion)
    if known(score) and criterion is Criterion.INTERPRETABILITY:
        return ordinal(score)
    return percent(100 * score) if criterion is Criterion.AGREEMENT else number(score, 2)


def _result(contest: Contest, candidate: Candidate) -> str:
    decision = contest.decision
    if candidate not in decision.failures:
        return "not ranked"
    if candidate == decision.winner:
        return "wins"
    if candidate in decision.unproven:
        return "untested"
    return "passes" if candidate in decision.passed else "out"
