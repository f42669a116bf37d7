"""One sheet of a publisher's file, and its cells rewritten the way a data folder has them.

A number stays text throughout, so that `>95`, `<0.8`, `s` and a blank keep their meanings.
"""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from math import floor
from typing import Literal

import pandas as pd

from analysis.tables import Mark
from schoolpeers.errors import UserError
from schoolpeers.folder import cells
from schoolpeers.importers.report import Report

SUPPRESSED = "s"
_SIGNS: dict[str, str] = {Mark.PUBLISHED: "", Mark.ABOVE: ">", Mark.BELOW: "<"}
_YEAR_SPAN = re.compile(r"(?<!\d)(20\d\d)[-_– ]?((?:20)?\d\d)(?!\d)")
_LONE_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
_DAY = re.compile(r"(?<!\d)(?:20\d\d([-_.])\d\d\1\d\d|\d\d?([-_.])\d\d?\2(?:20\d\d))(?!\d)")


@dataclass(frozen=True)
class Extract:
    file: str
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
        return f'{self.file}, sheet "{self.sheet}"' if self.sheet else self.file

    def __getitem__(self, column: str) -> pd.Series:
        return self.rows[column]

    def where(self, keep: pd.Series) -> "Extract":
        return replace(self, rows=self.rows[keep.astype(bool)])

    def plain(self, column: str) -> pd.Series:
        return cells.each_distinct(self[column], lambda text: cells.plain(text).rstrip("."))

    def refuse(self, column: str, bad: pd.Series, complaint: str) -> None:
        named = self[column][bad.astype(bool)].rename(f'"{self.headers.get(column, column)}"')
        self.report.problems.add_cells(self.place, named, complaint)

    def years(self, column: str, bare: Literal["autumn", "spring"] | None = None) -> pd.Series:
        """`bare` says which end of the school year this publisher means by a lone `2024`."""
        # Open Data's export may format a year as any other number: 2,024.
        years = cells.each_distinct(
            self[column], lambda text: cells.year(re.sub(r"(?<=^2),|\.0$", "", text), bare)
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

    def named_year(self, *, lone: bool = True) -> str:
        """For a table with no year column: the one year in its name or title, or else "".

        With `lone`, a year by itself counts, as the spring.
        """
        # A day is when the file was saved or revised.
        for text in (_DAY.sub(" ", self.file), _DAY.sub(" ", self.title)):
            spans = {cells.year("-".join(ends)) for ends in _YEAR_SPAN.findall(text)} - {""}
            springs = {cells.year(year, "spring") for year in _LONE_YEAR.findall(text) if lone}
            found = spans or springs
            if len(found) == 1:
                return found.pop()
        return ""

    def no_year(self) -> UserError:
        return UserError(
            f"{self.file} has no year column, and its name does not give one school year."
            " Put that year, and no other, in its name, as in 2024-25."
        )


def number(column: pd.Series) -> pd.Series:
    """The exact values of a rewritten column: a bound or a mark is NaN."""
    return pd.to_numeric(column, errors="coerce").astype(float)


def written(values: pd.Series) -> pd.Series:
    """Numbers as text, to two decimals; NaN is a blank."""
    return cells.each_distinct(
        values.round(2).fillna(-1), lambda value: "" if value == -1 else f"{value:.10g}"
    )


def fewer_than(limit: int, students: pd.Series) -> pd.Series:
    """The bound on the share of a group that was hidden for having under `limit` students.

    Read as missing, such a share would be filled with the median of other schools, which is far
    too high for a school that has almost none.
    """

    def bound(total: float) -> str:
        if not total > limit:
            return SUPPRESSED
        tenths = max(round(1000 * limit / total), floor(1000 * (limit - 1) / total) + 1)
        return f"<{Decimal(tenths) / 10}"

    return number(students).map(bound).astype(object)


def _written(parsed: pd.DataFrame) -> pd.Series:
    text = cells.each_distinct(parsed["mark"], lambda mark: _SIGNS.get(mark, "")) + written(
        parsed["value"]
    )
    return text.mask(parsed["mark"] == Mark.SUPPRESSED, SUPPRESSED)
