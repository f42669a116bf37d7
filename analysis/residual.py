"""Candidates (c) and (d): the expected rate from a regression, and the gap from it as a z."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
from statsmodels.regression.linear_model import WLS
from statsmodels.tools.sm_exceptions import SingularMatrixWarning

from analysis.arithmetic import denoise, sampling_variance, side
from analysis.panel import present
from analysis.settings import Method, shift_year
from analysis.tables import KEY

# The only columns that a fit can see. Nothing derived from the same year's attendance is here.
NEED = (
    "pct_economic_need",
    "pct_poverty",
    "poverty_top_coded",
    "pct_temp_housing",
    "pct_english_learners",
    "pct_disabilities",
)
SIZE = ("log_enrollment",)
RACE = ("pct_black", "pct_hispanic", "pct_asian")
SCHOOL_TYPE = ("grade_band", "admission")
PRIOR_RATE = "prior_rate"


@dataclass(frozen=True)
class Fit:
    """One year's regression. Dummies are named `grade_band=high`; the first level is the base."""

    coefficients: pd.Series
    spread: float
    """s: the root of the student-weighted mean of gap²."""
    r_squared: float
    scores: pd.DataFrame
    """school_id, year, grade_band, students, rate, expected, gap, se, z, side; and how the
    expected rate adds up: average + from_need + from_size + from_type + from_race = fitted."""


def covariates(race: bool) -> tuple[str, ...]:
    return (*NEED, *SIZE, *(RACE if race else ()))


def design_matrix(schools: pd.DataFrame, columns: tuple[str, ...]) -> pd.DataFrame:
    dummies = pd.get_dummies(schools[list(SCHOOL_TYPE)], prefix_sep="=", drop_first=True)
    design = pd.concat([schools[present(schools, columns)], dummies.astype(float)], axis=1)
    return design.loc[:, design.max() > design.min()].assign(intercept=1.0)


def fit_year(schools: pd.DataFrame, columns: tuple[str, ...], method: Method) -> Fit | None:
    """Fit one year's adjusted schools; None where there are too few for the coefficients."""
    if schools.empty:
        return None
    design = design_matrix(schools, columns)
    if len(schools) < method.schools_per_coefficient * design.shape[1]:
        return None
    rate, students = schools["rate"], schools["students"]
    model = WLS(rate.to_numpy(), design.to_numpy(), students.to_numpy(), hasconst=True)
    # Terms can repeat each other, as when only high schools have an admission. The fit is the same.
    with warnings.catch_warnings(action="ignore", category=SingularMatrixWarning):
        regression = model.fit()
    coefficients = pd.Series(regression.params, design.columns)
    fitted = pd.Series(regression.fittedvalues, schools.index)

    expected = fitted.clip(0, 100)
    gap = rate - expected
    variance = float(np.average(gap**2, weights=students))
    noise = sampling_variance(rate, students)
    z = gap / (variance + noise) ** 0.5

    means = pd.Series(np.average(design, axis=0, weights=students), design.columns)
    scores = schools[[*KEY, "grade_band", "students", "rate"]].assign(
        expected=expected,
        gap=gap,
        se=noise**0.5,
        z=z,
        side=side(denoise(z) >= method.z_flag, denoise(z) <= -method.z_flag),
        fitted=fitted,
        average=float(means @ coefficients),
        **_parts((design - means) * coefficients),
    )
    r_squared = float(regression.rsquared) if rate.nunique() > 1 else np.nan
    return Fit(coefficients, variance**0.5, r_squared, scores)


def uses(fits: dict[str, Fit], columns: tuple[str, ...]) -> bool:
    return any(column in fit.coefficients for fit in fits.values() for column in columns)


def with_prior_rate(schools: pd.DataFrame, panel: pd.DataFrame, year: str) -> pd.DataFrame:
    """Those of `year`'s schools that have a rate the year before, for candidate (d)."""
    before = panel[panel["year"] == shift_year(year, -1)].set_index("school_id")["rate"]
    prior = before.reindex(schools["school_id"]).to_numpy()
    return schools.assign(**{PRIOR_RATE: prior}).dropna(subset=PRIOR_RATE, ignore_index=True)


def _parts(terms: pd.DataFrame) -> dict[str, pd.Series]:
    """The need terms overlap, so only their sum means anything."""
    groups = {"from_need": NEED, "from_size": SIZE, "from_type": SCHOOL_TYPE, "from_race": RACE}
    variables = pd.Index([str(term).partition("=")[0] for term in terms])
    return {
        name: terms.loc[:, variables.isin(group)].sum(axis=1).astype(float)
        for name, group in groups.items()
    }
