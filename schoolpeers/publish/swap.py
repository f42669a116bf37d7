"""Replace an output folder whole, or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from filelock import FileLock, Timeout

from schoolpeers.errors import UserError
from schoolpeers.release.manifest import PUBLIC, kind_of

PUBLIC_FOLDER = "site"
PLACEHOLDER = ".gitkeep"
# Left by a file browser in any folder that it has shown.
LITTER = {".DS_Store", "Thumbs.db"}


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
            new.mkdir()
            if draft:
                (new / ".gitignore").write_bytes(b"*\n")
            yield new
            # A build takes long enough for someone to have saved something here.
            _check_contents(out, draft)
            if (out / PLACEHOLDER).exists():
                (new / PLACEHOLDER).touch()
            if out.exists():
                _put_aside(out, old)
            new.rename(out)
        finally:
            _tidy(out, new, old)


def _put_aside(out: Path, old: Path) -> None:
    try:
        out.rename(old)
    except PermissionError as error:
        raise UserError(
            f"{out} cannot be replaced: {error.strerror}. Close any file that is open from it, and"
            " build again."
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
    held = {file.name for file in out.iterdir()} if out.exists() else set()
    kind = kind_of(out)
    if held - {PLACEHOLDER} - LITTER and kind is None:
        raise UserError(f"{out} holds files that a build did not make. Choose another --out.")
    if precious := sorted(held & {".git", "dataset.toml"}):
        raise UserError(f"A build replaces all of {out}. Move {precious[0]} out of it first.")
    if draft and kind == PUBLIC:
        raise UserError(f"{out} holds a public site, which a preview never replaces.")
