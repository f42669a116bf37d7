"""The publisher's files, kept in a data folder as they came, with their checksums."""

from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import pooch
import tomlkit
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from analysis.settings_base import Settings
from schoolpeers.errors import UserError
from schoolpeers.folder.toml_files import read_settings
from schoolpeers.formats import count
from schoolpeers.importers.fetching.addresses import Address
from schoolpeers.importers.fetching.download import DownloadError, check_content, download

RAW = "raw"
CHECKSUMS = "checksums.toml"
SUPERSEDED = "superseded"
FRESH_FOR = timedelta(days=30)
"""Publishers add years and corrections without changing a file's address."""


class Copy(Settings):
    url: str
    sha256: str
    downloaded: date


class Checksums(Settings):
    format: Literal[1] = 1
    files: dict[str, Copy] = {}


def fetch_all(
    addresses: dict[str, Address],
    raw: Path,
    overrides: Path,
    *,
    refresh: bool,
    say: Callable[[str], None],
) -> None:
    """Bring `raw` up to date. Every file is tried before any failure is reported."""
    raw.mkdir(parents=True, exist_ok=True)
    if not (raw / ".gitignore").exists():  # GitHub refuses a file of over 100 MB
        (raw / ".gitignore").write_bytes(f"*\n!.gitignore\n!{CHECKSUMS}\n".encode())
    listed = raw / CHECKSUMS
    copies = dict(read_settings(listed, Checksums).files) if listed.exists() else {}
    failures = []
    for name, address in addresses.items():
        path, copy = raw / name, copies.get(name)
        if copy and not refresh and _is_fresh(path, copy, address):
            say(f"{name}: already here, from {copy.downloaded}")
            continue
        try:
            copies[name] = _renew(path, address.url)
        except DownloadError as error:
            if _can_stand_in(path, copy, address):
                say(f"{name}: {error}. Using the copy that is here, which may be out of date.")
            else:
                page = f"\n  Publisher's page: {address.page}" if address.page else ""
                failures.append(f"- {name}: {error}.\n  Tried: {address.url}{page}")
        else:
            listed.write_bytes(tomlkit.dumps(Checksums(files=copies).model_dump()).encode())
            say(f"{name}: downloaded")
    if failures:
        raise UserError(_advice(failures, raw, overrides))


def _is_fresh(path: Path, copy: Copy, address: Address) -> bool:
    recent = date.today() - copy.downloaded <= FRESH_FOR
    return recent and copy.url == address.url and _is_intact(path, copy)


def _is_intact(path: Path, copy: Copy) -> bool:
    return path.is_file() and pooch.file_hash(str(path)) == copy.sha256


def _can_stand_in(path: Path, copy: Copy | None, address: Address) -> bool:
    """An older download from the same address will do, and so will a file put here by hand."""
    if not path.is_file() or (copy and copy.url != address.url and _is_intact(path, copy)):
        return False
    try:
        check_content(path)
    except DownloadError:
        return False
    return True


def _renew(path: Path, url: str) -> Copy:
    """Download the file. An earlier version that differs is set aside, never overwritten."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    console = Console(stderr=True)
    with (
        TemporaryDirectory(dir=path.parent, prefix=".") as scratch,
        Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        new = Path(scratch) / path.name
        download(url, new, bar)
        sha256 = pooch.file_hash(str(new))
        if path.exists() and (old := pooch.file_hash(str(path))) != sha256:
            aside = path.parent / SUPERSEDED / old[:8]
            aside.mkdir(parents=True, exist_ok=True)
            path.replace(aside / path.name)
        new.replace(path)
    return Copy(url=url, sha256=sha256, downloaded=date.today())


def _advice(failures: list[str], raw: Path, overrides: Path) -> str:
    return "\n".join(
        [
            f"{count(len(failures), 'file')} could not be downloaded, so nothing was imported:",
            *failures,
            "Find each on the publisher's page. Then do one of these, and run the command again:",
            f"- save it in {raw}, under the name above;",
            f'- or give its new address in {overrides}, as [files."NAME"] and then url = "https://...";',
            '- or, to do without it, write url = "" there.',
        ]
    )
