"""What checkpoint.toml holds: the editors' decisions, and the lists as they released them."""

import datetime
from typing import Literal, NamedTuple

from analysis.settings_base import Settings
from schoolpeers.release.holds import HeldName, Hold
from schoolpeers.release.list_names import ListName, outcome_of

Entry = dict[str, bool | int | float | str]
"""A school's row on a list: its name, its side, and its figures as they are printed."""

ABOUT_THE_SCHOOL = ("name", "district", "region", "grade_band", "admission")
# Earlier releases signed none of these. The expected rate follows from the signed rate and gap.
NEWER_FIGURES = ("poverty", "poverty_mark", "reading")
NEWER_KEYS = (*ABOUT_THE_SCHOOL, "expected", *NEWER_FIGURES)


def is_older(signed: Entry) -> bool:
    """Whether an earlier release signed it. Every entry now has a reading, if only an empty one."""
    return "reading" not in signed


def as_signed(signed: Entry, now: Entry) -> Entry:
    """The row that goes out. It has no figure that the editors did not sign."""
    return {key: value for key, value in now.items() if key in signed or key not in NEWER_FIGURES}


def goes_out_by_default(entry: Entry) -> bool:
    """False for an unconfirmed school, which is released only if the editors add it."""
    return bool(entry.get("confirmed", True))


class Withheld(NamedTuple):
    """How many of a released list's schools are not shown."""

    held_back: int
    """Only those that would otherwise have gone out."""
    unconfirmed: int


class SignedList(Settings):
    held_back: tuple[str, ...] = ()
    """The codes of the held schools that would have gone out on this list."""
    schools: dict[str, Entry] = {}


class Checkpoint(Settings):
    format: Literal[1]
    signed_by: tuple[str, ...]
    signed_on: datetime.date
    race: Literal["with", "without"]
    fingerprint: str
    on_hold: tuple[str, ...]
    """The codes of all the held schools. Required, so a cut file cannot pass for one with none."""
    held_names: dict[str, HeldName] = {}
    """By code. The first release did not write these."""
    hold_marks: tuple[str, ...] = ()
    """One for each hold ever made, those since lifted included. See `new_marks`."""
    lists: dict[ListName, SignedList] = {}

    @property
    def uses_race(self) -> bool:
        return self.race == "with"

    @property
    def released(self) -> set[str]:
        """The schools that have a place on any released list."""
        return {school for signed in self.lists.values() for school in signed.schools}

    @property
    def lacks_figures(self) -> bool:
        """Whether its rows go out without the `NEWER_FIGURES`."""
        return any(is_older(row) for rows in self.lists.values() for row in rows.schools.values())

    def outcomes_released(self, school_id: str) -> list[str]:
        """The outcomes on which the school has a place on a released list."""
        names = (name for name, signed in self.lists.items() if school_id in signed.schools)
        return list(dict.fromkeys(map(outcome_of, names)))

    @property
    def holds(self) -> list[Hold]:
        codes = set(self.on_hold).union(*(signed.held_back for signed in self.lists.values()))
        return [Hold(code, self.fingerprint, self.held_names.get(code)) for code in sorted(codes)]

    def is_held(self, school_id: str) -> bool:
        return any(hold.is_on(school_id) for hold in self.holds)
