"""Reading and writing checkpoint.toml, so that no hold is lost on the way."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

import tomlkit
from filelock import FileLock

from schoolpeers.errors import UserError
from schoolpeers.folder.sheets import read_text
from schoolpeers.folder.toml_files import read_settings
from schoolpeers.release.checkpoint import Checkpoint
from schoolpeers.release.holds import Hold, earlier_marks

FILE = "checkpoint.toml"
HEADING = """\
# Written by `schoolpeers sign-off`. To change a decision, sign again. Do not edit or delete this
# file: it is the only record of the schools that are held back, which appear here as codes.
# After a merge conflict, leave the marks in and sign again. That keeps the holds of both sides.

"""
RESTORE = (
    "This file is the only record of the schools that are held back, so restore it from version"
    " control or a backup. If there is no copy, set it aside, and name every school that was held"
    " with --hold when you sign again."
)
# Git's conflict marks. Some of its settings show the common ancestor too, after |||||||.
CONFLICT = re.compile(
    r"^<{7}.*?\n(?P<ours>.*?)(?:^\|{7}.*?)?^={7}\n(?P<theirs>.*?)^>{7}[^\n]*\n?", re.M | re.S
)


@dataclass(frozen=True)
class LastSignOff:
    """What a data folder's checkpoint.toml says."""

    checkpoint: Checkpoint | None = None
    """None if nothing was signed, or if the file is a merge."""
    holds: list[Hold] = field(default_factory=list)
    is_merge: bool = False
    """The file mixes two sign-offs. The holds of both stand, and nothing else does."""
    hold_marks: set[str] = field(default_factory=set)

    def stop_if_merge(self) -> None:
        if self.is_merge:
            raise UserError(
                f"{FILE} is a merge of two sign-offs that conflict. Leave the file as it is:"
                " choosing one side would release the schools that the other held back. Build with"
                " --draft, and sign again with the command in the checkpoint packet. That keeps"
                " the holds of both."
            )


def read_last_sign_off(folder: Path) -> LastSignOff:
    path = folder / FILE
    if not (path.exists() or path.is_symlink()):
        return LastSignOff()
    text = "\n".join(read_text(path).splitlines())
    if CONFLICT.search(text):
        sides, is_merge = [_one_side(text, side) for side in ("ours", "theirs")], True
    else:
        sides = [read_settings(path, Checkpoint, RESTORE)]
        # Git merges without a conflict when one sign-off holds a school and another adds a list.
        is_merge = any(map(sides[0].is_held, sides[0].released))
    holds = list(dict.fromkeys(hold for side in sides for hold in side.holds))
    marks = {mark for side in sides for mark in side.hold_marks or earlier_marks(len(side.holds))}
    return LastSignOff(None if is_merge else sides[0], holds, is_merge, marks)


def signing_lock(folder: Path) -> FileLock:
    """Held from reading the last sign-off to writing the next, which must keep its holds."""
    return FileLock(folder / f".{FILE}.lock")


def write_checkpoint(checkpoint: Checkpoint, folder: Path) -> Path:
    """A write that fails leaves the last sign-off as it was."""
    path, unfinished = folder / FILE, folder / f".{FILE}.new"
    try:
        text = HEADING + tomlkit.dumps(checkpoint.model_dump())
        unfinished.write_text(text, encoding="utf-8", newline="\n")
        return unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _one_side(text: str, side: str) -> Checkpoint:
    # The lists come last, and are left out because a merge may have jumbled them.
    decisions = CONFLICT.sub(rf"\g<{side}>", text).partition("\n[lists")[0]
    try:
        return Checkpoint.model_validate(tomllib.loads(decisions))
    except ValueError as error:
        raise UserError(f"{FILE} has conflict marks, and is damaged too. {RESTORE}") from error
