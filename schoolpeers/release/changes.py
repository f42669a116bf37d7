"""How the lists now differ from the ones that were signed."""

from collections.abc import Iterable
from dataclasses import dataclass

from schoolpeers.errors import UserError
from schoolpeers.formats import number
from schoolpeers.release.checkpoint import Checkpoint, Entry, ListName, hold_code
from schoolpeers.release.entries import Entries


@dataclass(frozen=True)
class Changes:
    came: list[str]
    went: list[str]
    moved: dict[str, dict[str, tuple[object, object]]]
    """By school_id, each figure that differs, as (signed, now). None is a figure not known."""
    held_went: list[str]
    """The codes of schools that were held back, and are off the list now."""

    def __bool__(self) -> bool:
        return bool(self.came or self.went or self.moved or self.held_went)


def goes_out_unnamed(entry: Entry) -> bool:
    """A status list is its confirmed schools. The other lists go out whole."""
    return bool(entry.get("confirmed", True))


def changes_since(checkpoint: Checkpoint, entries: Entries) -> dict[ListName, Changes]:
    """Only the released lists that differ. `entries` are under the model that was signed."""
    changes = {name: _changes(checkpoint, name, entries[name]) for name in checkpoint.lists}
    return {name: change for name, change in changes.items() if change}


def stop_if_stale(checkpoint: Checkpoint, entries: Entries) -> None:
    """Counts and no names: this may be printed in a public log."""
    if changes := changes_since(checkpoint, entries):
        lines = [
            f"The data or the method has changed what was signed on {checkpoint.signed_on}:",
            *(f"- {name}: {counts(change)}" for name, change in changes.items()),
            "Nothing was published. Build with --draft: the checkpoint packet names the schools,"
            " and has the command that signs again.",
        ]
        raise UserError("\n".join(lines))


def counts(change: Changes) -> str:
    went = len(change.went) + len(change.held_went)
    return (
        f"{number(len(change.came))} came, {number(went)} went,"
        f" {number(len(change.moved))} with changed figures"
    )


def held_schools(checkpoint: Checkpoint, codes: Iterable[str], ids: Iterable[str]) -> list[str]:
    wanted = set(codes)
    return [school for school in ids if hold_code(checkpoint.fingerprint, school) in wanted]


def _changes(checkpoint: Checkpoint, name: ListName, now: dict[str, Entry]) -> Changes:
    signed = checkpoint.lists[name]
    codes = {school: hold_code(checkpoint.fingerprint, school) for school in now}
    came = [
        school
        for school, entry in now.items()
        if goes_out_unnamed(entry)
        and school not in signed.schools
        and codes[school] not in signed.held_back
    ]
    went = [
        school
        for school, entry in signed.schools.items()
        if school not in now or (goes_out_unnamed(entry) and not goes_out_unnamed(now[school]))
    ]
    moved: dict[str, dict[str, tuple[object, object]]] = {
        school: {
            key: (entry.get(key), now[school].get(key))
            for key in entry | now[school]
            if entry.get(key) != now[school].get(key)
        }
        for school, entry in signed.schools.items()
        if school not in went and entry != now[school]
    }
    return Changes(came, went, moved, sorted(set(signed.held_back) - set(codes.values())))
