"""Turn the editors' decisions into a checkpoint."""

import datetime
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from analysis.results import Results
from schoolpeers.errors import UserError
from schoolpeers.folder.problems import quoted
from schoolpeers.release.checkpoint import (
    Checkpoint,
    Entry,
    ListName,
    SignedList,
    goes_out_by_default,
)
from schoolpeers.release.entries import Entries, entries_by_race, fingerprint, school_names
from schoolpeers.release.holds import (
    HeldName,
    Hold,
    Names,
    StrayHold,
    code_of,
    held_schools,
    stray_holds,
)


@dataclass(frozen=True)
class Decision:
    """The options of `sign-off`."""

    by: tuple[str, ...]
    on: datetime.date
    fingerprint: str
    race: bool
    release: Collection[ListName]
    add: Collection[str] = ()
    hold: Collection[str] = ()
    lift: Collection[str] = ()
    """Each is a held school's id, or its hold's code."""
    move: Collection[tuple[str, str]] = ()
    """Each is a hold, named as in `lift`, and the id to move it to."""


def sign(results: Results, decision: Decision, holds: Collection[Hold] = ()) -> Checkpoint:
    """`holds` are those of the last sign-off. Each stays unless the decision names it."""
    by_race, names = entries_by_race(results), school_names(results.facts)
    seen = fingerprint(by_race)
    _check_fingerprint(decision.fingerprint, seen)
    _check_day(decision.on, results.facts.years.latest)
    check_race(decision.race, results)
    released = {
        name: rows for name, rows in by_race[decision.race].items() if name in decision.release
    }
    held, added = _held_and_added(decision, released, holds, names)
    codes = {school: code_of(seen, school) for school in held}
    return Checkpoint(
        format=1,
        signed_by=decision.by,
        signed_on=decision.on,
        race="with" if decision.race else "without",
        fingerprint=seen,
        on_hold=tuple(sorted(codes.values())),
        held_names=dict(sorted((codes[id_], HeldName.of(id_, names, seen)) for id_ in held)),
        lists={name: _signed_list(rows, codes, added) for name, rows in released.items()},
    )


def check_race(race: bool, results: Results) -> None:
    """Otherwise every page would say that it uses race, and none would."""
    if race and not results.has_race:
        raise UserError(
            "This folder allows no model with race: it lacks the race shares, or has too few"
            " schools. Sign off with --race without."
        )


def _check_fingerprint(given: str, seen: str) -> None:
    if given.strip().lower() != seen:
        raise UserError(
            f"The fingerprint {quoted(given)} is not that of this folder's lists:"
            " it is mistyped, or the data or the method has changed since that preview."
            " Build with --draft, review it again, and use the command in its checkpoint packet."
        )


def _check_day(day: datetime.date, latest_year: str) -> None:
    if day > (today := datetime.date.today()):
        raise UserError(f"--on {day} is in the future. Today is {today}.")
    if day != today and day.year < int(latest_year[:4]):
        raise UserError(f"--on {day} is before {latest_year}, which these lists cover.")


def _signed_list(rows: dict[str, Entry], held: dict[str, str], added: set[str]) -> SignedList:
    """`held` has the code of each held school."""
    due = [school for school, row in rows.items() if goes_out_by_default(row) or school in added]
    return SignedList(
        held_back=tuple(sorted(held[school] for school in due if school in held)),
        schools={school: rows[school] for school in due if school not in held},
    )


def _held_and_added(
    decision: Decision, released: Entries, holds: Collection[Hold], names: Names
) -> tuple[set[str], set[str]]:
    """The schools that are held from now on, and those that go out even where unconfirmed."""
    listed = {school for rows in released.values() for school in rows}
    unlisted = "not on any list that is being released, under this race decision"
    add = _schools("--add", decision.add, listed, unlisted)
    held = _schools("--hold", decision.hold, listed | held_schools(holds, names), unlisted)
    held |= _schools("--move", [new for _, new in decision.move], names, "not in this folder")
    lifted = _holds("--lift", decision.lift, holds, names)
    moved = _holds("--move", [old for old, _ in decision.move], holds, names)
    lifted_schools = held_schools(lifted, names)
    if both := held & (add | lifted_schools):
        raise UserError(f"{', '.join(sorted(both))} cannot be both released and held back.")

    unnamed = [hold for hold in holds if hold not in lifted | moved]
    kept = [hold for hold in unnamed if not any(map(hold.is_on, add))]
    held |= held_schools(kept, names)
    if strays := stray_holds(kept, names, held):
        raise _where_do_they_belong(strays)

    # `--add` lifts a hold too. If that alone puts the school on a list, it may be all that was
    # meant, so the school does not also go out where it is unconfirmed.
    only_lifted = {
        school
        for school in add & held_schools(unnamed, names)
        if any(goes_out_by_default(rows[school]) for rows in released.values() if school in rows)
    }
    return held, add - only_lifted


def _schools(option: str, words: Iterable[str], among: Collection[str], fault: str) -> set[str]:
    """A mistyped id must not pass: the school that was meant would be published."""
    spelling = {school.casefold(): school for school in among} | {id_: id_ for id_ in among}
    found = {word: spelling.get(word) or spelling.get(word.casefold(), "") for word in words}
    if unknown := [word for word, school in found.items() if not school]:
        raise UserError(
            f"{option} {', '.join(map(quoted, unknown))}: {fault}. Copy the id from the preview."
        )
    return set(found.values())


def _holds(option: str, words: Iterable[str], holds: Collection[Hold], names: Names) -> set[Hold]:
    found = {word: {hold for hold in holds if hold.is_named_by(word, names)} for word in words}
    if unknown := [word for word, named in found.items() if not named]:
        raise UserError(
            f"{option} {', '.join(map(quoted, unknown))}: not held back. The checkpoint packet"
            " lists the holds."
        )
    return {hold for named in found.values() for hold in named}


def _where_do_they_belong(strays: list[StrayHold]) -> UserError:
    lines = ["Nothing was signed, because a school that is held back may have a new id:"]
    for stray in strays:
        place = stray.school_id or "an id that is no longer in this folder"
        namesakes = ", ".join(stray.namesakes)
        hint = f" That school's name now belongs to {namesakes}." if namesakes else ""
        lines.append(f"- The hold {stray.code} is on {place}.{hint}")
    lines.append(
        "Add --move OLD=ID to hold the school under the id that it has now, or --lift OLD to end"
        " the hold. OLD is the hold's code, or the id that was held."
    )
    return UserError("\n".join(lines))
