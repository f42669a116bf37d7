"""A row for each grade band, area or student group: its name, its value and a bar."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import ClassVar, NamedTuple

from schoolpeers.figures.lines import Colour
from schoolpeers.figures.scale import WIDTH

NAME_WIDTH, CELL_WIDTH, GUTTER = 122, 47, 7
LINE_HEIGHT, PADDING, MOST_LINES = 13, 7, 3
LETTER_WIDTH, CAPITAL_WIDTH = 6.4, 8.6


class Bar(NamedTuple):
    name: str
    value: float
    """The bar runs from zero, to either side."""
    text: str
    """The value as it is printed."""
    mark: float | None = None
    """A tick for what the value is set against."""
    cells: Sequence[str] = ()
    """Short texts to the right of the bar, one for each of `cell_headings`."""
    colour: Colour = "accent"


class Row(NamedTuple):
    bar: Bar
    y: float
    """Of its middle."""
    lines: list[tuple[float, str]]
    """Its name: y and text."""
    x: float
    width: float
    mark: float | None


class Layout(NamedTuple):
    height: float
    top: float
    """Under the headings."""
    value_end: float
    zero: float
    cell_ends: list[float]
    headings: list[tuple[float, float, str]]
    """Each line of the cells' headings: x, y and text."""
    rows: list[Row]


@dataclass(frozen=True)
class Bars:
    template: ClassVar[str] = "figures/bars.html"
    rows: Sequence[Bar]
    name: str = ""
    """What the bars are."""
    mark_name: str = ""
    cell_headings: Sequence[str] = ()
    """Each is of one or two short words."""

    def layout(self) -> Layout:
        letter = CAPITAL_WIDTH if any(bar.name.isupper() for bar in self.rows) else LETTER_WIDTH
        names = [
            wrap(bar.name, int(NAME_WIDTH / letter), max_lines=MOST_LINES, placeholder="…")
            for bar in self.rows
        ]
        name_end = letter * max(len(line) for name in names for line in name) + GUTTER
        value_end = round(name_end + (LETTER_WIDTH + 1) * max(len(bar.text) for bar in self.rows))
        cell_ends = [WIDTH - 1.0 - CELL_WIDTH * n for n in reversed(range(len(self.cell_headings)))]
        start, end = value_end + GUTTER, WIDTH - 3 - CELL_WIDTH * len(cell_ends)

        values = [0, *(bar.value for bar in self.rows), *(bar.mark or 0 for bar in self.rows)]
        low, high = min(values), max(values)

        def x(value: float) -> float:
            return round(start + (end - start) * (value - low) / (high - low or 1), 1)

        keys = bool(self.name) + bool(self.mark_name)
        y = top = 6.0 + LINE_HEIGHT * max(keys, 2 if cell_ends else 0)
        rows = []
        for bar, name in zip(self.rows, names, strict=True):
            height = PADDING + LINE_HEIGHT * len(name)
            lines = [(y + 1 + LINE_HEIGHT * n, line) for n, line in enumerate(name, 1)]
            left, right = sorted([x(0), x(bar.value)])
            mark = None if bar.mark is None else x(bar.mark)
            rows.append(Row(bar, y + height / 2, lines, left, round(right - left, 1), mark))
            y += height
        headings = [
            (at, top - 6 - LINE_HEIGHT * n, word)
            for at, heading in zip(cell_ends, self.cell_headings, strict=True)
            for n, word in enumerate(reversed(heading.split(maxsplit=1)))
        ]
        return Layout(y + 2, top, value_end, x(0), cell_ends, headings, rows)
