"""Statistics within numbered sets of rows, skipping NaN.

The plausibility checks take thousands of these, and pandas' groupby is slow to set up for each.
"""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Sets:
    numbers: np.ndarray
    """Each row's set, from 0."""
    how_many: int

    def count(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.numbers[~np.isnan(values)], minlength=self.how_many)

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.numbers, np.where(np.isnan(values), 0, values), self.how_many)

    def mean(self, values: np.ndarray) -> np.ndarray:
        return _ratio(self.total(values), self.count(values))

    def mean_of_the_rest(self, values: np.ndarray) -> np.ndarray:
        """For each row, the mean of the other rows of its set."""
        others = self.count(values)[self.numbers] - 1
        return _ratio(self.total(values)[self.numbers] - values, others)

    def highest(self, values: np.ndarray) -> np.ndarray:
        highest = np.full(self.how_many, np.nan)
        np.fmax.at(highest, self.numbers, values)
        return highest

    def count_distinct(self, values: np.ndarray) -> np.ndarray:
        known = ~np.isnan(values)
        pairs = set(zip(self.numbers[known].tolist(), values[known].tolist(), strict=True))
        return np.bincount([number for number, _ in pairs], minlength=self.how_many)

    def correlation(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Over the rows that have both."""
        lacks_one = np.isnan(x + y)
        x, y = np.where(lacks_one, np.nan, x), np.where(lacks_one, np.nan, y)
        dx, dy = x - self.mean(x)[self.numbers], y - self.mean(y)[self.numbers]
        return _ratio(self.total(dx * dy), np.sqrt(self.total(dx * dx) * self.total(dy * dy)))


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """NaN where the divisor is zero, to within rounding."""
    return np.asarray(above / np.where(below > 1e-6, below, np.nan))
