"""Criterion 2: does a measure lean on something that it was never told about?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise
from analysis.bakeoff.candidates import REGRESSIONS, Candidate, Field, scored_years
from analysis.bakeoff.statistic import Criterion, Statistic
from analysis.correlation import correlation
from analysis.facts import Facts
from analysis.panel import present
from analysis.residual import PRIOR_RATE, covariates, fit_year, with_prior_rate
from analysis.settings import Method

HIDDEN = ("pct_temp_housing", "log_enrollment")
"""The regressions do see these, so they are fitted again without each."""
FACTORS = ("pct_temp_housing", "region", "log_enrollment")
SHOWN_ONLY = ("pct_economic_need", "pct_poverty")


def orthogonality(field: Field, facts: Facts, race: bool) -> Iterator[Statistic]:
    """Each statistic is named for its factor."""
    for year in facts.years.scored:
        schools = facts.adjusted[year].set_index("school_id")
        factors = present(schools, (*HIDDEN, *SHOWN_ONLY))
        for candidate, by_year in field.items():
            if year not in by_year:
                continue
            values = by_year[year]["value"]
            blind = _z_without(factors, candidate, facts, year, race)
            leans = {"region": between_groups(values, schools["region"], facts.method)}
            for name in factors:
                leans[name] = correlation(blind.get(name, values), schools[name], facts.method)
            scored = year in scored_years(facts, candidate)
            for factor, lean in leans.items():
                yield Statistic(candidate, Criterion.ORTHOGONALITY, factor, year, lean, scored)


def between_groups(values: pd.Series, groups: pd.Series, method: Method) -> float:
    """The root of the adjusted R² of `values` on `groups`, which reads like a correlation."""
    groups = groups.reindex(values.index)
    values, groups = values[groups != ""], groups[groups != ""]
    schools, count = len(values), groups.nunique()
    if schools < method.min_compared or not 1 < count < schools or denoise(values).nunique() == 1:
        return np.nan
    within = ((values - values.groupby(groups).transform("mean")) ** 2).sum() / (schools - count)
    return float(np.sqrt(max(0, 1 - within / np.var(values, ddof=1))))


def _z_without(
    factors: list[str], candidate: Candidate, facts: Facts, year: str, race: bool
) -> dict[str, pd.Series]:
    """A regression's z without each of the hidden ones among `factors`."""
    if candidate not in REGRESSIONS:
        return {}
    schools, columns = facts.adjusted[year], covariates(race)
    if candidate is Candidate.LAGGED:
        schools, columns = with_prior_rate(schools), (*columns, PRIOR_RATE)
    blind = {}
    for hidden in set(factors) & set(HIDDEN):
        kept = tuple(name for name in columns if name != hidden)
        fit = fit_year(schools, kept, facts.method, facts.curved)
        assert fit is not None, "the same schools were enough for one more coefficient"
        blind[hidden] = fit.scores.set_index("school_id")["z"]
    return blind
