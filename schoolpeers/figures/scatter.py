"""Listed schools by rate and expected rate, over the shaded cells where most schools lie."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import atan2, cos, degrees, dist, radians, sin
from typing import ClassVar, NamedTuple

from schoolpeers.figures.lettering import wrap_within
from schoolpeers.figures.scale import WIDTH, Scale

LEFT, RIGHT, TOP, BOTTOM = 38, 344, 24, 274
LINE_HEIGHT = 15
KEY_TOP, KEY_LEFT = BOTTOM + 56, 18
# Where a dot's number may go, from its centre.
OFFSETS = [
    (reach * cos(radians(angle)), reach * sin(radians(angle)))
    for reach in (15, 24, 34)
    for angle in range(0, 360, 30)
]
ROOM_FOR_A_NUMBER = 13


class Point(NamedTuple):
    school_id: str
    name: str
    expected: float
    rate: float
    side: str
    hollow: bool


class Cell(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    opacity: float


class Text(NamedTuple):
    x: float
    y: float
    text: str
    side: str


class Layout(NamedTuple):
    x_ticks: list[tuple[float, int]]
    y_ticks: list[tuple[float, int]]
    diagonal: tuple[float, float, float, float]
    """From one end to the other: where the rate is as expected."""
    slope: float
    """In degrees."""
    cells: list[Cell]
    dots: list[tuple[float, float, Point]]
    numbers: list[tuple[Text, float, float]]
    """Each with the centre of its dot."""
    headings: list[list[Text]]
    """The lines of each."""
    names: list[Text]
    height: float


@dataclass(frozen=True)
class Scatter:
    template: ClassVar[str] = "figures/scatter.html"
    list_name: str
    points: Sequence[Point]
    named: dict[str, list[Point]]
    """By the words for a side: those of its schools that are numbered, and named in the key."""
    cell_size: int
    cells: Sequence[tuple[int, int, int]]
    rate_title: str

    def layout(self) -> Layout:
        size = self.cell_size
        spots = [(point.expected, point.rate) for point in self.points]
        spots += [(left + end, low + end) for left, low, _ in self.cells for end in (0, size)]
        across = [expected for expected, _ in spots]
        x = Scale.holding(across, LEFT, RIGHT)
        y = Scale.holding([*across, *(rate for _, rate in spots)], BOTTOM, TOP)
        first, last = max(x.ticks[0], y.ticks[0]), min(x.ticks[-1], y.ticks[-1])
        most = max((schools for *_, schools in self.cells), default=1)
        width, height = round(x(size) - x(0), 1), round(y(0) - y(size), 1)
        cells = [
            Cell(x(expected), y(rate + size), width, height, round(0.15 + 0.45 * schools / most, 1))
            for expected, rate, schools in self.cells
        ]
        hollow_first = sorted(self.points, key=lambda point: not point.hollow)
        return Layout(
            [(x(tick), tick) for tick in x.ticks],
            [(y(tick), tick) for tick in y.ticks],
            (x(first), y(first), x(last), y(last)),
            round(degrees(atan2(y(last) - y(first), x(last) - x(first))), 1),
            cells,
            [(x(point.expected), y(point.rate), point) for point in hollow_first],
            self._numbers(x, y),
            *self._key(),
        )

    def _numbers(self, x: Scale, y: Scale) -> list[tuple[Text, float, float]]:
        """Each goes in the nearest place that has room, or else in the one with most."""
        marks = [(x(point.expected), y(point.rate)) for point in self.points]

        def room(spot: tuple[float, float]) -> float:
            is_inside = LEFT + 5 < spot[0] < RIGHT and TOP < spot[1] < BOTTOM - 5
            return is_inside * min(ROOM_FOR_A_NUMBER, *(dist(spot, mark) for mark in marks))

        numbers: list[tuple[Text, float, float]] = []
        for point in (point for points in self.named.values() for point in points):
            own_x, own_y = x(point.expected), y(point.rate)
            spot = max(((round(own_x + dx), round(own_y + dy)) for dx, dy in OFFSETS), key=room)
            marks.append(spot)
            numbers.append((Text(*spot, str(len(numbers) + 1), point.side), own_x, own_y))
        return numbers

    def _key(self) -> tuple[list[list[Text]], list[Text], float]:
        headings: list[list[Text]] = []
        names: list[Text] = []
        down, number = KEY_TOP, 0
        for heading, points in self.named.items():
            headings.append([])
            for line in wrap_within(heading, WIDTH - KEY_LEFT, bold=True):
                headings[-1].append(Text(KEY_LEFT, down, line, points[0].side))
                down += LINE_HEIGHT
            for point in points:
                number += 1
                names.append(Text(4, down, str(number), point.side))
                for line in wrap_within(point.name, WIDTH - KEY_LEFT):
                    names.append(Text(KEY_LEFT, down, line, ""))
                    down += LINE_HEIGHT
            down += 6
        return headings, names, down - LINE_HEIGHT
