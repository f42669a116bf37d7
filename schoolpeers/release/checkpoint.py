"""checkpoint.toml: what the editors decided, and the lists as they released them."""

import datetime
import hashlib
from pathlib import Path
from typing import Literal, get_args

import tomlkit

from analysis.settings_base import Settings
from schoolpeers.folder.toml_files import read_settings

FILE = "checkpoint.toml"
HEADING = """\
# Written by `schoolpeers sign-off`. To change a decision, sign again rather than edit this file.
# A public build stops if its lists are not the ones below. Schools that were held back appear only
# as codes, by which a later build tells them from schools that are new to a list.

"""

ListName = Literal["status", "trend", "recovery", "coherence"]
LISTS: tuple[ListName, ...] = get_args(ListName)

Entry = dict[str, bool | int | float | str]
"""A school's side on a list, and its figures as they are printed."""


class SignedList(Settings):
    held_back: tuple[str, ...] = ()
    """The codes of this list's schools that were held back."""
    schools: dict[str, Entry] = {}


class Checkpoint(Settings):
    format: Literal[1]
    signed_by: tuple[str, ...]
    signed_on: datetime.date
    race: Literal["with", "without"]
    fingerprint: str
    on_hold: tuple[str, ...] = ()
    """The codes of all the schools being held back, whether or not a released list has them."""
    lists: dict[ListName, SignedList] = {}

    @property
    def uses_race(self) -> bool:
        return self.race == "with"

    def holds(self, school_id: str) -> bool:
        return hold_code(self.fingerprint, school_id) in self.on_hold


def hold_code(fingerprint: str, school_id: str) -> str:
    return hashlib.sha256(f"{fingerprint} {school_id}".encode()).hexdigest()[:12]


def read_checkpoint(folder: Path) -> Checkpoint | None:
    path = folder / FILE
    mend = "Restore it from version control, or delete it and sign off again."
    return read_settings(path, Checkpoint, mend) if path.exists() else None


def write_checkpoint(checkpoint: Checkpoint, folder: Path) -> Path:
    """A write that fails leaves the last sign-off as it was."""
    path, unfinished = folder / FILE, folder / f".{FILE}.new"
    try:
        text = HEADING + tomlkit.dumps(checkpoint.model_dump())
        unfinished.write_text(text, encoding="utf-8", newline="\n")
        return unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
