"""Whether the last sign-off still fits the data, for `check`, the preview and its packet."""

from collections.abc import Iterator
from dataclasses import dataclass

from analysis.results import Results
from schoolpeers.formats import count
from schoolpeers.release.changes import Changes, changes_since
from schoolpeers.release.checkpoint_file import FILE, LastSignOff
from schoolpeers.release.entries import list_entries
from schoolpeers.release.holds import StrayHold, held_schools, stray_holds
from schoolpeers.release.list_names import ListName, outcome_of


@dataclass(frozen=True)
class SignOffStatus:
    last: LastSignOff
    changes: dict[ListName, Changes]
    held: list[str]
    held_went: list[str]
    """The held schools that have left a released list."""
    strays: list[StrayHold]

    def summary(self) -> Iterator[str]:
        """It counts schools and names none, since a log may be public."""
        if self.last.is_merge:
            yield f"{FILE} is a merge of two sign-offs. Sign again, which keeps the holds of both."
        if signed := self.last.checkpoint:
            state = (
                "no longer holds: the preview's packet says why" if self.changes else "still holds"
            )
            yield f"The sign-off of {signed.signed_on} {state}."
            if signed.lacks_figures and not self.changes:
                yield "Sign again to add each school's poverty and reading to the public lists."
        if self.strays:
            yield (
                f"{count(len(self.strays), 'held school')} may have a new id. The preview's packet"
                " says how to move or lift a hold, which the next sign-off must do."
            )


def sign_off_status(last: LastSignOff, results: Results) -> SignOffStatus:
    names, changes = results.facts.school_names, {}
    if signed := last.checkpoint:
        entries = list_entries(results, signed.uses_race, set(map(outcome_of, signed.lists)))
        changes = changes_since(signed, entries, names)
    held = held_schools(last.holds, names)
    gone = {code for change in changes.values() for code in change.held_went}
    went = held_schools([hold for hold in last.holds if hold.code in gone], names)
    strays = stray_holds(last.holds, results.facts, held)
    return SignOffStatus(last, changes, sorted(held), sorted(went), strays)
