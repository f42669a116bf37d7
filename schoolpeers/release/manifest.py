"""The file by which a build knows its own folder: what kind it is, and a checksum of each file."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

MARKER = ".schoolpeers"
PUBLIC, PREVIEW = "public", "preview"


def checksum(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def write_manifest(folder: Path, kind: str, paths: Iterable[str]) -> None:
    lines = [kind, *(f"{checksum(folder / path)}  {path}" for path in sorted(paths))]
    (folder / MARKER).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def kind_of(folder: Path) -> str | None:
    """PUBLIC or PREVIEW; None for a folder that no build made."""
    first = next(iter(_lines(folder)), None)
    return first if first in (PUBLIC, PREVIEW) else None


def checksums(folder: Path) -> dict[str, str]:
    return {path: sha for sha, _, path in (line.partition("  ") for line in _lines(folder)[1:])}


def _lines(folder: Path) -> list[str]:
    marker = folder / MARKER
    return marker.read_text("utf-8", "replace").splitlines() if marker.is_file() else []
