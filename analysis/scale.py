"""The curved scale, t(rate) = arcsin √(rate / 100), on which no fit can leave 0 to 100."""

import numpy as np
from numpy.typing import ArrayLike


def to_curve(rate: ArrayLike) -> np.ndarray:
    return np.arcsin(np.sqrt(np.asarray(rate) / 100))


def from_curve(angle: np.ndarray) -> np.ndarray:
    return 100 * np.sin(angle.clip(0, np.pi / 2)) ** 2


def points_per_step(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """The curve's mean slope between two places on it. Where they meet, its slope there."""
    rise, apart = from_curve(end) - from_curve(start), end - start
    return np.divide(rise, apart, out=100 * np.sin(2 * start), where=abs(apart) > 1e-8)
