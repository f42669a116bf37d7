"""Replace an output folder whole, or not at all."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from filelock import FileLock, Timeout

from schoolpeers.errors import UserError
from schoolpeers.release.archive import ZIP
from schoolpeers.release.manifest import (
    MARKER,
    PLACEHOLDER,
    PREVIEW,
    PUBLIC,
    checksum,
    checksums,
    files_in,
    kind_of,
)

PUBLIC_FOLDER = "site"
IGNORE_ALL = b"*\n"
LITTER = re.compile(
    r"\.DS_Store|\._.*|\.localized|Icon\r|(eh)?thumbs\.db|desktop\.ini|\.directory"
    r"|.*:Zone\.Identifier|~\$.*|\.~lock\..*#",
    re.IGNORECASE,
)
"""What a file browser or a spreadsheet leaves beside the files that it has shown."""
SHOWN = 10


@contextmanager
def swapped_in(out: Path, draft: bool, data: Path) -> Iterator[Path]:
    """Yields an empty folder, which becomes `out` if the block ends well."""
    out = out.resolve()
    _check_place(out, draft, data.resolve())
    new, old, lock = (out.with_name(f".{out.name}.{state}") for state in ("new", "old", "lock"))
    out.parent.mkdir(parents=True, exist_ok=True)
    with _locked(lock):
        _tidy(out, new, old)
        _check_contents(out, draft)
        try:
            if out.exists():
                # A folder that cannot be moved is found out now, and not after the work.
                _put_aside(out, old)
                old.rename(out)
            new.mkdir()
            if draft:
                (new / ".gitignore").write_bytes(IGNORE_ALL)
            yield new
            # A build takes long enough for someone to have saved something here.
            _check_contents(out, draft)
            if (out / PLACEHOLDER).exists():
                shutil.copyfile(out / PLACEHOLDER, new / PLACEHOLDER)
            if out.exists():
                _put_aside(out, old)
            new.rename(out)
        finally:
            _tidy(out, new, old)


def _put_aside(out: Path, old: Path) -> None:
    try:
        out.rename(old)
    except OSError as error:
        raise UserError(
            f"{out} cannot be replaced: {error.strerror}. Close any file that is open from it or,"
            " if it is a mount point, build into a folder inside it."
        ) from error


def _tidy(out: Path, new: Path, old: Path) -> None:
    """Undo or finish a swap, wherever it stopped.

    `old` is always a whole site, fit to be put back: it is renamed before it is deleted.
    """
    if old.exists() and not out.exists():
        old.rename(out)
    shutil.rmtree(new, ignore_errors=True)
    if old.exists():
        shutil.rmtree(old.rename(new), ignore_errors=True)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        click.echo("Waiting for another build of the same folder")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _check_place(out: Path, draft: bool, data: Path) -> None:
    for folder, name in ((data, "the data folder"), (Path.cwd().resolve(), "the current folder")):
        if folder.is_relative_to(out):
            raise UserError(f"Building into {out} would replace {name}. Choose another --out.")
    if os.path.ismount(out):
        raise UserError(
            f"{out} is a mount point, which a build cannot replace. Build into a folder inside it:"
            f" --out {out / ('preview' if draft else PUBLIC_FOLDER)}"
        )
    if any(out.is_relative_to(data / own) for own in ("templates", "content")):
        raise UserError(f"{out} is among the files that a build reads. Choose another --out.")
    is_for_the_public = (
        out.name.casefold() == PUBLIC_FOLDER
        or out.is_relative_to(Path(PUBLIC_FOLDER).resolve())
        or any(kind_of(parent) == PUBLIC for parent in out.parents)
    )
    if draft and is_for_the_public:
        raise UserError(
            f"A preview cannot go into {out}, which is for the public. Leave out --out."
        )


def _check_contents(out: Path, draft: bool) -> None:
    kind = kind_of(out)
    if draft and kind == PUBLIC:
        raise UserError(f"{out} holds a public site, which a preview never replaces.")
    if (out / ".git").exists():
        raise UserError(f"A build replaces all of {out}. Move .git out of it first.")
    added, edited = _users_files(out)
    if kind is None and (added or (out / MARKER).exists()):
        raise UserError(
            f"{out} holds files that a build did not make. Choose another --out.{_listed(added)}"
        )
    faults = []
    if added:
        faults.append(
            "Move out these files, which no build made. One that is to be published belongs in the"
            " data folder's templates/assets/, and a domain (CNAME) in the host's settings."
            + _listed(added)
        )
    if edited:
        faults.append(
            "Move out or delete these files, which have been edited since the build. Changes to"
            " the words belong in the data folder's content/, and to the look in its templates/."
            + _listed(edited)
        )
    if faults:
        raise UserError("\n".join([f"A build replaces all of {out}, so it has stopped.", *faults]))


def _users_files(out: Path) -> tuple[list[str], list[str]]:
    """The files that were added since the last build, and those that were edited."""
    made, files = checksums(out), files_in(out)
    if kind_of(out) == PREVIEW:
        made.setdefault(".gitignore", checksum(IGNORE_ALL))
        files.pop(ZIP, None)
    added, edited = [], []
    for path, file in files.items():
        if path in made and file.is_file() and not file.is_symlink():
            if not _is_as_built(file.read_bytes(), made[path]):
                edited.append(path)
        elif not LITTER.fullmatch(file.name):
            added.append(path)
    return added, edited


def _is_as_built(body: bytes, built: str) -> bool:
    """Line endings aside, which git changes in a site that is committed."""
    return checksum(body) == built or any(
        checksum(re.sub(rb"\r?\n", ending, body)) == built for ending in (b"\n", b"\r\n")
    )


def _listed(paths: list[str]) -> str:
    more = [f"and {len(paths) - SHOWN:,} more"] if paths[SHOWN:] else []
    return "".join(f"\n    {path}" for path in paths[:SHOWN] + more)
