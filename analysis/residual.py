"""Candidates (c) and (d): the expected rate from a regression, and the gap from it as a z."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise, sampling_variance, side
from analysis.panel import present
from analysis.scale import from_curve, points_per_step, to_curve
from analysis.settings import Method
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
    """In points, unless it is `curved`."""
    spread: float
    """s: the root of the student-weighted mean of gap²."""
    r_squared: float
    """Of the rates, whichever scale was fitted."""
    scores: pd.DataFrame
    """school_id, year, grade_band, students, rate, expected, gap, se, z, side; and how the
    expected rate adds up, in points on either scale: average + from_need + from_size + from_type
    + from_race = fitted. `average` is the fit of a school that is average in every term."""
    curved: bool = False

    def line(self, schools: pd.DataFrame) -> pd.Series:
        """The sum of the terms, for any rows of the panel. NaN where one lacks a covariate."""
        design = pd.concat([schools, _dummies(schools)], axis=1).assign(intercept=1.0)
        terms = design.reindex(columns=self.coefficients.index, fill_value=0.0) * self.coefficients
        return terms.sum(axis=1, skipna=False)

    def in_points(self, line: pd.Series) -> pd.Series:
        return from_curve(line) if self.curved else line


def covariates(race: bool) -> tuple[str, ...]:
    return (*NEED, *SIZE, *(RACE if race else ()))


def design_matrix(schools: pd.DataFrame, columns: tuple[str, ...]) -> pd.DataFrame:
    dummies = _dummies(schools, drop_first=True)
    design = pd.concat([schools[present(schools, columns)], dummies], axis=1)
    return design.loc[:, design.max() > design.min()].assign(intercept=1.0)


def fit_year(
    schools: pd.DataFrame, columns: tuple[str, ...], method: Method, curved: bool
) -> Fit | None:
    """Fit one year's adjusted schools; None where there are too few for the coefficients."""
    if schools.empty:
        return None
    design = design_matrix(schools, columns)
    if len(schools) < method.schools_per_coefficient * design.shape[1]:
        return None
    rate, students = schools["rate"], schools["students"]
    target = to_curve(rate) if curved else rate
    # Terms can repeat each other, as when only high schools have an admission. The pseudo-inverse
    # allows that.
    weight = np.sqrt(students.to_numpy())
    solution = np.linalg.pinv(design.to_numpy() * weight[:, None]) @ (target.to_numpy() * weight)
    coefficients = pd.Series(solution, design.columns)

    means = pd.Series(np.average(design, axis=0, weights=students), design.columns)
    average = pd.Series(float(means @ coefficients), schools.index)
    fitted = pd.Series(design.to_numpy() @ solution, schools.index)
    terms = (design - means) * coefficients
    if curved:
        # One slope for all of a school's terms keeps their proportions, and they still add up.
        terms = terms.mul(points_per_step(average, fitted), axis=0)
        average, fitted = from_curve(average), from_curve(fitted)

    parts = {"fitted": fitted, "average": average, **_parts(terms)}
    spread, r_squared, gaps = _gaps(schools, fitted.clip(0, 100), method)
    return Fit(coefficients, spread, r_squared, gaps.assign(**parts), curved)


def with_expected(fit: Fit, expected: pd.Series, method: Method) -> Fit:
    """The same schools, scored against other expected rates."""
    return Fit(fit.coefficients, *_gaps(fit.scores, expected.clip(0, 100), method), fit.curved)


def _gaps(
    schools: pd.DataFrame, expected: pd.Series, method: Method
) -> tuple[float, float, pd.DataFrame]:
    """One year's spread and R², and each school's gap from `expected` with its z."""
    rate, students = schools["rate"], schools["students"]
    gap = rate - expected
    variance = float(np.average(gap**2, weights=students))
    noise = sampling_variance(rate, students)
    # Where every school is at 0 or 100, the gaps are float noise and would pass for a spread.
    z = gap.where(denoise(gap) != 0, 0) / (variance + noise) ** 0.5
    total = float(np.cov(rate, aweights=students, ddof=0))
    r_squared = 1 - variance / total if rate.nunique() > 1 else np.nan
    scores = schools[[*KEY, "grade_band", "students", "rate"]].assign(
        expected=expected,
        gap=gap,
        se=noise**0.5,
        z=z,
        side=side(denoise(z) >= method.z_flag, denoise(z) <= -method.z_flag),
    )
    return variance**0.5, r_squared, scores


def needs_curve(scored_years: Iterable[pd.DataFrame], method: Method) -> bool:
    """Whether a straight line, without race, expects a rate near 0 or 100 of any of these schools.

    Ordinary schools would then look far from what is expected.
    """
    if method.scale != "auto":
        return method.scale == "curved"
    fits = (fit_year(schools, covariates(False), method, curved=False) for schools in scored_years)
    return any(
        (denoise((fit.scores["fitted"] - 50).abs()) > 50 - method.curve_within).any()
        for fit in fits
        if fit
    )


def uses(fits: dict[str, Fit], columns: tuple[str, ...]) -> bool:
    return any(column in fit.coefficients for fit in fits.values() for column in columns)


def with_prior_rate(schools: pd.DataFrame) -> pd.DataFrame:
    """Those that have a comparable rate the year before, for candidate (d)."""
    return schools.dropna(subset=PRIOR_RATE, ignore_index=True)


def _dummies(schools: pd.DataFrame, drop_first: bool = False) -> pd.DataFrame:
    types = schools[list(SCHOOL_TYPE)]
    return pd.get_dummies(types, prefix_sep="=", drop_first=drop_first, dtype=float)


def _parts(terms: pd.DataFrame) -> dict[str, pd.Series]:
    """The need terms overlap, so only their sum means anything."""
    groups = {"from_need": NEED, "from_size": SIZE, "from_type": SCHOOL_TYPE, "from_race": RACE}
    variables = pd.Index([str(term).partition("=")[0] for term in terms])
    return {
        name: terms.loc[:, variables.isin(group)].sum(axis=1).astype(float)
        for name, group in groups.items()
    }
