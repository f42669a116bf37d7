"""The lists that name schools."""

from dataclasses import dataclass
from typing import NamedTuple

from schoolpeers.release.checkpoint import Withheld
from schoolpeers.views.corrections import SignOff
from schoolpeers.views.figure import Figure


class Column(NamedTuple):
    key: str
    """Its name in the download."""
    heading: str
    meaning: str


class Value(NamedTuple):
    text: str
    order: float | None
    """What it is sorted by. None where it is not known."""


@dataclass(frozen=True)
class Row:
    school_id: str
    name: str
    path: str
    place: str
    type: str
    facets: dict[str, str]
    """By the key of each `Filter`."""
    values: list[Value]
    """One for each column."""
    flagged_latest: bool
    only_this_model: bool
    """The other race decision does not list it on this side. Known only in the preview."""
    reading_differs: bool
    dropped_by: list[str]
    alerts: str
    notes: list[int]
    """Their numbers, from 1."""


@dataclass(frozen=True)
class Group:
    side: str
    confirmed: bool
    words: str
    rows: list[Row]


class Filter(NamedTuple):
    key: str
    label: str
    options: list[tuple[str, str]]
    """Each value, with its words."""


class Count(NamedTuple):
    words: str
    schools: int
    confirmed: int


@dataclass(frozen=True)
class Summary:
    """One list, without its schools."""

    name: str
    kind: str
    title: str
    path: str
    about: str
    caveats: str
    latest: str
    """The year of its readings and expected rates, marked if provisional."""
    can_be_made: bool
    why_empty: str
    """Nothing, where it has schools."""
    higher: Count
    lower: Count
    withheld: Withheld | None
    """In public."""

    @property
    def unconfirmed(self) -> int:
        return sum(side.schools - side.confirmed for side in (self.higher, self.lower))


@dataclass(frozen=True)
class ListPage:
    summary: Summary
    uses_race: bool
    other_model: str
    """In the preview, the path of this list under the other race decision."""
    signed: SignOff | None
    failures: tuple[str, ...]
    finding: str
    """Sentences that can stand alone."""
    warnings: str
    source: str
    figure: Figure | None
    filters: list[Filter]
    columns: list[Column]
    groups: list[Group]
    notes: list[str]
    download: str
    only_in_the_download: list[tuple[str, str]]

    @property
    def is_too_wide(self) -> bool:
        """For a desktop's page, so that its tables must scroll."""
        return len(self.columns) > 14


@dataclass(frozen=True)
class Index:
    signed: SignOff | None
    failures: tuple[str, ...]
    lists: list[Summary]
    without_a_list: list[str]
    """In the preview, the outcomes whose figures allow none."""
