"""Other defensible ways to run (c)."""

from dataclasses import dataclass
from enum import StrEnum

import pandas as pd

from analysis.facts import Facts
from analysis.model import fit_years, stack_scores
from analysis.outliers import persistence_years, persistent_side
from analysis.residual import Fit, covariates, uses
from analysis.results import Results

ECONOMIC_NEED = ("pct_economic_need",)
POVERTY = ("pct_poverty", "poverty_top_coded")


class Choice(StrEnum):
    """Each reads on from "It stays listed"."""

    WITH_RACE = "with race in the model"
    WITHOUT_RACE = "without race in the model"
    NEED_ALONE = "with economic need but not poverty"
    POVERTY_ALONE = "with poverty but not economic need"
    ROBUSTNESS = "with the robustness year counted too"


@dataclass(frozen=True)
class Variant:
    choice: Choice
    fits: dict[str, Fit]
    sides: pd.Series
    """By school_id: the side on which it is a persistent outlier, or ""."""


def variants(results: Results, race: bool) -> list[Variant]:
    """The choices that this folder leaves open. One that would change nothing is no choice."""
    facts, model = results.facts, results.models[race]
    window = persistence_years(facts.years, model.scores, facts.method)

    def variant(choice: Choice, fits: dict[str, Fit], years: tuple[str, ...] = window) -> Variant:
        return Variant(choice, fits, persistent_side(stack_scores(fits), years, facts.method))

    found = []
    if results.has_race:
        other = Choice.WITHOUT_RACE if race else Choice.WITH_RACE
        found.append(variant(other, results.models[not race].fits))
    if uses(model.fits, ECONOMIC_NEED) and uses(model.fits, POVERTY):
        found.append(variant(Choice.NEED_ALONE, refit_without(facts, race, POVERTY)))
        found.append(variant(Choice.POVERTY_ALONE, refit_without(facts, race, ECONOMIC_NEED)))
    if window and any(year in model.fits for year in facts.years.robustness):
        found.append(variant(Choice.ROBUSTNESS, model.fits, (*facts.years.robustness, *window)))
    return found


def refit_without(facts: Facts, race: bool, dropped: tuple[str, ...]) -> dict[str, Fit]:
    columns = tuple(column for column in covariates(race) if column not in dropped)
    scored = {year: facts.adjusted[year] for year in facts.years.scored}
    return fit_years(scored, columns, facts.method, facts.curved)
