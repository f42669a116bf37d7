"""A row for each of several things, with its rate beside another: a group here and elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from schoolpeers.figures.lettering import width_of, wrapped
from schoolpeers.figures.scale import WIDTH, Scale

LETTERS_IN_A_LINE, LINE_HEIGHT, ROW_GAP = 17, 13, 11
LEGEND_HEIGHT, LABEL_GAP = 24, 8


class Point(NamedTuple):
    rate: float
    label: str
    is_bound: bool = False
    """Drawn hollow."""


class Pair(NamedTuple):
    name: str
    first: Point
    second: Point | None = None


class Dot(NamedTuple):
    x: float
    y: float
    is_bound: bool
    label: str
    label_x: float
    """Of the label's middle."""


class Layout(NamedTuple):
    height: int
    legend: tuple[int, int]
    names: list[tuple[float, str]]
    rules: str
    links: str
    firsts: list[Dot]
    seconds: list[Dot]


@dataclass(frozen=True)
class Pairs:
    template: ClassVar[str] = "figures/pairs.html"
    rows: Sequence[Pair]
    first: str = ""
    second: str = ""
    """What the two kinds of dot are. Without a second, there is no legend."""

    def layout(self) -> Layout:
        labels = [wrapped(row.name, LETTERS_IN_A_LINE) for row in self.rows]
        points = [point for row in self.rows for point in row[1:] if point]
        label = max(width_of(point.label, bold=True) for point in points) + LABEL_GAP + 1
        left = max(width_of(line) for name in labels for line in name) + 4
        x = Scale.holding((point.rate for point in points), left + label, WIDTH - label)
        top = LEGEND_HEIGHT if self.second else 0
        names, rules, links, firsts, seconds = [], "", "", [], []
        for (_, first, second), lines in zip(self.rows, labels, strict=True):
            height = len(lines) * LINE_HEIGHT + ROW_GAP
            y = top + height // 2
            names += [(top + 16.0 + n * LINE_HEIGHT, line) for n, line in enumerate(lines)]
            is_left = second is not None and first.rate <= second.rate
            firsts.append(_dot(first, x(first.rate), y, is_left))
            if second:
                seconds.append(_dot(second, x(second.rate), y, not is_left))
                links += f"M{firsts[-1].x} {y}H{seconds[-1].x}"
            top += height
            rules += f"M0 {top}H{WIDTH}"
        legend = (5, round(26 + width_of(self.first, bold=True)))
        return Layout(top + 2, legend, names, rules, links, firsts, seconds)


def _dot(point: Point, x: float, y: float, label_is_left: bool) -> Dot:
    apart = LABEL_GAP + width_of(point.label, bold=True) / 2
    return Dot(x, y, point.is_bound, point.label, round(x - apart if label_is_left else x + apart))
