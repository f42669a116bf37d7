"""Compare: the rows of its table, and the column that each school brings to it."""

from typing import NamedTuple

from analysis.outcome import Outcome
from schoolpeers.figures.lines import Lines
from schoolpeers.folder.config import Source
from schoolpeers.views.answer import Answer, Mark, Rate
from schoolpeers.views.school import SchoolPage
from schoolpeers.views.table import Table


class ComparePage(NamedTuple):
    outcomes: list[Outcome]
    shares: list[str]
    years: list[str]
    """Those in which any school has a rate of absence."""
    coherence_year: str
    model_failures: tuple[str, ...]


class Result(NamedTuple):
    """A school's rate and reading on one outcome."""

    answer: Answer
    path: str
    is_comparable: bool
    """Otherwise its year is not the other schools', and may be that of another test."""
    doubts: list[str]


class Students(NamedTuple):
    year: str
    """When they were counted, which for a provisional year is the year before."""
    enrollment: float
    shares: dict[str, tuple[float, Mark]]


class YearRate(NamedTuple):
    rate: Rate
    provisional: bool
    after_break: bool


class Chart(NamedTuple):
    headline: str
    note: str
    unseen_note: str
    source: str
    table: Table
    """Each year, with its rate and any remark, for saving as CSV."""
    drawings: dict[int, Lines]
    """By the top of the axis. The page shows the lowest that every chosen school has."""


class SchoolColumn(NamedTuple):
    root: str
    """Its links start from the page that shows it, and not from its own file."""
    detail: str
    admission: str
    results: list[Result]
    absence: SchoolPage
    """The school's first page, whose measures the column repeats."""
    students: Students | None
    rates: list[YearRate]
    chart: Chart | None
    cautions: list[str]
    notes: list[str]
    """The folder's notes that are not about this school alone."""
    sources: list[Source]
