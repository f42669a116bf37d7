"""What the last import wrote, kept so that the next can tell a newsroom's work from its own."""

import hashlib
from pathlib import Path
from typing import Any, Literal

import tomlkit

from analysis.settings_base import Settings
from schoolpeers.folder.toml_files import read_settings

FOLDER = "imported"
RECORD = f"{FOLDER}/record.toml"
SCHOOLS_AS_IMPORTED = f"{FOLDER}/schools.csv"
HEADING = "# Written by the import, which uses it to keep your edits. Leave it as it is.\n"


class Record(Settings):
    format: Literal[1] = 1
    city: str
    district: str = ""
    notes: list[str] = []
    """The text of each note that has been added once. One that is deleted stays deleted."""
    years: dict[str, Any] = {}
    """The `[years]` that the import chose."""
    coverage: dict[str, list[str]] = {}
    """The years in each table."""
    contents: dict[str, list[str]] = {}
    """The columns of each table that hold anything, and the sources of its rates."""
    checksums: dict[str, str] = {}

    def text(self) -> str:
        return HEADING + tomlkit.dumps(self.model_dump())


def read_record(folder: Path) -> Record | None:
    return read_settings(folder / RECORD, Record) if (folder / RECORD).exists() else None


def checksum(content: bytes) -> str:
    """Blind to line endings, which git may change."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
