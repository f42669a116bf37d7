"""The criteria. Each is worked out for one approach, outcome, grade band and year."""

import numpy as np

from analysis.approaches.placement import NEW, Expected, Placement, own_rows
from analysis.approaches.samples import Sample
from analysis.correlation import pearson
from analysis.membership import Membership


def explained(sample: Sample, expected: np.ndarray) -> float:
    """η² for the means of groups, and R² for a regression. Under 0 is worse than the mean."""
    errors = (sample.values - expected)[sample.known] ** 2
    return float(1 - errors.mean() / sample.variance)


def pulls(sample: Sample, expected: np.ndarray) -> np.ndarray:
    """How hard each known school pulls on `explained`, by the delta method for a ratio."""
    values = sample.values[sample.known]
    deviations, errors = (values - values.mean()) ** 2, (values - expected[sample.known]) ** 2
    return (deviations * errors.mean() / sample.variance - errors) / sample.variance


def within_year(sample: Sample, placement: Placement, expected: Expected) -> dict[str, float]:
    values = np.column_stack([sample.values, sample.cohort.shares])
    spreads = mean_sd(placement.sets(expected), values, sample.known)
    return {
        "explained_loo": explained(sample, expected.left_out),
        "explained": explained(sample, expected.kept_in),
        "outcome_sd": spreads[0],
        "demographic_sd": spreads[1:].mean() if len(spreads) > 1 else np.nan,
    }


def mean_sd(sets: Membership, values: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """For each column, the mean of its SD over the sets that have two counted schools or more."""
    centred = np.where(counted[:, None], values - values[counted].mean(axis=0), 0)
    sizes = sets @ counted.astype(float)
    if not (usable := sizes >= 2).any():
        return np.full(values.shape[1], np.nan)
    size = sizes[usable, None]
    total, squares = (sets @ centred)[usable], (sets @ centred**2)[usable]
    return np.sqrt(np.maximum(squares - total**2 / size, 0) / (size - 1)).mean(axis=0)


def next_year(earlier: Sample, later: Sample, placement: Placement) -> float:
    """`placement` is of the later schools in the earlier fit."""
    shift = later.city_mean - earlier.city_mean
    return explained(later, placement.expected(earlier.values).left_out + shift)


def residual_stability(
    earlier: Sample, later: Sample, expected: tuple[Expected, Expected], least: int
) -> float:
    """`expected` is each year's own."""
    own = own_rows(earlier.cohort, later.cohort)
    before = np.where(own == NEW, np.nan, (earlier.values - expected[0].left_out)[own])
    return pearson(before, later.values - expected[1].left_out, least)
