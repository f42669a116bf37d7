"""Noticing a lost checkpoint.toml, from what the last public site says of its sign-off."""

import json
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.folder.dataset import Dataset
from schoolpeers.formats import count
from schoolpeers.release.checkpoint_file import FILE, RESTORE, read_last_sign_off
from schoolpeers.release.paths import RECORD


def count_lost_holds(dataset: Dataset, last_site: Path) -> int:
    """The last site's holds, if checkpoint.toml does not know of them all; otherwise 0.

    Raises a `UserError` if lists would go out. Withdrawing them must never be stopped, so a site
    without lists is built, and its record keeps this number for the next build.
    """
    held, last = _holds(dataset.config.name, last_site), read_last_sign_off(dataset.folder)
    if held <= last.holds_made:
        return 0
    if last.checkpoint and last.checkpoint.released:
        raise UserError(
            f"{describe_lost_holds(held, last_site)} Nothing was published. If those holds are"
            f" over, delete {last_site} and build again."
        )
    return held


def describe_lost_holds(held: int, last_site: Path) -> str:
    return (
        f"The site in {last_site} held back {count(held, 'school')}, and this folder's {FILE} is"
        f" missing or does not know of every one. {RESTORE}"
    )


def _holds(name: str, site: Path) -> int:
    """0 if the site is of another place, or has no record."""
    try:
        record = json.loads((site / RECORD).read_bytes())
        if record["name"] != name:
            return 0
        # The first release's record counts them only list by list.
        lists = record["sign_off"]["lists"].values() if record["sign_off"] else []
        return max([int(record.get("holds", 0)), *(int(signed["held_back"]) for signed in lists)])
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return 0
