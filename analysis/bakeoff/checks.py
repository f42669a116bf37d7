"""Every check of one regression, as totals that name no school."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.arithmetic import sampling_variance
from analysis.bakeoff.backtest import back_test
from analysis.bakeoff.baseline import baseline_check
from analysis.bakeoff.fixed_peers import fixed_peers
from analysis.bakeoff.measure_totals import count_sides
from analysis.bakeoff.variants import Choice, Variant
from analysis.correlation import correlation
from analysis.coverage import coverage, held_out
from analysis.outcome import ABSENCE
from analysis.outliers import persistence_years
from analysis.residual import Fit
from analysis.results import Results
from analysis.settings import Method
from analysis.tallies import BackTest, BaselineCheck, FixedPeers, Sides


@dataclass(frozen=True)
class Sensitivity:
    """How one choice changes (c). The first two are means over the scored years."""

    choice: Choice
    r_squared: float
    correlation: float
    dropped: int
    added: int


@dataclass(frozen=True)
class ModelChecks:
    r_squared: dict[str, float]
    """By year."""
    funnel: pd.DataFrame | None
    """students, limit: the gap that is flagged in the latest year, at the average rate."""
    coverage: pd.DataFrame | None
    coverage_held_out: pd.DataFrame | None
    """The same, with each year's range fitted on the other scored years."""
    coverage_by_year: dict[str, pd.DataFrame]
    """That, for each year alone."""
    persistence_years: tuple[str, ...]
    persistent: Sides
    confirmed: Sides
    back_test: BackTest
    clear_trends: Sides
    listed_trends: Sides
    fixed_peers: FixedPeers | None
    sensitivity: list[Sensitivity]
    baseline: BaselineCheck | None


def check_model(results: Results, race: bool, variants: list[Variant]) -> ModelChecks:
    years, method = results.facts.years, results.facts.method
    model, verdicts = results.models[race], results.verdicts[race]
    scored = model.scores[model.scores["year"].isin(years.scored)]
    latest = model.fits.get(years.latest)
    tried = held_out(scored, method) if scored["year"].nunique() > 1 else scored.iloc[:0]
    status = verdicts.status
    return ModelChecks(
        r_squared={year: float(fit.r_squared) for year, fit in model.fits.items()},
        funnel=_funnel(latest, method) if latest else None,
        coverage=results.outcome(ABSENCE, race).coverage,
        coverage_held_out=None if tried.empty else coverage(tried, method),
        coverage_by_year={
            str(year): coverage(rows, method) for year, rows in tried.groupby("year")
        },
        persistence_years=persistence_years(years, model.scores, method),
        persistent=count_sides(status["side"]),
        confirmed=count_sides(status.loc[status["confirmed"], "side"]),
        back_test=back_test(model.scores, years),
        clear_trends=count_sides(model.trend["direction"]),
        listed_trends=count_sides(verdicts.trend["side"]),
        fixed_peers=fixed_peers(results, race),
        sensitivity=[_sensitivity(results, race, variant) for variant in variants],
        baseline=baseline_check(results, race),
    )


def _sensitivity(results: Results, race: bool, variant: Variant) -> Sensitivity:
    own, listed = results.models[race].fits, results.verdicts[race].status["side"]
    years = [year for year in results.facts.years.scored if year in own and year in variant.fits]
    alike = [
        correlation(own[year].scores["z"], variant.fits[year].scores["z"], results.facts.method)
        for year in years
    ]
    kept = int((variant.sides.reindex(listed.index) == listed).sum())
    return Sensitivity(
        variant.choice,
        r_squared=float(pd.Series([variant.fits[year].r_squared for year in years]).mean()),
        correlation=float(pd.Series(alike).mean()),
        dropped=len(listed) - kept,
        added=len(variant.sides) - kept,
    )


def _funnel(fit: Fit, method: Method) -> pd.DataFrame:
    sizes = fit.scores["students"]
    students = pd.Series(np.geomspace(sizes.min(), sizes.max(), 30))
    average = pd.Series(fit.scores["average"].iloc[0], students.index)
    limit = method.z_flag * (fit.spread**2 + sampling_variance(average, students)) ** 0.5
    return pd.DataFrame({"students": students, "limit": limit})
