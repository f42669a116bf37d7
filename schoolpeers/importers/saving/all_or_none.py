"""Put an import's files in place: all of them or none, even if it is killed."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.folder.files import UNFINISHED_IMPORT
from schoolpeers.importers.saving.record import IMPORTED, checksum

BACKUPS = f"{IMPORTED}/replaced-"
Changes = dict[str, bytes | None]
"""What each file is to hold, by its path in the folder. None removes it."""


def apply(folder: Path, changes: Changes) -> None:
    """Set aside the old files and a list of the changes, by which `undo` can go back."""
    journal = folder / UNFINISHED_IMPORT
    old, new = journal.with_name("old"), journal.with_name("new")
    changes = {name: body for name, body in changes.items() if body != _content(folder / name)}
    made = {parent for name in changes for parent in (folder / name).parents if not parent.exists()}
    try:
        write(old, {name: _content(folder / name) for name in changes})
        listed = json.dumps({name: checksum(body) for name, body in changes.items()})
        write(new, changes | {journal.name: listed.encode()})
        (new / journal.name).replace(journal)
        for name in changes:
            _move(new / name, folder / name)
    except OSError as error:
        raise UserError(
            f"{error.filename2 or error.filename or folder} cannot be written: {error.strerror}."
            " If it is open in a spreadsheet, close it. Nothing was changed."
        ) from error
    finally:
        undo(folder)
        for empty in sorted(made, reverse=True):
            with suppress(OSError):
                empty.rmdir()


def undo(folder: Path) -> None:
    """Take back an import that did not finish. A file that was edited since then is left."""
    journal = folder / UNFINISHED_IMPORT
    unmoved = any(path.is_file() for path in journal.with_name("new").rglob("*"))
    if journal.exists() and unmoved:
        old, changes = journal.with_name("old"), json.loads(journal.read_bytes())
        placed = [name for name in changes if _content(folder / name) != _content(old / name)]
        unedited = [name for name in placed if checksum(_content(folder / name)) == changes[name]]
        for name in reversed(unedited):
            # A backup may be the only copy of a file that cannot be put back.
            if unedited == placed or not name.startswith(BACKUPS):
                _move(old / name, folder / name)
    if journal.exists():
        journal.unlink()
    shutil.rmtree(journal.parent, ignore_errors=True)


def write(folder: Path, changes: Changes) -> None:
    for name, body in changes.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if body is not None:
            (folder / name).write_bytes(body)


def _move(source: Path, target: Path) -> None:
    """With no source, the target is removed."""
    if source.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        source.replace(target)
    else:
        target.unlink(missing_ok=True)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
