"""What an import is run on: anything that can turn a folder of files into tables."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from schoolpeers.importers.report import Report

HERE = Path(__file__).parent
Progress = Callable[[str], None]


@dataclass(frozen=True)
class Cut:
    """A year of one of the data folder's tables, whose file seems to end too soon."""

    table: str
    year: str
    fault: str


@dataclass(frozen=True)
class Imported:
    """A data folder's tables, as the text that will be in their cells."""

    name: str
    tables: dict[str, pd.DataFrame]
    boundaries: dict[str, Any] | None = None
    district: str = ""
    validated: tuple[str, ...] = ()
    """The years whose official comparison figures have been checked against another source."""
    cuts: tuple[Cut, ...] = ()


@dataclass(frozen=True)
class Source:
    name: str
    """A data folder remembers it, and refuses an import from any other source."""
    settings: str
    """The dataset.toml to start from: labels, sources, notes and the like."""
    read: Callable[[Path, str, Report, Progress], Imported]
    """Takes the folder of files and the district that is wanted, or ""."""
    has_districts: bool = False


def packaged(publisher: str, name: str) -> str:
    """A publisher's `dataset.toml` or `addresses.toml`."""
    return (HERE / publisher / name).read_text(encoding="utf-8")
