"""A kind of New York file, and one sheet of it, with its cells rewritten as a folder has them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from analysis.tables import Mark
from schoolpeers.errors import UserError
from schoolpeers.folder import cells
from schoolpeers.folder.sheets import place_of
from schoolpeers.importers.numbers import SUPPRESSED, written
from schoolpeers.importers.report import Report
from schoolpeers.importers.years import year_in

_SIGNS: dict[str, str] = {Mark.ABOVE: ">", Mark.BELOW: "<"}


@dataclass(frozen=True)
class Extract:
    path: Path
    sheet: str
    title: str
    """Whatever stands above the header."""
    rows: pd.DataFrame
    """Under our names for the columns. An optional column that the file lacks is blank."""
    headers: dict[str, str]
    """The publisher's name for each column that is there."""
    report: Report

    @property
    def place(self) -> str:
        return place_of(self.path, self.sheet)

    def __getitem__(self, column: str) -> pd.Series:
        return self.rows[column]

    def where(self, keep: pd.Series) -> "Extract":
        return replace(self, rows=self.rows[keep.astype(bool)])

    def plain(self, column: str) -> pd.Series:
        return cells.each_distinct(self[column], lambda text: cells.plain(text).rstrip("."))

    def refuse(self, column: str, bad: pd.Series, complaint: str) -> None:
        named = self[column][bad.astype(bool)].rename(f'"{self.headers.get(column, column)}"')
        self.report.problems.add_cells(self.place, named, complaint)

    def years(self, column: str, lone: cells.Lone = None) -> pd.Series:
        # Open Data's export may format a year as any other number: 2,024.
        years = cells.each_distinct(
            self[column], lambda text: cells.year(re.sub(r"(?<=^2),|\.0$", "", text), lone)
        )
        self.refuse(column, years == "", "is not a school year. Write both ends, as in 2024-25.")
        return years

    def counts(self, column: str) -> pd.Series:
        parsed = cells.counts(self[column])
        bad = (parsed["mark"] == cells.UNREADABLE) | (parsed["value"] < 0)
        self.refuse(column, bad, "is not a count of students.")
        # The folder takes no bound on a count, and a publisher gives one only to hide it.
        return _written(parsed).mask(parsed["mark"].isin([Mark.ABOVE, Mark.BELOW]), SUPPRESSED)

    def percents(self, column: str, *, fractions: bool = False) -> pd.Series:
        parsed = cells.numbers(self[column], fractions=fractions)
        self.refuse(column, parsed["mark"] == cells.UNREADABLE, "is not a number.")
        outside = (parsed["value"] < 0) | (parsed["value"].round(2) > 100)
        top = 1 if fractions else 100
        self.refuse(column, outside, f"is not between 0 and {top}, as the rest of the column is.")
        return _written(parsed)

    def in_fractions(self, *columns: str) -> bool:
        """Whether the columns run 0 to 1. Judged together, so that a lone 1.0 is 100%."""
        parsed = cells.numbers(pd.concat([self[column] for column in columns], ignore_index=True))
        unsigned = parsed["value"][~parsed["percent"] & (parsed["value"] > 0)]
        return bool(unsigned.median() <= 1)

    def named_year(self, lone: cells.Lone) -> str:
        """For a table with no year column: the one year in its name or title, or else ""."""
        found = (year_in(text, lone, short=False) for text in (self.path.name, self.title))
        return next(filter(None, found), "")

    def no_year(self) -> UserError:
        return UserError(
            f"{self.path.name} has no year column, and its name does not give one school year."
            " Put that year, and no other, in its name, as in 2024-25."
        )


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
    skip_later: str = ""
    """A pattern for the names of a workbook's later sheets that are not worth opening."""
    sieve: tuple[bytes, bytes] | None = None
    """For a huge CSV file: a word in its header, and a pattern for the rows that are needed."""


def _written(parsed: pd.DataFrame) -> pd.Series:
    text = cells.each_distinct(parsed["mark"], lambda mark: _SIGNS.get(mark, "")) + written(
        parsed["value"]
    )
    return text.mask(parsed["mark"] == Mark.SUPPRESSED, SUPPRESSED)
