"""All schools: its page, and the tables that its scripts load. Each is in one order of schools."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from schoolpeers.views.table import Table


class Bound(NamedTuple):
    """A percentage that is known only to lie between two values."""

    text: str
    low: float
    high: float


Value = float | str | Bound | tuple[str, ...] | None
"""Among numbers, text says why there is none."""


@dataclass(frozen=True)
class Field:
    """One value for each school. The table, the filters, the map and the CSV come from these."""

    key: str
    """Its name in the page's address."""
    heading: str
    csv_name: str
    """Empty where the CSV has no column for it."""
    kind: Literal["text", "choice", "number", "percent", "signed"]
    values: Sequence[Value]
    digits: int = 0
    column: Literal["lead", "shown", "offered", "never"] = "never"
    """Whether the table has it from the start, or on request."""
    filters: bool = False
    labels: Sequence[tuple[str, str]] = ()
    """A choice's values, in order, and the words for each."""
    cuts: Sequence[float] = ()
    """Where the map's shades change. Only a field that has them can be mapped."""
    against: str = ""
    """The key of the field that is printed under it: what a difference is taken from."""
    move: str = ""
    """The key of the field that says whether a change is clear."""


@dataclass(frozen=True)
class Rates:
    """An outcome, or one student group's absence, in one year."""

    name: str
    """Names the files that are saved from it."""
    title: str
    subject: str
    """What a headline starts with."""
    school_page: str
    """The file, in a school's folder, that its name links to."""
    fields: list[Field]
    remarks: list[str]
    """What a reader must know of every row."""
    cautions: dict[str, str]
    """What each tag of the field `cautions` means."""
    credits: dict[str, str]
    """The source of each sector's rates."""
    general_notes: list[str]
    """Those of the field `notes` that are not about named schools. The map prints them."""


@dataclass(frozen=True)
class Topic:
    outcome: str
    group: str
    label: str
    year: str
    """The one to open on."""
    files: dict[str, tuple[str, str]]
    """By year, latest first: the paths of its `Rates`, and of the schools' needs."""


@dataclass(frozen=True)
class Schools:
    """What is the same whichever topic is chosen."""

    fields: list[Field]
    topics: list[Topic]
    rings: list[list[list[float]]]
    """The outlines under the map."""
    shades: dict[str, list[str]]
    """The map's colours for a `percent` and for a `signed` field, from lowest to highest."""


@dataclass(frozen=True)
class Directory:
    plain: list[Table]
    """Every school, by place, for a browser without JavaScript."""
    source: str
    has_map: bool
    has_recovery: bool
    map_embed: str
