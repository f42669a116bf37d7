"""A sensitivity check, never a headline: (c) in the baseline year."""

from dataclasses import replace

import pandas as pd

from analysis.arithmetic import side_beyond
from analysis.correlation import correlation
from analysis.facts import Facts
from analysis.panel import adjusted_schools, build_panel
from analysis.residual import covariates, fit_year
from analysis.results import Results
from analysis.tallies import BaselineCheck


def baseline_check(results: Results, race: bool) -> BaselineCheck | None:
    facts, latest = results.facts, results.models[race].fits.get(results.facts.years.latest)
    if facts.years.baseline is None or latest is None:
        return None
    covariate_year, schools = _baseline_schools(facts, facts.years.baseline)
    if (fit := fit_year(schools, covariates(race), facts.method, facts.curved)) is None:
        return None
    z = fit.scores.set_index("school_id")["z"]
    then, now = side_beyond(z, 0).align(results.verdicts[race].status["side"], join="inner")
    return BaselineCheck(
        covariate_year,
        schools=len(z),
        r_squared=float(fit.r_squared),
        correlation=correlation(z, latest.scores.set_index("school_id")["z"], facts.method),
        listed=len(now),
        same_side=int((then == now).sum()),
    )


def _baseline_schools(facts: Facts, baseline: str) -> tuple[str, pd.DataFrame]:
    """On that year's own demographics, or else on the nearest year's."""
    panel, tables = facts.panel, facts.tables
    is_known = panel["has_need"] & panel["adjusted_sector"] & ~panel["borrowed"]
    known = panel.loc[is_known, "year"].unique()
    nearest = min(sorted(known), key=lambda year: abs(int(year[:4]) - int(baseline[:4])))
    if nearest != baseline:
        borrowed = tables.demographics[tables.demographics["year"] == nearest].assign(year=baseline)
        rates = tables.attendance[tables.attendance["year"] == baseline]
        panel = build_panel(
            replace(tables, attendance=rates, demographics=borrowed), facts.years, facts.method
        )
    return nearest, adjusted_schools(panel, baseline)
