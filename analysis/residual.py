"""Candidates (c) and (d): the expected rate from a regression, and the gap from it as a z."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise, sampling_variance, side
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
PARTS = {"from_need": NEED, "from_size": SIZE, "from_type": SCHOOL_TYPE, "from_race": RACE}
"""The need terms overlap, so only their sum means anything."""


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

    def line(self, schools: pd.DataFrame) -> np.ndarray:
        """The sum of the terms, for any rows of the panel. NaN where one lacks a covariate."""
        known = schools.assign(intercept=1, **_dummies(schools))
        design = known.reindex(columns=self.coefficients.index, fill_value=0)
        return design.to_numpy(float) @ self.coefficients.to_numpy()

    def in_points(self, line: np.ndarray) -> np.ndarray:
        return from_curve(line) if self.curved else line


def covariates(race: bool) -> tuple[str, ...]:
    return (*NEED, *SIZE, *(RACE if race else ()))


def design_columns(schools: pd.DataFrame, columns: tuple[str, ...]) -> dict[str, np.ndarray]:
    """By term. One that is absent or constant is left out."""
    terms = {name: schools[name].to_numpy() for name in columns} | _dummies(schools, first=1)
    varying = {name: values for name, values in terms.items() if values.max() > values.min()}
    return varying | {"intercept": np.ones(len(schools))}


def fit_year(
    schools: pd.DataFrame, columns: tuple[str, ...], method: Method, curved: bool
) -> Fit | None:
    """Fit one year's adjusted schools; None where there are too few for the coefficients."""
    if schools.empty:
        return None
    terms = design_columns(schools, columns)
    if len(schools) < method.schools_per_coefficient * len(terms):
        return None
    design = np.array(list(terms.values())).T
    rate, students = schools["rate"].to_numpy(), schools["students"].to_numpy()
    target, weight = to_curve(rate) if curved else rate, np.sqrt(students)
    # The pseudo-inverse lets terms repeat each other, as when only high schools have an admission.
    coefficients = np.linalg.pinv(design * weight[:, None]) @ (target * weight)

    means = np.average(design, axis=0, weights=students)
    average, fitted = np.full(len(schools), means @ coefficients), design @ coefficients
    added = (design - means) * coefficients
    if curved:
        # One slope for all of a school's terms keeps their proportions, and they still add up.
        added *= points_per_step(average, fitted)[:, None]
        average, fitted = from_curve(average), from_curve(fitted)
    parts = {
        part: added[:, [term.partition("=")[0] in own for term in terms]].sum(axis=1)
        for part, own in PARTS.items()
    }
    scored = _gaps(schools, fitted, method, average=average, **parts)
    return Fit(pd.Series(coefficients, list(terms)), *scored, curved)


def with_expected(fit: Fit, expected: pd.Series, method: Method) -> Fit:
    """The same schools, scored against other expected rates."""
    return Fit(fit.coefficients, *_gaps(fit.scores, expected.to_numpy(), method), fit.curved)


def _gaps(
    schools: pd.DataFrame, fitted: np.ndarray, method: Method, **parts: np.ndarray
) -> tuple[float, float, pd.DataFrame]:
    """One year's spread and R², and each school's gap from its expected rate, with its z."""
    rate, students = schools["rate"].to_numpy(), schools["students"].to_numpy()
    expected = fitted.clip(0, 100)
    gap = rate - expected
    variance = float(np.average(gap**2, weights=students))
    noise = sampling_variance(rate, students)
    # Where every school is at 0 or 100, the gaps are float noise and would pass for a spread.
    with np.errstate(invalid="ignore"):
        z = np.where(denoise(gap) == 0, 0, gap) / (variance + noise) ** 0.5
    total = float(np.cov(rate, aweights=students, ddof=0))
    r_squared = 1 - variance / total if np.ptp(rate) else np.nan
    flag = pd.Series(denoise(z), schools.index)
    scores = {
        **{name: schools[name] for name in (*KEY, "grade_band", "students", "rate")},
        "side": side(flag >= method.z_flag, flag <= -method.z_flag),
        **{"expected": expected, "gap": gap, "se": noise**0.5, "z": z, "fitted": fitted, **parts},
    }
    return variance**0.5, r_squared, pd.DataFrame(scores)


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


def _dummies(schools: pd.DataFrame, first: int = 0) -> dict[str, np.ndarray]:
    """For each level of each type, in alphabetical order from the `first`."""
    dummies: dict[str, np.ndarray] = {}
    for column in SCHOOL_TYPE:
        codes, levels = pd.factorize(np.asarray(schools[column]), sort=True)
        dummies |= {f"{column}={levels[code]}": codes == code for code in range(first, len(levels))}
    return dummies
