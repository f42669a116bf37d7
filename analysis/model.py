"""The regression of absence, with race or without, and the measures that only absence has."""

from dataclasses import dataclass

import pandas as pd

from analysis.composition import composition_points
from analysis.facts import Facts
from analysis.residual import PRIOR_RATE, Fit, covariates, fit_year, with_prior_rate
from analysis.settings import Method, Years
from analysis.tables import no_rows
from analysis.trend import trend
from analysis.usual_range import fit_range, usual_range

SCORE_TYPES = {
    **dict.fromkeys(("school_id", "year", "grade_band", "side", "range_side", "quarter"), "str"),
    **dict.fromkeys(("students", "rate", "expected", "gap", "se", "z"), "float"),
    **dict.fromkeys(("range_low", "range_high", "middle_low", "middle_high"), "float"),
}


@dataclass(frozen=True)
class Model:
    race: bool
    fits: dict[str, Fit]
    """By year. A year with too few schools has none."""
    scores: pd.DataFrame
    """Every year's `Fit.scores`, with the columns of `usual_range`."""
    lagged: pd.DataFrame
    """The same for candidate (d), which has no range."""
    trend: pd.DataFrame
    composition_points: pd.Series


def fit_model(facts: Facts, race: bool) -> Model:
    panel, schools, years, method = facts.panel, facts.adjusted, facts.years, facts.method
    columns = covariates(race)
    fits = fit_years(schools, columns, method, facts.curved)
    scores = with_usual_range(stack_scores(fits), years, method)
    with_prior = {year: with_prior_rate(rows) for year, rows in schools.items()}
    return Model(
        race=race,
        fits=fits,
        scores=scores,
        lagged=stack_scores(fit_years(with_prior, (*columns, PRIOR_RATE), method, facts.curved)),
        trend=trend(scores, years, method),
        composition_points=composition_points(panel, fits.get(years.latest), years),
    )


def fit_years(
    schools: dict[str, pd.DataFrame], columns: tuple[str, ...], method: Method, curved: bool
) -> dict[str, Fit]:
    fits = {year: fit_year(rows, columns, method, curved) for year, rows in schools.items()}
    return {year: fit for year, fit in fits.items() if fit is not None}


def stack_scores(fits: dict[str, Fit]) -> pd.DataFrame:
    tables = [fit.scores for fit in fits.values()]
    return pd.concat(tables, ignore_index=True) if tables else no_rows(SCORE_TYPES)


def with_usual_range(scores: pd.DataFrame, years: Years, method: Method) -> pd.DataFrame:
    """The range is fitted on the scored years, and applied to the robustness years too."""
    scored = scores[scores["year"].isin(years.scored)]
    if scored.empty:
        return no_rows(SCORE_TYPES)
    return scores.join(usual_range(scores, fit_range(scored, method)))
