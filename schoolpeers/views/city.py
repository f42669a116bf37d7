"""The home page, the page of an area, Breakdowns, and the page of a student group."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.outcome import Outcome
from schoolpeers.views.figure import Figure
from schoolpeers.views.table import Link, Table


class Sentence(NamedTuple):
    """It stands alone, and is copied with its doubts and its source."""

    text: str
    doubts: str
    source: str


class Finding(NamedTuple):
    """Either may be missing: a short series has no figure, and a trend has the page's sentence."""

    sentence: Sentence | None
    figure: Figure | None


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    findings: Sequence[Finding] = ()
    tables: Sequence[Table] = ()
    """Folded, where there is a figure."""
    links: Sequence[Link] = ()
    missing: str = ""
    """What is not shown, and why."""

    @property
    def figures(self) -> list[Figure]:
        return [finding.figure for finding in self.findings if finding.figure]


class Rate(NamedTuple):
    is_official: bool
    year: str
    rate: float
    schools: float
    change: str
    """From earlier years, in words."""


class Recovery(NamedTuple):
    back: int
    schools: int
    median: str
    """The median school against its baseline, in words."""
    path: str
    """Of the list of those that are back."""


@dataclass(frozen=True)
class Summary:
    """The numbers at the top of the home page and of an area's."""

    outcome: Outcome
    summed: str
    """What the sum is of: `district school`."""
    rates: Sequence[Rate]
    """The one to lead with comes first."""
    has_latest: bool
    is_partial: bool
    """The leading sum has lost many of the students of the year before."""
    recovery: Recovery | None
    sentence: Sentence | None
    provisional: str | None
    """The latest year, where it has no figures on its students yet."""


@dataclass(frozen=True)
class Sections:
    sections: Sequence[Section]

    def section(self, anchor: str) -> Section:
        return next(section for section in self.sections if section.anchor == anchor)

    def figures(self) -> Iterator[Figure]:
        return (figure for section in self.sections for figure in section.figures)


@dataclass(frozen=True)
class Home(Sections):
    schools: int
    summary: Summary


@dataclass(frozen=True)
class AreaPage(Sections):
    kind: str
    schools: int
    by_sector: dict[str, int]
    is_compared: bool
    """False for a sector that gets no expected rates."""
    summary: Summary
    schools_path: str


@dataclass(frozen=True)
class Breakdowns(Sections):
    outcome: Outcome
    summed: str
    tabs: Sequence[Link]
    """A page for each outcome, where there are several."""


@dataclass(frozen=True)
class GroupPage(Sections):
    others: Sequence[Link]
