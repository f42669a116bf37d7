"""The checkpoint packet."""

from dataclasses import dataclass
from typing import NamedTuple

from analysis.tallies import NextYear
from schoolpeers.views.lists import Summary
from schoolpeers.views.table import Table


class School(NamedTuple):
    school_id: str
    name: str
    """Empty for an id that is no longer in the data."""
    path: str


class RaceShift(NamedTuple):
    """The schools that using race adds to one side of a list, or drops from it."""

    change: str
    side: str
    schools: int
    share: str
    """The race share that stands out among them, if one does."""
    theirs: float
    average: float


class RaceMove(NamedTuple):
    side: str
    without_race: str
    with_race: str
    """Each is confirmed, unconfirmed or empty."""
    schools: list[School]


@dataclass(frozen=True)
class RaceEffect:
    """What the race decision does to one outcome's status list."""

    noun: str
    has_list: bool
    shifts: list[RaceShift]
    makeup: Table
    moves: list[RaceMove]


class Alerted(NamedTuple):
    school: School
    confirmed: bool
    years: dict[str, list[str]]
    """By kind of alert."""


@dataclass(frozen=True)
class Model:
    """The lists under one race decision, and nothing of the other."""

    race: bool
    recommendation: str
    lists: list[Summary]
    worth: NextYear | None
    """How schools that were confirmed on two years stood in the next."""
    crowding: Table
    alerted: dict[str, list[Alerted]]
    """By the title of each status list."""
    doubted: dict[str, list[School]]
    """By the title of each other list: the schools whose rate an alert puts in doubt."""


class Stray(NamedTuple):
    code: str
    school: School | None
    namesakes: list[School]


@dataclass(frozen=True)
class Changed:
    list_name: str
    came: list[School]
    went: list[School]
    held_went: int
    names_in_doubt: bool
    moved: list[tuple[School, str]]
    """Each with its names or figures, as signed and now."""


@dataclass(frozen=True)
class LastSigned:
    by: tuple[str, ...]
    on: str
    race: bool
    lists: list[str]
    added: dict[str, list[School]]
    """By list: the unconfirmed schools that were released."""
    changed: list[Changed]
    lacks_figures: bool
    """An earlier release signed it, so its rows go out without poverty or a reading."""


@dataclass(frozen=True)
class Packet:
    fingerprint: str
    years: list[str]
    provisional: str
    failures: tuple[str, ...]
    race_effects: list[RaceEffect]
    """Empty where the data allows no model with race."""
    models: list[Model]
    withheld: list[School]
    """One for each response that is withheld."""
    shared_responses: list[list[School]]
    last: LastSigned | None
    is_merge: bool
    held: list[School]
    held_went: list[School]
    strays: list[Stray]
    your_name: str
    release: str
    """For the command: the lists that were last released."""
