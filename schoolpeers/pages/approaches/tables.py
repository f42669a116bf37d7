"""The study's scores, laid out as rows of text for the page's tables."""

from dataclasses import dataclass

import pandas as pd

from analysis.approaches.catalogue import APPROACHES
from analysis.approaches.study import ApproachStudy
from schoolpeers.formats import NOTHING, number, percent, upper_first
from schoolpeers.pages.approaches.names import heading, in_order, youngest_first
from schoolpeers.views.labels import Labels

SCALE_AND_DIGITS = {
    "explained_loo": (100, 0),
    "explained": (100, 0),
    "next_year": (100, 0),
    "residual_stability": (1, 2),
    "outcome_sd": (1, 1),
    "demographic_sd": (1, 1),
}


@dataclass(frozen=True)
class Cell:
    value: str
    span: str = ""
    """The lowest and highest year, where they differ."""


@dataclass(frozen=True)
class Row:
    heading: str
    cells: list[Cell]
    uses_prior: bool = False


@dataclass(frozen=True)
class Grid:
    columns: list[str]
    rows: list[Row]


@dataclass(frozen=True)
class Tables:
    study: ApproachStudy
    label: Labels

    @property
    def criteria(self) -> list[str]:
        scored = set(self.study.by_approach["criterion"])
        return [criterion for criterion in SCALE_AND_DIGITS if criterion in scored]

    def summary(self, titles: dict[str, str]) -> Grid:
        rows = _rows(self.study.by_approach, "criterion", self.criteria)
        return Grid([titles[criterion] for criterion in self.criteria], rows)

    def by_band(self, criterion: str, outcome: str) -> Grid:
        scores = self.study.by_cell
        scores = scores[(scores["criterion"] == criterion) & (scores["outcome"] == outcome)]
        bands = youngest_first(scores["grade_band"])
        return Grid(self._band_names(bands), _rows(scores, "grade_band", bands))

    def schools(self, outcome_names: dict[str, str]) -> Grid:
        """The most schools that an outcome was scored on in any year."""
        most = self.study.scores.groupby(["outcome", "grade_band"])["schools"].max().to_dict()
        bands = youngest_first(self.study.scores["grade_band"])
        rows = [
            Row(
                upper_first(outcome_names[outcome]),
                [Cell(number(most.get((outcome, band)))) for band in bands],
            )
            for outcome in self.study.by_outcome
        ]
        return Grid(self._band_names(bands), rows)

    def pairs(self, shares: dict[tuple[str, str], float], chance: dict[str, float]) -> Grid:
        codes = in_order(first for first, _ in shares)
        rows = [
            Row(heading(row), [Cell(percent(shares.get((row, column)))) for column in codes])
            for row in codes
        ]
        if chance:
            rows.append(Row("By chance", [Cell(percent(chance[code])) for code in codes]))
        return Grid(codes, rows)

    def _band_names(self, bands: list[str]) -> list[str]:
        return [upper_first(self.label(band)) for band in bands]


def _rows(scores: pd.DataFrame, across: str, columns: list[str]) -> list[Row]:
    cells = {}
    for score in scores.to_dict("records"):
        scale, digits = SCALE_AND_DIGITS[score["criterion"]]
        mean, low, high = (number(scale * score[part], digits) for part in ("mean", "min", "max"))
        span = "" if low == high else f"{low} to {high}"
        cells[score["approach"], score[across]] = Cell(mean, span)
    return [
        Row(
            heading(code),
            [cells.get((code, column), Cell(NOTHING)) for column in columns],
            APPROACHES[code].uses_prior,
        )
        for code in in_order(scores["approach"])
    ]
