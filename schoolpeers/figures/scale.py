"""The axis of a small chart of percentages."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor

WIDTH = 360
"""Of every small chart, in its own units. On a phone one is about a pixel."""
STEPS = (1, 2, 5, 10, 20)
MOST_STEPS = 5

Ticks = tuple[tuple[float, int], ...]
"""The place and the value of each."""


@dataclass(frozen=True)
class Scale:
    """Places a value between `start` and `end`."""

    ticks: range
    start: float
    end: float

    @classmethod
    def holding(cls, values: Iterable[float], start: float, end: float) -> "Scale":
        """From zero; but rates that are all near 100 would then be one dot."""
        shown = list(values)
        low, high = min(shown), max(*shown, 1)
        low = min(low, 90, high - 1) if low >= 60 else 0
        step = next(s for s in STEPS if ceil(high / s) - floor(low / s) <= MOST_STEPS)
        return cls(range(floor(low / step) * step, ceil(high / step) * step + 1, step), start, end)

    def __call__(self, value: float) -> float:
        first, last = self.ticks[0], self.ticks[-1]
        return round(self.start + (self.end - self.start) * (value - first) / (last - first), 1)

    def placed_ticks(self) -> Ticks:
        return tuple((self(tick), tick) for tick in self.ticks)
