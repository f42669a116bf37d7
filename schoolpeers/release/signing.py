"""Turn the editors' decisions into a checkpoint."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass

from analysis.results import Results
from schoolpeers.errors import UserError
from schoolpeers.folder.problems import quoted
from schoolpeers.release.changes import goes_out_unnamed
from schoolpeers.release.checkpoint import LISTS, Checkpoint, ListName, SignedList, hold_code
from schoolpeers.release.entries import Entries, entries_by_race, fingerprint


@dataclass(frozen=True)
class Decision:
    by: tuple[str, ...]
    on: datetime.date
    fingerprint: str
    race: bool
    release: Collection[ListName]
    add: Collection[str] = ()
    hold: Collection[str] = ()


def sign(results: Results, decision: Decision, last: Checkpoint | None) -> Checkpoint:
    """A school held back in the `last` sign-off stays so until it is added by name."""
    by_race = entries_by_race(results)
    seen = fingerprint(by_race)
    if decision.fingerprint.strip().lower() != seen:
        raise UserError(
            f"The fingerprint {quoted(decision.fingerprint)} is not that of this folder's lists:"
            " it is mistyped, or the data or the method has changed since that preview."
            " Build with --draft, review it again, and use the command in its checkpoint packet."
        )
    check_race(decision.race, results)
    released = {name: by_race[decision.race][name] for name in LISTS if name in decision.release}
    add, hold = _named(decision.add, "--add", released), _named(decision.hold, "--hold", released)
    if both := add & hold:
        raise UserError(f"{', '.join(sorted(both))} cannot be both added and held back.")
    if last:
        hold |= set(filter(last.holds, results.facts.tables.schools["school_id"]))
    hold -= add
    lists = {
        name: SignedList(
            held_back=tuple(sorted(hold_code(seen, school) for school in hold & set(rows))),
            schools={
                school: entry
                for school, entry in rows.items()
                if school not in hold and (goes_out_unnamed(entry) or school in add)
            },
        )
        for name, rows in released.items()
    }
    return Checkpoint(
        format=1,
        signed_by=decision.by,
        signed_on=decision.on,
        race="with" if decision.race else "without",
        fingerprint=seen,
        on_hold=tuple(sorted(hold_code(seen, school) for school in hold)),
        lists=lists,
    )


def check_race(race: bool, results: Results) -> None:
    """Otherwise every page would say that it uses race, and none would."""
    if race and not results.has_race:
        raise UserError(
            "This folder allows no model with race: it lacks the race shares, or has too few"
            " schools. Sign off with --race without."
        )


def _named(ids: Collection[str], option: str, released: Entries) -> set[str]:
    """A mistyped id must not pass: the school that was meant would be published."""
    listed = {school.casefold(): school for rows in released.values() for school in rows}
    if unknown := [school for school in ids if school.casefold() not in listed]:
        raise UserError(
            f"{option} {', '.join(map(quoted, unknown))}: not on any list that is being released,"
            " under this race decision. Copy the id from the preview's list."
        )
    return {listed[school.casefold()] for school in ids}
