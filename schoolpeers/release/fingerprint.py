"""The code by which a sign-off shows that the editors saw the lists as they now are.

It has a part for each outcome, so that new test results leave the part for absence as it was.
"""

import hashlib
import json
from textwrap import wrap

from analysis.outcome import ABSENCE
from schoolpeers.errors import UserError
from schoolpeers.folder.problems import quoted
from schoolpeers.release.entries import Entries
from schoolpeers.release.list_names import outcome_of, status_of

FOR_ABSENCE, FOR_ANOTHER = 12, 6
"""The length of each part. That for absence comes first."""


def fingerprint(by_race: dict[bool, Entries]) -> str:
    return "".join(_parts(by_race).values())


def check_fingerprint(given: str, by_race: dict[bool, Entries]) -> str:
    """Returns the part for absence. Parts for outcomes that are not in `by_race` are ignored."""
    code, parts = given.strip().lower(), _parts(by_race)
    seen = {code[:FOR_ABSENCE], *wrap(code[FOR_ABSENCE:], FOR_ANOTHER)}
    if stale := [outcome for outcome, part in parts.items() if part not in seen]:
        which = "lists" if stale[0] == ABSENCE else f"list {status_of(stale[0])}"
        raise UserError(
            f"The fingerprint {quoted(given)} is not that of this folder's {which}:"
            " it is mistyped, or the data or the method has changed since that preview."
            " Build with --draft, review it again, and use the command in its checkpoint packet."
        )
    return parts[ABSENCE]


def _parts(by_race: dict[bool, Entries]) -> dict[str, str]:
    """A checksum of each outcome's lists, under both models."""
    parts = {}
    for outcome in dict.fromkeys([ABSENCE, *map(outcome_of, by_race[False])]):
        own = {
            race: {name: rows for name, rows in entries.items() if outcome_of(name) == outcome}
            for race, entries in by_race.items()
        }
        checksum = hashlib.sha256(json.dumps(own, sort_keys=True).encode()).hexdigest()
        parts[outcome] = checksum[: FOR_ABSENCE if outcome == ABSENCE else FOR_ANOTHER]
    return parts
