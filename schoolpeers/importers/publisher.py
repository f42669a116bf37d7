"""The shape that every publisher has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module, resources
from typing import Any

import pandas as pd

from schoolpeers.importers.editions import Parts
from schoolpeers.importers.extract import Extract
from schoolpeers.importers.report import Report


@dataclass(frozen=True)
class FileKind:
    """One kind of published table, known by its columns.

    Each column has our name for it and a pattern for the publisher's, spelt as `header_key` spells
    it: `% Poverty` is `pct_poverty`. Of several patterns, separated by spaces, the first wins.
    """

    title: str
    columns: Mapping[str, str]
    read: Callable[[Extract], Mapping[str, pd.DataFrame]]
    """Gives rows for one or more named parts, under the row numbers of the file."""
    optional: Mapping[str, str] = field(default_factory=dict)
    alone: bool = False
    """Whether the rest of a workbook can go unread once this sheet is found."""
    idle_sheets: str = ""
    """A pattern for the names of later sheets that are not worth opening."""
    sieve: tuple[bytes, bytes] | None = None
    """For a huge CSV file: a word in its header, and a pattern for the rows that are needed."""


@dataclass(frozen=True)
class Imported:
    """A data folder's tables, as the text that will be in their cells."""

    name: str
    tables: dict[str, pd.DataFrame]
    boundaries: dict[str, Any] | None = None
    district: str = ""
    validated: tuple[str, ...] = ()
    """The years whose official comparison figures have been checked against another source."""


@dataclass(frozen=True)
class Publisher:
    kinds: tuple[FileKind, ...]
    assemble: Callable[[Parts, Report], Imported]
    id_column: str = ""
    """Our name for the school's id. A table that lacks it and names no school is about areas."""


def load(city: str) -> Publisher:
    publisher: Publisher = import_module(f"{__package__}.{city}").PUBLISHER
    return publisher


def packaged(city: str, name: str) -> str:
    """A publisher's `dataset.toml` (labels, sources and notes) or `addresses.toml`."""
    return (resources.files(__package__) / city / name).read_text(encoding="utf-8")
