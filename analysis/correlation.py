"""The correlation between two figures of the same schools."""

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise
from analysis.settings import Method


def pearson(first: np.ndarray, second: np.ndarray, least: int) -> float:
    """Over the places that have both; NaN where they are under `least`, or do not vary."""
    in_both = ~np.isnan(first + second)
    pairs = np.array([first[in_both], second[in_both]])
    if pairs.shape[1] < least or not denoise(np.ptp(pairs, axis=1)).all():
        return np.nan
    return float(np.corrcoef(pairs)[0, 1])


def correlation(first: pd.Series, second: pd.Series, method: Method) -> float:
    """The same, with the schools paired by index."""
    first, second = first.align(second, join="inner")
    return pearson(first.to_numpy(float), second.to_numpy(float), method.min_compared)
