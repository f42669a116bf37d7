"""Noticing a lost hold, from the marks that the last public site kept of its sign-off."""

import json
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.folder.dataset import Dataset
from schoolpeers.formats import count
from schoolpeers.release.checkpoint_file import FILE, RESTORE, read_last_sign_off
from schoolpeers.release.holds import earlier_marks
from schoolpeers.release.paths import RECORD


def find_lost_holds(dataset: Dataset, last_site: Path) -> set[str]:
    """The marks of the last site's holds that checkpoint.toml never had.

    Raises a `UserError` if a school would go out that the last site did not list. Withdrawing
    lists must never be stopped, so any other site is built, and keeps these marks for the next.
    """
    marks, listed = _record(dataset.config.name, last_site)
    last = read_last_sign_off(dataset.folder)
    lost = marks - last.hold_marks
    if lost and last.checkpoint and last.checkpoint.released - listed:
        raise UserError(f"Nothing was published. {describe_lost_holds(lost, last_site)}")
    return lost


def describe_lost_holds(lost: set[str], last_site: Path) -> str:
    return (
        f"The site in {last_site} held back {count(len(lost), 'school')} by a sign-off that this"
        f" folder's {FILE} does not descend from. {RESTORE} Once you have, or if those holds are"
        f" over, delete {last_site} and build again, or on GitHub tick the box when you publish."
    )


def _record(name: str, site: Path) -> tuple[set[str], set[str]]:
    """Its holds' marks, and the schools on its lists. Both are empty for another place."""
    try:
        record = json.loads((site / RECORD).read_bytes())
        if record["name"] != name:
            return set(), set()
        lists = record["sign_off"]["lists"].values() if record["sign_off"] else []
        # The first release's record only counts its holds, list by list.
        earlier = earlier_marks(max((int(signed["held_back"]) for signed in lists), default=0))
        listed = {school for signed in lists for school in signed["schools"]}
        return set(record.get("hold_marks", earlier)), listed
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return set(), set()
