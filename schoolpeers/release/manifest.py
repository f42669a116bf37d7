"""The file by which a build knows its own folder: what kind it is, and a checksum of each file."""

import hashlib
from pathlib import Path

MARKER = ".schoolpeers"
PUBLIC, PREVIEW = "public", "preview"

Checksums = dict[str, str]
"""By path."""


def checksum(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()


def write_manifest(folder: Path, kind: str, written: Checksums) -> None:
    lines = [kind, *(f"{written[path]}  {path}" for path in sorted(written))]
    (folder / MARKER).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def kind_of(folder: Path) -> str | None:
    """PUBLIC or PREVIEW; None for a folder that no build made."""
    first = next(iter(_lines(folder)), None)
    return first if first in (PUBLIC, PREVIEW) else None


def checksums(folder: Path) -> Checksums:
    return {path: sha for sha, _, path in (line.partition("  ") for line in _lines(folder)[1:])}


def _lines(folder: Path) -> list[str]:
    marker = folder / MARKER
    return marker.read_text("utf-8", "replace").splitlines() if marker.is_file() else []
