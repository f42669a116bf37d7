"""Turn the editors' decisions into a checkpoint."""

import datetime
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from analysis.facts import Facts
from analysis.outcome import ABSENCE
from analysis.results import Results
from schoolpeers.errors import UserError
from schoolpeers.folder.problems import quoted
from schoolpeers.release.checkpoint import (
    Checkpoint,
    Entry,
    SignedList,
    goes_out_by_default,
)
from schoolpeers.release.checkpoint_file import LastSignOff
from schoolpeers.release.entries import Entries, entries_by_race
from schoolpeers.release.fingerprint import check_fingerprint
from schoolpeers.release.holds import (
    HeldName,
    Hold,
    Names,
    StrayHold,
    code_of,
    held_schools,
    new_marks,
    stray_holds,
)
from schoolpeers.release.list_names import ListName, names_of, outcome_of, without_outcome


@dataclass(frozen=True)
class Decision:
    """The options of `sign-off`."""

    by: tuple[str, ...]
    on: datetime.date
    fingerprint: str
    race: bool
    release: Collection[ListName]
    add: Collection[str] = ()
    """Each is an id, for absence, or an outcome and an id: `math:01M015`."""
    hold: Collection[str] = ()
    lift: Collection[str] = ()
    """Each is a held school's id, or its hold's code."""
    move: Collection[tuple[str, str]] = ()
    """Each is a hold, named as in `lift`, and the id to move it to."""


def sign(results: Results, decision: Decision, last: LastSignOff | None = None) -> Checkpoint:
    """Each hold of the `last` sign-off stays unless the decision names it."""
    last, names = last or LastSignOff(), results.facts.school_names
    _check_lists(decision.release, results)
    by_race = entries_by_race(results, {ABSENCE, *map(outcome_of, decision.release)})
    seen = check_fingerprint(decision.fingerprint, by_race)
    _check_day(decision.on, results.facts.years.latest)
    check_race(decision.race, results)
    released = {
        name: rows for name, rows in by_race[decision.race].items() if name in decision.release
    }
    held, added = _held_and_added(decision, released, last.holds, results.facts)
    newly_held = held - held_schools(last.holds, names)
    codes = {school: code_of(seen, school) for school in held}
    return Checkpoint(
        format=1,
        signed_by=decision.by,
        signed_on=decision.on,
        race="with" if decision.race else "without",
        fingerprint=seen,
        on_hold=tuple(sorted(codes.values())),
        held_names=dict(sorted((codes[id_], HeldName.of(id_, names, seen)) for id_ in held)),
        hold_marks=tuple(sorted(last.hold_marks | new_marks(len(newly_held)))),
        lists={
            name: _signed_list(rows, codes, added.get(outcome_of(name), set()))
            for name, rows in released.items()
        },
    )


def check_race(race: bool, results: Results) -> None:
    """Otherwise every page would say that it uses race, and none would."""
    if race and not results.has_race:
        raise UserError(
            "This folder allows no model with race: it lacks the race shares, or has too few"
            " schools. Sign off with --race without."
        )


def _check_lists(release: Collection[ListName], results: Results) -> None:
    known = names_of(results.present)
    if unknown := [name for name in release if name not in known]:
        raise UserError(
            f"--release {', '.join(map(quoted, unknown))}: this folder has no such outcome."
            f" Choose among {', '.join(known)}."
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
    decision: Decision, released: Entries, holds: Collection[Hold], facts: Facts
) -> tuple[set[str], dict[str, set[str]]]:
    """The schools that are held from now on, and by outcome those that go out unconfirmed."""
    names = facts.school_names
    listed = {school for rows in released.values() for school in rows}
    unlisted = "not on any list that is being released, under this race decision"
    added = _added(decision.add, released)
    add, named = added.get(ABSENCE, set()), set().union(*added.values())
    held = _schools("--hold", decision.hold, listed | held_schools(holds, names), unlisted)
    held |= _schools("--move", [new for _, new in decision.move], names, "not in this folder")
    lifted = _holds("--lift", decision.lift, holds, names)
    moved = _holds("--move", [old for old, _ in decision.move], holds, names)
    lifted_schools = held_schools(lifted, names)
    if both := held & (named | lifted_schools):
        raise UserError(f"{', '.join(sorted(both))} cannot be both released and held back.")

    unnamed = [hold for hold in holds if hold not in lifted | moved]
    kept = [hold for hold in unnamed if not any(map(hold.is_on, add))]
    held |= held_schools(kept, names)
    if strays := stray_holds(kept, facts, held):
        raise _where_do_they_belong(strays)
    if still_held := ",".join(sorted(held & named)):
        raise UserError(
            f"{still_held} is held back from every list. To end that, give --lift {still_held} too."
        )

    # A plain `--add ID` lifts a hold too. If that alone puts the school on a list, it may be all
    # that was meant, so the school does not also go out where it is unconfirmed.
    only_lifted = {
        school
        for school in add & held_schools(unnamed, names)
        if any(goes_out_by_default(rows[school]) for rows in released.values() if school in rows)
    }
    return held, added | {ABSENCE: add - only_lifted}


def _added(words: Collection[str], released: Entries) -> dict[str, set[str]]:
    """By outcome."""
    added = {}
    for outcome in dict.fromkeys(map(outcome_of, words)):
        listed = {id_ for name in released if outcome_of(name) == outcome for id_ in released[name]}
        ids = [without_outcome(word) for word in words if outcome_of(word) == outcome]
        fault = (
            f"not on a list for {outcome} that is being released, under this race decision. For"
            " another outcome's list, write its key first, as in math:ID"
        )
        added[outcome] = _schools("--add", ids, listed, fault)
    return added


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
