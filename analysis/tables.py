"""The cleaned tables that every measure starts from."""

from dataclasses import dataclass
from enum import StrEnum

import pandas as pd

NEED_SHARES = ("pct_poverty", "pct_english_learners", "pct_disabilities")
RACE_SHARES = ("pct_black", "pct_hispanic", "pct_asian", "pct_white")
PEER_SHARES = (*NEED_SHARES, *RACE_SHARES)
SHARES = ("pct_economic_need", "pct_temp_housing", *PEER_SHARES)
GRADES = ("PK", "K", *(str(grade) for grade in range(1, 13)))
KEY = ["school_id", "year"]
ABSENCE_COLUMNS = ("chronically_absent", "pct_chronically_absent", "pct_chronically_absent_mark")
EVERYONE = "all"
"""The group that is a source's own total."""
REST = "not_"
"""Before a group's name: the students who are not in it."""


class Mark(StrEnum):
    """What a cell held. A bound keeps the bound as its value; the last two are NaN."""

    PUBLISHED = ""
    ABOVE = "above"
    BELOW = "below"
    SUPPRESSED = "suppressed"
    MISSING = "missing"


@dataclass(frozen=True)
class Tables:
    """Each table has all of its columns, is sorted by its key, and has a plain 0..n index.

    An absent table is empty. Text is `str`, and "" where blank; numbers are floats. Years read
    `2024-25`. Every `pct` column has a twin, `<column>_mark`, that holds a `Mark` as text.

    schools: school_id, name, grade_band, sector, grades, admission, topics ("A; B"), district,
        region, address, building, phone, latitude, longitude
    attendance: school_id, year, grade (`all` or one of GRADES), students, chronically_absent,
        pct_chronically_absent (worked out from the counts where there are both), source
    demographics: school_id, year, enrollment, each of SHARES
    outcomes: school_id, year, measure, pct, students
    benchmark: school_id, year, grades, students, pct_chronically_absent, pct_comparison
    totals: area, year, students, chronically_absent, pct_chronically_absent (as in attendance)
    groups: school_id, year, group, then the last four of attendance. Only EVERYONE may come
        twice in a school's year, once for each source
    group_totals: the same, with area for school_id
    """

    schools: pd.DataFrame
    attendance: pd.DataFrame
    demographics: pd.DataFrame
    outcomes: pd.DataFrame
    benchmark: pd.DataFrame
    totals: pd.DataFrame
    groups: pd.DataFrame
    group_totals: pd.DataFrame


def no_rows(types: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(dtype=kind) for name, kind in types.items()})


def exact(table: pd.DataFrame, column: str) -> pd.Series:
    """The column's published values: a bound is shown, but never computed with."""
    return table[column].where(table[f"{column}_mark"] == Mark.PUBLISHED)


def exact_absence(table: pd.DataFrame) -> pd.Series:
    """The rate to compute with, from any table that gives chronic absence."""
    return exact(table, ABSENCE_COLUMNS[1])


def rename_absence(table: pd.DataFrame, count: str, rate: str, mark: str) -> pd.DataFrame:
    return table.rename(columns=dict(zip(ABSENCE_COLUMNS, (count, rate, mark), strict=True)))
