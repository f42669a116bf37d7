"""How the lists now differ from the ones that were signed."""

import re
from dataclasses import dataclass
from itertools import pairwise

from schoolpeers.errors import UserError
from schoolpeers.formats import number
from schoolpeers.release.checkpoint import (
    NEWER_KEYS,
    Checkpoint,
    Entry,
    goes_out_by_default,
    is_older,
)
from schoolpeers.release.entries import Entries
from schoolpeers.release.holds import Names, code_of
from schoolpeers.release.list_names import ListName

# Unsorted names rise from one id to the next about half the time. Sorted ones fall short of always,
# because spreadsheets differ in how they order punctuation.
SORTED_SHARE = 0.95
SORTED_AT_LEAST = 20


@dataclass(frozen=True)
class Changes:
    came: list[str]
    went: list[str]
    moved: dict[str, dict[str, tuple[object, object]]]
    """By school_id, each name or figure that differs, as (signed, now). None is not known."""
    held_went: list[str]
    """The codes of schools that were held back, and are off the list now."""
    names_in_doubt: bool
    """The sign-off recorded no names, and the name column seems to have been sorted alone."""

    def __bool__(self) -> bool:
        return any(vars(self).values())


def changes_since(
    checkpoint: Checkpoint, entries: Entries, names: Names
) -> dict[ListName, Changes]:
    """Only the released lists that differ. `entries` are under the model that was signed."""
    changes = {
        name: _changes(checkpoint, name, entries.get(name, {}), names) for name in checkpoint.lists
    }
    return {name: change for name, change in changes.items() if change}


def stop_if_stale(checkpoint: Checkpoint, entries: Entries, names: Names) -> None:
    """The error counts schools and names none, since a build's log may be public."""
    if changes := changes_since(checkpoint, entries, names):
        lines = [
            f"The data or the method has changed what was signed on {checkpoint.signed_on}:",
            *(f"- {name}: {_counted(change)}" for name, change in changes.items()),
            "Nothing was published. Build with --draft: the checkpoint packet names the schools,"
            " and has the command that signs again.",
        ]
        raise UserError("\n".join(lines))


def _counted(change: Changes) -> str:
    went = len(change.went) + len(change.held_went)
    renamed = sum("name" in moved for moved in change.moved.values())
    refigured = sum(moved.keys() != {"name"} for moved in change.moved.values())
    text = f"{number(len(change.came))} came, {number(went)} went"
    text += f", {number(refigured)} with changed figures"
    if renamed:
        text += f", {number(renamed)} under another name"
    if change.names_in_doubt:
        text += (
            ". The schools' names are in alphabetical order by id, as if that column alone had"
            " been sorted. Check that each id has its own name"
        )
    return text


def _changes(
    checkpoint: Checkpoint, name: ListName, now: dict[str, Entry], names: Names
) -> Changes:
    signed = checkpoint.lists[name]
    came = [
        school
        for school, entry in now.items()
        if goes_out_by_default(entry)
        and school not in signed.schools
        and not checkpoint.is_held(school)
    ]
    went = [
        school
        for school, entry in signed.schools.items()
        if school not in now
        or (goes_out_by_default(entry) and not goes_out_by_default(now[school]))
    ]
    moved = {
        school: differences
        for school, entry in signed.schools.items()
        if school not in went and (differences := _differences(entry, now[school]))
    }
    codes = {code_of(checkpoint.fingerprint, school) for school in now}
    lacks_names = any("name" not in entry for entry in signed.schools.values())
    in_doubt = lacks_names and _seem_sorted(names)
    return Changes(came, went, moved, sorted(set(signed.held_back) - codes), in_doubt)


def _differences(signed: Entry, now: Entry) -> dict[str, tuple[object, object]]:
    if is_older(signed):
        # It recorded less, and still holds.
        signed = {key: now[key] for key in NEWER_KEYS if key in now} | signed
    return {
        key: (signed.get(key), now.get(key))
        for key in signed | now
        if signed.get(key) != now.get(key)
    }


def _seem_sorted(names: Names) -> bool:
    """Whether the names run A to Z, or Z to A, down the ids. Numbered names do so by nature."""
    rises = [
        first < second
        for first, second in pairwise(names[school].casefold() for school in sorted(names))
        if re.sub(r"\d+", "", first) != re.sub(r"\d+", "", second)
    ]
    in_order = max(rises.count(True), rises.count(False))
    return in_order >= max(SORTED_AT_LEAST, SORTED_SHARE * len(rises))
