"""The curved scale, t(rate) = arcsin √(rate / 100), on which no fit can leave 0 to 100."""

import numpy as np
import pandas as pd


def to_curve(rate: pd.Series) -> pd.Series:
    return pd.Series(np.arcsin(np.sqrt(rate / 100)), rate.index)


def from_curve(angle: pd.Series) -> pd.Series:
    return pd.Series(100 * np.sin(angle.clip(0, np.pi / 2)) ** 2, angle.index)


def points_per_step(start: pd.Series, end: pd.Series) -> pd.Series:
    """The curve's mean slope between two places on it. Where they meet, its slope there."""
    apart = end - start
    mean_slope = (from_curve(end) - from_curve(start)) / apart
    return mean_slope.where(apart.abs() > 1e-8, 100 * np.sin(2 * start))
