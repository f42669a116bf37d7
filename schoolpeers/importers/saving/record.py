"""What the last import wrote, kept so that the next can tell a newsroom's work from its own."""

import hashlib
from pathlib import Path
from typing import Any, Literal

import tomlkit

from analysis.settings_base import Settings
from schoolpeers.folder.toml_files import read_settings

IMPORTED = "imported"
"""This folder holds the record, and a copy of each table as the publisher's files gave it."""
RECORD = f"{IMPORTED}/record.toml"
HEADING = "# Written by the import, which uses it to keep your edits. Leave it as it is.\n"


class Record(Settings, extra="ignore"):
    """The default is that of a folder with no import behind it."""

    format: Literal[1] = 1
    city: str = ""
    district: str = ""
    notes: list[str] = []
    """The text of each note that has been added once. One that is deleted stays deleted."""
    years: dict[str, Any] = {}
    """The `[years]` that the import chose."""
    checksums: dict[str, str] = {}

    def content(self) -> bytes:
        return (HEADING + tomlkit.dumps(self.model_dump())).encode()


def read_record(folder: Path) -> Record:
    return read_settings(folder / RECORD, Record) if (folder / RECORD).exists() else Record()


def checksum(content: bytes | None) -> str:
    """It ignores line endings, which git may change. That of no file is empty."""
    return "" if content is None else hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
