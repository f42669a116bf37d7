"""What each criterion yields, and the correlation that most of them rest on."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.arithmetic import settle
from analysis.bakeoff.candidates import Candidate
from analysis.settings import Method


class Criterion(IntEnum):
    STABILITY = 1
    ORTHOGONALITY = 2
    AGREEMENT = 3
    BENCHMARK = 4
    INTERPRETABILITY = 5


IN_WORDS = {
    Criterion.STABILITY: "stability from year to year",
    Criterion.ORTHOGONALITY: "independence from factors left out",
    Criterion.AGREEMENT: "agreement with the other measures",
    Criterion.BENCHMARK: "agreement with the official comparison",
    Criterion.INTERPRETABILITY: "ease of explanation",
}


class Statistic(NamedTuple):
    candidate: Candidate
    criterion: Criterion
    statistic: str
    year: str
    value: float
    scored: bool
    """False for a year that is only a robustness check."""


def correlation(first: pd.Series, second: pd.Series, method: Method) -> float:
    """Pearson's, on the schools that have both; NaN where they are too few or do not vary."""
    pairs = np.array([values.to_numpy(float) for values in first.align(second, join="inner")])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    if pairs.shape[1] < method.min_compared or not settle(np.ptp(pairs, axis=1)).all():
        return np.nan
    return float(np.corrcoef(pairs)[0, 1])


def percent_true(flags: pd.Series) -> float:
    return 100 * float(flags.mean()) if len(flags) else np.nan
