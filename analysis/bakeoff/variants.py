"""Other defensible ways to run (c)."""

from dataclasses import dataclass
from enum import StrEnum

import pandas as pd

from analysis.model import fit_years, stack_scores
from analysis.outcome import ABSENCE
from analysis.outcome_results import OutcomeResults
from analysis.outliers import persistence_years, persistent_side
from analysis.residual import Fit, covariates, uses, with_expected
from analysis.results import Results
from analysis.settings import Method

ECONOMIC_NEED = ("pct_economic_need",)
POVERTY = ("pct_poverty", "poverty_top_coded")


class Choice(StrEnum):
    """The words complete a sentence such as "It stays on the list with race in the model"."""

    WITH_RACE = "with race in the model"
    WITHOUT_RACE = "without race in the model"
    NEED_ALONE = "with poverty left out of the model"
    POVERTY_ALONE = "with economic need left out of the model"
    ROBUSTNESS = "with an extra year counted"
    NEARBY = "with the gap of nearby schools taken from its own"


@dataclass(frozen=True)
class Variant:
    choice: Choice
    fits: dict[str, Fit]
    sides: pd.Series
    """By school_id: the side of each persistent outlier."""


def variants(results: Results, race: bool, key: str = ABSENCE) -> list[Variant]:
    """The choices that this folder leaves open. One that would change nothing is no choice."""
    own, method = results.outcome(key, race), results.facts.method
    years = own.list_years(results.facts.years)
    window = persistence_years(years, own.scores, method)

    def variant(choice: Choice, fits: dict[str, Fit], years: tuple[str, ...] = window) -> Variant:
        return Variant(choice, fits, persistent_side(stack_scores(fits), years, method))

    found = []
    if own.scored and results.outcome(key, race=True).uses_race:
        other = Choice.WITHOUT_RACE if race else Choice.WITH_RACE
        found.append(variant(other, results.outcome(key, not race).fits))
    if uses(own.fits, ECONOMIC_NEED) and uses(own.fits, POVERTY):
        found.append(variant(Choice.NEED_ALONE, _refit_without(own, POVERTY, method)))
        found.append(variant(Choice.POVERTY_ALONE, _refit_without(own, ECONOMIC_NEED, method)))
    if window and any(year in own.fits for year in years.robustness):
        found.append(variant(Choice.ROBUSTNESS, own.fits, (*years.robustness, *window)))
    if own.nearby and own.nearby.helps:
        found.append(variant(Choice.NEARBY, _net_of_nearby(own, method)))
    return found


def _refit_without(own: OutcomeResults, dropped: tuple[str, ...], method: Method) -> dict[str, Fit]:
    columns = tuple(column for column in covariates(own.race) if column not in dropped)
    scored = {year: own.compared[year] for year in own.scored}
    return fit_years(scored, columns, method, own.curved)


def _net_of_nearby(own: OutcomeResults, method: Method) -> dict[str, Fit]:
    """A school with no location keeps its gap."""
    fits = {}
    for year in own.scored:
        rows = own.readings[own.readings["year"] == year].reset_index(drop=True)
        expected = rows["expected"] + rows["nearby_gap"].fillna(0)
        fits[year] = with_expected(own.fits[year], expected, method)
    return fits
