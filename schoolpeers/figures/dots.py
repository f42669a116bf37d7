"""One school among others, a dot each, on one axis."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from schoolpeers.figures.lettering import width_of
from schoolpeers.figures.scale import WIDTH, Scale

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
    ticks: list[tuple[float, int]]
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
        stacked = _stacked(sorted(map(x, self.rates)))
        levels = 1 + max(level for _, level in stacked)
        axis = TOP_OF_DOTS + DOT * min(max(levels, FEWEST_LEVELS), MOST_LEVELS)
        rise = DOT * min(1, MOST_LEVELS / levels)
        own_x = x(self.own.rate) if self.own else 0
        return Layout(
            axis=axis,
            ticks=[(x(tick), tick) for tick in x.ticks],
            dots="".join(f"M{at} {axis - 7 - level * rise:.0f}h.1" for at, level in stacked),
            own=self.own and _centred(own_x, self.own.label),
            average=self.average and _away_from(own_x, x(self.average.rate), self.average.label),
        )


def _stacked(places: list[float]) -> list[tuple[float, int]]:
    """Each dot keeps its true place, on the lowest level that has room."""
    last_on_level: list[float] = []
    stacked = []
    for at in places:
        free = (level for level, last in enumerate(last_on_level) if at - last >= DOT)
        level = next(free, len(last_on_level))
        last_on_level[level : level + 1] = [at]
        stacked.append((at, level))
    return stacked


def _centred(x: float, label: str) -> Placed:
    half = width_of(label, OWN_LABEL_SIZE, bold=True) / 2 + 1
    return Placed(x, label, round(min(max(x, half), WIDTH - half)))


def _away_from(other: float, x: float, label: str) -> Placed:
    """On the far side from the other line, where there is room."""
    half = width_of(label) / 2 + 3
    goes_right = x + 2 * half <= WIDTH if x >= other else x - 2 * half < 0
    return Placed(x, label, round(x + half if goes_right else x - half))
