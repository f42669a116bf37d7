"""Each kind of column: its values, and what to say of a cell that is not of that kind."""

import pandas as pd

from schoolpeers.folder import cells
from schoolpeers.folder.config import Marks
from schoolpeers.folder.layout import MAX_GROUPS, MAX_YEARS, Kind
from schoolpeers.folder.problems import StopAtOnceError
from schoolpeers.folder.table import Table

# More than any has: it catches an id in the wrong column, and 192,000 written for 192.
MOST_IN_A_SCHOOL = 100_000
MOST_IN_AN_AREA = 100_000_000

_NO_TEXT = {"na", "n/a", "#n/a", "null", "nan", "-", "--"}
_MARKS = (
    "a bound such as <5, s for suppressed, or nothing. If it is the publisher's own mark, list it"
    ' in dataset.toml, under [marks], as suppressed = ["..."] or not_reported = ["..."]'
)


def parse_columns(table: Table, marks: Marks, *, dot_thousands: bool) -> None:
    """Fill `table.values` from `table.text`."""
    for name, kind in table.layout.columns.items():
        if kind in (Kind.COUNT, Kind.PERCENT, Kind.DEGREES):
            _numbers(table, name, _with_usual_marks(table.text[name], marks), dot_thousands)
        elif kind is Kind.YEAR:
            _years(table, name)
        elif kind is Kind.GRADE:
            _grades(table, name)
        elif kind is Kind.GROUP:
            _groups(table, name)
        else:
            _text(table, name, kind)


def _with_usual_marks(text: pd.Series, marks: Marks) -> pd.Series:
    usual = dict.fromkeys(marks.suppressed, "s") | dict.fromkeys(marks.not_reported, "")
    if not usual:
        return text
    return cells.respelled(text, lambda cell: usual.get(cells.plain(cell), cell))


def _text(table: Table, name: str, kind: Kind) -> None:
    def parse(text: str) -> str:
        if kind is not Kind.ID and cells.plain(text) in _NO_TEXT:
            return ""
        return cells.word(text) if kind is Kind.WORD else cells.tidy(text)

    table.values[name] = cells.respelled(table.text[name], parse)
    if name in table.layout.required:
        table.refuse(name, table.values[name] == "", "is not allowed. Fill it, or remove the row.")


def _years(table: Table, name: str) -> None:
    years = table.values[name] = cells.respelled(table.text[name], cells.year)
    table.refuse(name, years == "", lambda row: cells.why_no_year(str(table.text.at[row, name])))
    if (count := years[years != ""].nunique()) > MAX_YEARS:
        raise StopAtOnceError(
            f"{table.file} has {count} years, and the limit is {MAX_YEARS}. Remove the earliest."
        )


def _grades(table: Table, name: str) -> None:
    grades = table.values[name] = cells.respelled(table.text[name], cells.grade)
    complaint = "is not a grade. Write all, PK, K or 1 to 12, or remove the row."
    table.refuse(name, grades == "", complaint)


def _groups(table: Table, name: str) -> None:
    groups = table.values[name] = cells.respelled(table.text[name], cells.group)
    table.refuse(name, groups == "", "names no group. Write one, or all for all students.")
    if (count := groups[groups != ""].nunique()) > MAX_GROUPS:
        raise StopAtOnceError(
            f"{table.file} has {count:,} groups, and the limit is {MAX_GROUPS}. Keep those that"
            " you will report on."
        )


def _numbers(table: Table, name: str, text: pd.Series, dot_thousands: bool) -> None:
    kind = table.layout.columns[name]
    if kind is Kind.COUNT:
        # A fraction among the absent students is far likelier to be a rate in the wrong column.
        read = cells.counts if name == "chronically_absent" else cells.sizes
        parsed = read(text, dot_thousands=dot_thousands)
        least, most = 0, MOST_IN_A_SCHOOL if "school_id" in table.text else MOST_IN_AN_AREA
        unreadable = f"is not a whole number. Write a number of students such as 1204, {_MARKS}."
        outside = f"is negative or over {most:,}. Mend it, or for no value leave it blank."
    elif kind is Kind.PERCENT:
        parsed, least, most = cells.numbers(text), 0, 100
        unreadable = f"is not a number. Write a percentage such as 12.5, {_MARKS}."
        outside = "is not between 0 and 100. Write a percentage, or for no value leave it blank."
    else:
        parsed, most = cells.numbers(text), 90 if name == "latitude" else 180
        least = -most
        unreadable = f"is not a {name}. Write decimal degrees from -{most} to {most}, or nothing."
        outside = unreadable
    is_outside = (parsed["value"] < least) | (parsed["value"] > most)
    table.refuse(name, parsed["mark"] == cells.UNREADABLE, unreadable)
    table.refuse(name, is_outside, outside)
    # A refused value is dropped, so that no later check complains of it again.
    table.values[name] = parsed["value"].mask(is_outside)
    table.values[f"{name}_mark"] = parsed["mark"]
    table.values[f"{name}_percent"] = parsed["percent"]
