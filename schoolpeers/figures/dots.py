"""One school among others, a dot each, on one axis."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import ClassVar, NamedTuple

from schoolpeers.figures.lettering import width_of
from schoolpeers.figures.scale import WIDTH, Scale, Ticks

MARGIN, DOT, OWN_LABEL_SIZE = 18, 9, 13
TOP_OF_DOTS, FEWEST_LEVELS, MOST_LEVELS = 46, 3, 7


class Marker(NamedTuple):
    rate: float
    label: str


class Placed(NamedTuple):
    x: float
    label: str
    label_x: float
    """Of the label's middle."""


class Layout(NamedTuple):
    axis: int
    ticks: Ticks
    dots: str
    """A path of strokes so short that each is drawn as its round end."""
    own: Placed | None
    average: Placed | None


@dataclass(frozen=True)
class Dots:
    template: ClassVar[str] = "figures/dots.html"
    rates: Sequence[float]
    own: Marker | None = None
    average: Marker | None = None

    def layout(self) -> Layout:
        own = [self.own.rate] if self.own else []
        x = Scale.holding([*self.rates, *own], MARGIN, WIDTH - MARGIN)
        axis, dots = _pile(tuple(self.rates), x)
        own_x = x(self.own.rate) if self.own else 0
        return Layout(
            axis=axis,
            ticks=x.placed_ticks(),
            dots=dots,
            own=self.own and _centred(own_x, self.own.label),
            average=self.average and _away_from(own_x, x(self.average.rate), self.average.label),
        )


# A school's pages and its look-up have the same dots.
@lru_cache(maxsize=16)
def _pile(rates: tuple[float, ...], x: Scale) -> tuple[int, str]:
    """The height of the axis, and the dots: each on the lowest level that has room for it."""
    last_on_level = [-inf] * len(rates)
    stacked = []
    for at in sorted(map(x, rates)):
        level = 0
        while at - last_on_level[level] < DOT:
            level += 1
        last_on_level[level] = at
        stacked.append((at, level))
    levels = 1 + max(level for _, level in stacked)
    axis = TOP_OF_DOTS + DOT * min(max(levels, FEWEST_LEVELS), MOST_LEVELS)
    rise = DOT * min(1, MOST_LEVELS / levels)
    heights = [f"{axis - 7 - level * rise:.0f}" for level in range(levels)]
    return axis, "".join([f"M{at} {heights[level]}h.1" for at, level in stacked])


def _centred(x: float, label: str) -> Placed:
    half = width_of(label, OWN_LABEL_SIZE, bold=True) / 2 + 1
    return Placed(x, label, round(min(max(x, half), WIDTH - half)))


def _away_from(other: float, x: float, label: str) -> Placed:
    """Beside its own line if it can be, but always inside the chart and clear of the other line."""
    half = width_of(label) / 2 + 3
    away = half if x >= other else -half
    at_the_edge = WIDTH - half if x >= other else half
    middles = (x + away, x - away, at_the_edge, other - away)
    free = (at for at in middles if half <= at <= WIDTH - half and abs(at - other) >= half - 0.01)
    return Placed(x, label, round(next(free, at_the_edge)))
