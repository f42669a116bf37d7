"""How a group's figures are printed in public, and what a reader can tell from that."""

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise
from analysis.tables import Mark

# 0% or 100% would say something of each child. From each size up, a rate that is nearer to either
# than these points is printed as a bound, which always takes in a count of one as well as none.
END_POINTS = {0: 15, 15: 10, 25: 5, 55: 2, 105: 1}


def to_nearest(values: pd.Series, step: float | pd.Series) -> pd.Series:
    """A half goes up, as a reader expects."""
    return denoise(np.floor(denoise(values / step) + 0.5) * step)


def printed(figures: pd.DataFrame) -> pd.DataFrame:
    """From students, rate, mark and step: the rate and mark in public, and low and high.

    Those two are the fewest and the most absent students that would be printed so.
    """
    students, rate, mark, step = (figures[name] for name in ("students", "rate", "mark", "step"))
    size = np.searchsorted(list(END_POINTS), students.fillna(np.inf), side="right") - 1
    end = pd.Series(np.array(list(END_POINTS.values()), float)[size], figures.index)
    is_exact = mark == Mark.PUBLISHED
    is_below = (mark == Mark.BELOW) | is_exact & (denoise(rate) < end)
    is_above = (mark == Mark.ABOVE) | is_exact & (denoise(rate) > 100 - end)
    under, over, nearest = rate.clip(lower=end), rate.clip(upper=100 - end), to_nearest(rate, step)

    def count(percent: pd.Series) -> pd.Series:
        return denoise(students * percent / 100)

    low = _ceil(count((nearest - step / 2).clip(lower=end)))
    high = (_ceil(count(nearest + step / 2)) - 1).clip(upper=count(100 - end) // 1)
    return pd.DataFrame(
        {
            "rate": nearest.mask(is_below, _ceil(under)).mask(is_above, denoise(over) // 1),
            "mark": mark.mask(is_below, Mark.BELOW.value).mask(is_above, Mark.ABOVE.value),
            "low": low.mask(is_below, 0).mask(is_above, count(over) // 1 + 1),
            "high": high.mask(is_below, _ceil(count(under)) - 1).mask(is_above, students),
        }
    )


def _ceil(values: pd.Series) -> pd.Series:
    return denoise(values).apply(np.ceil)
