"""Short ways to make a `Table`."""

from collections.abc import Iterable

from schoolpeers.figures.bars import Bar, Bars
from schoolpeers.figures.lines import Colour
from schoolpeers.formats import number
from schoolpeers.views.table import Cell, Column, Table

Columns = list[Column | str]


def table(caption: str, columns: Columns, rows: Iterable[Iterable[Cell]]) -> Table:
    """A bare heading is of text in the first column, and of counts after it."""
    typed = [
        each if isinstance(each, Column) else Column(each, "number" if place else "text")
        for place, each in enumerate(columns)
    ]
    return Table(caption, typed, [tuple(row) for row in rows])


def decimals(digits: int, *headings: str) -> list[Column]:
    return [Column(heading, "number", digits) for heading in headings]


def percents(*headings: str, digits: int = 0) -> list[Column]:
    return [Column(heading, "percent", digits) for heading in headings]


def school_counts(
    caption: str, heading: str, counts: dict[str, int], colours: Iterable[Colour], name: str = ""
) -> tuple[Bars, Table]:
    """How many schools are of each kind, drawn and in numbers."""
    bars = [
        Bar(kind, schools, number(schools), colour=colour)
        for (kind, schools), colour in zip(counts.items(), colours, strict=True)
    ]
    return Bars(bars, name), table(caption, [heading, "Schools"], counts.items())
