"""Noticing a lost checkpoint.toml, from what the last public site says of its sign-off."""

import json
from collections.abc import Iterator
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.folder.dataset import Dataset
from schoolpeers.formats import count
from schoolpeers.release.checkpoint_file import FILE, RESTORE, read_last_sign_off
from schoolpeers.release.paths import RECORD


def notice_lost_holds(dataset: Dataset, last_site: Path) -> Iterator[str]:
    """Raises a `UserError` if lists would go out. Otherwise a note is enough: nothing leaks, and
    withdrawing the lists must never be stopped."""
    held, last = _held_back(dataset.config.name, last_site), read_last_sign_off(dataset.folder)
    if held <= last.holds_made:
        return
    lost = (
        f"The site in {last_site} held back {count(held, 'school')}, and this folder's {FILE} is"
        f" missing or does not know of every one. {RESTORE}"
    )
    if last.checkpoint and last.checkpoint.released:
        raise UserError(
            f"{lost} Nothing was published. If those holds are over, delete {last_site} and build"
            " again."
        )
    yield lost


def _held_back(name: str, site: Path) -> int:
    """On the list that had most. None if the site is of another place, or has no record."""
    try:
        record = json.loads((site / RECORD).read_bytes())
        lists = record["sign_off"]["lists"].values() if record["name"] == name else []
        return max(int(signed["held_back"]) for signed in lists)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return 0
