"""The file by which a build knows its own folder: what kind it is, and a checksum of each file."""

import hashlib
import os
from pathlib import Path

MARKER = ".schoolpeers"
PLACEHOLDER = ".gitkeep"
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


def files_in(folder: Path) -> dict[str, Path]:
    """Every file and symbolic link at any depth, by its path as a manifest writes it."""
    found: dict[str, Path] = {}
    for parent, folders, names in os.walk(folder):
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        linked = [name for name in folders if Path(parent, name).is_symlink()]
        found |= {prefix + name: Path(parent, name) for name in (*names, *linked)}
    return {path: found[path] for path in sorted(found.keys() - {MARKER, PLACEHOLDER})}


def _lines(folder: Path) -> list[str]:
    marker = folder / MARKER
    return marker.read_text("utf-8", "replace").splitlines() if marker.is_file() else []
