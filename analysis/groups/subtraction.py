"""What a reader can work out by taking printed figures from their total.

She is taken to know every size exactly: the shares of enrollment all but give them. For each
figure she knows the fewest and the most absent students, `low` and `high`. A sum is a whole, its
parts, and a rest: the students who are in the whole and in none of the parts.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.groups.rates import FEWEST_SHOWN


@dataclass(frozen=True)
class Worked:
    """The result of doing each sum once."""

    low: np.ndarray
    high: np.ndarray
    """For each part, what its sum leaves possible."""
    tells: np.ndarray
    """For each sum: it gives the count of under ten students, or shows that some are all alike."""
    nearly_tells: np.ndarray
    """For each sum: it might, if its parts were known more closely."""


def subtract(
    wholes: pd.DataFrame, of: np.ndarray, size: np.ndarray, low: np.ndarray, high: np.ndarray
) -> Worked:
    """`wholes` have students, low and high. The rest is by part: `of` is its whole's position."""

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(of, values, len(wholes))

    # A rest under zero is the few students whom the parts count and the whole does not.
    rest = wholes["students"].to_numpy() - total(size)
    none, all_of = np.minimum(rest, 0), np.maximum(rest, 0)
    least = wholes["low"].to_numpy() - total(high)
    most = wholes["high"].to_numpy() - total(low)
    rest_low, rest_high = np.maximum(least, none), np.minimum(most, all_of)
    adds_up = (rest > -FEWEST_SHOWN) & (rest_low <= rest_high)

    part_low = np.where(adds_up[of], np.maximum(low, high + (least - all_of)[of]), low)
    part_high = np.where(adds_up[of], np.minimum(high, low + (most - none)[of]), high)
    is_few = (rest != 0) & (np.abs(rest) < FEWEST_SHOWN)
    is_many = adds_up & (rest >= FEWEST_SHOWN)
    return Worked(
        low=part_low,
        high=part_high,
        tells=(is_few & (rest_low == rest_high))
        | (is_many & ((rest_high == 0) | (rest_low == rest)))
        | (adds_up & (total((part_high == 0) | (part_low == size)) > 0)),
        nearly_tells=is_few
        | (is_many & ((rest_low == 0) | (rest_high == rest)))
        | (total((part_low == 0) | (part_high == size)) > 0),
    )


def work_through(figures: pd.DataFrame, wholes: pd.DataFrame, parts: pd.DataFrame) -> pd.DataFrame:
    """Do the sums again and again, since what one shows of a figure helps with the next.

    A part's `figure` is a position in `figures`. Gives each figure's low and high, and whether it
    is in a sum that `tells` or `nearly_tells`.
    """
    at, of = parts["figure"].to_numpy(), parts["sum"].to_numpy()
    size, low, high = (figures[name].to_numpy(copy=True) for name in ("students", "low", "high"))
    count = figures["count"].to_numpy()
    while True:
        worked = subtract(wholes, of, size[at], low[at], high[at])
        new_low, new_high = low.copy(), high.copy()
        # Groups that only seem to add up must not lead away from the true count.
        np.maximum.at(new_low, at, np.fmin(worked.low, np.fmin(count, high)[at]))
        np.minimum.at(new_high, at, np.fmax(worked.high, np.fmax(count, new_low)[at]))
        if np.array_equal(new_low, low) and np.array_equal(new_high, high):
            break
        low, high = new_low, new_high
    found = {
        name: np.bincount(at, getattr(worked, name)[of], len(figures)) > 0
        for name in ("tells", "nearly_tells")
    }
    return pd.DataFrame({"low": low, "high": high, **found}, figures.index)
