"""A sheet under its own headers, and what has been guessed about it so far."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from schoolpeers.folder.sheets import Sheet, place_of
from schoolpeers.importers.drafting import lexicon
from schoolpeers.importers.publisher_files import rows_under, title_of
from schoolpeers.importers.recipes.finding import header_at
from schoolpeers.importers.report import Report

_ABOUT_SCHOOLS = r"sch\w*|district|dist|building|campus|inst\w*|org\w*|name|code|id|year|system"


@dataclass(frozen=True)
class Guess:
    value: Any
    why: str = ""


def question(text: str) -> Guess:
    return Guess(f"? {text}")


@dataclass
class Sample:
    path: Path
    sheet: str
    title: str
    """Whatever stands above the header."""
    rows: pd.DataFrame
    """Only the schools' rows, once those have been told from the totals."""
    table: dict[str, Guess] = field(default_factory=dict)
    """The keys of the sheet's table in the recipe."""
    columns: dict[str, str] = field(default_factory=dict)
    """The header of each column of text that has been recognised, by its key."""
    groups: dict[str, list[str]] = field(default_factory=dict)
    """The publisher's names for each group."""
    unknown_groups: set[str] = field(default_factory=set)

    @property
    def place(self) -> str:
        return place_of(self.path, self.sheet)

    @property
    def names(self) -> list[str]:
        return [self.sheet, self.path.stem, self.title]

    @property
    def has_absence(self) -> bool:
        return bool(self.table.keys() & {"chronically_absent", "pct_chronically_absent"})

    def free_headers(self) -> list[str]:
        return [header for header in self.rows.columns if header not in self.columns.values()]

    def values(self, header: str) -> list[str]:
        """A column's distinct values, without the blank."""
        return [value for value in self.rows[header].unique() if value]

    def add_group(self, group: str, name: str) -> None:
        if name not in self.groups.setdefault(group, []):
            self.groups[group].append(name)


def load(sheet: Sheet) -> Sample | None:
    """None for a sheet of notes, or anything else without a header about schools."""
    top = sheet.top
    found = [at for at, row in enumerate(top) if _is_header(row)]
    if not found:
        return None
    end, depth = found[0] + 1, 1
    if _is_lower_half(top[end : end + 1], top[end - 1]):
        end, depth = end + 1, 2
    elif end > 1 and _repeats(top[end - 1]) and any(top[end - 2]):
        depth = 2
    header = header_at(top[:end], depth)
    rows = rows_under(sheet, end - 1, Report())  # the trial import reports any broken rows
    rows = rows.set_axis(header[: rows.shape[1]], axis="columns")
    rows = rows.loc[:, (rows.columns != "") & ~rows.columns.duplicated()]
    sample = Sample(sheet.path, sheet.name, title_of(top[: end - depth]), rows)
    if depth == 2:
        sample.table["header_rows"] = Guess(2, "The header's lower row repeats itself.")
    return sample if len(rows) else None


def _is_header(row: list[str]) -> bool:
    short = [cell for cell in row if cell and len(cell) < 60 and not cell.endswith(":")]
    return len(short) >= 3 and any(lexicon.has(cell, _ABOUT_SCHOOLS) for cell in short)


def _repeats(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(set(filled)) < 0.8 * len(filled)


def _is_lower_half(below: list[list[str]], upper: list[str]) -> bool:
    """Whether the next row is words, under upper cells that each span several of them."""
    if not below or below[0][0] or any(cell[:1].isdigit() for cell in below[0]):
        return False
    return any(lower and not above for above, lower in zip(upper, below[0], strict=False))
