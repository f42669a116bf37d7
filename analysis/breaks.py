"""Changes of definition that a newsroom has accepted. No change is measured across one."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import pandas as pd

GROUP = "group "
"""Before a student group's name, as a measure."""


@dataclass(frozen=True)
class Break:
    measure: str
    """`absence`, another outcome's key, a share such as `pct_poverty`, or `enrollment`."""
    year: str
    """The first year that is counted the new way."""
    school_ids: frozenset[str] = frozenset()
    """Empty where it is of every school."""

    def concerns(self, school_ids: pd.Series) -> pd.Series:
        return school_ids.isin(self.school_ids) | (not self.school_ids)

    def parts(self, start: pd.Series | str, end: pd.Series | str) -> pd.Series | bool:
        return (start < self.year) & (end >= self.year)


def across_break(
    breaks: Iterable[Break],
    measure: str,
    school_ids: pd.Series | pd.Index,
    start: pd.Series | str,
    end: pd.Series | str,
) -> pd.Series:
    """For each school, whether `measure` was counted one way in `start` and another in `end`.

    The years are the same for all, or a series with one for each school.
    """
    ids = school_ids.to_series() if isinstance(school_ids, pd.Index) else school_ids
    broken = pd.Series(False, ids.index)
    for each in breaks:
        if each.measure == measure:
            broken |= each.concerns(ids) & each.parts(start, end)
    return broken


def follows_break(breaks: Iterable[Break], measure: str, rows: pd.DataFrame) -> pd.Series:
    """For rows of school_id and year: whether `measure` was counted another way the year before."""
    broken = pd.Series(False, rows.index)
    for each in breaks:
        if each.measure == measure:
            broken |= each.concerns(rows["school_id"]) & (rows["year"] == each.year)
    return broken


def break_for_all(breaks: Iterable[Break], measure: str, start: str, end: str) -> str | None:
    """The year of a break that leaves no school with a change from `start` to `end`."""
    of_all = (each for each in breaks if each.measure == measure and not each.school_ids)
    return min((each.year for each in of_all if each.parts(start, end)), default=None)


def is_comparable(
    breaks: Iterable[Break], measure: str, school_ids: Collection[str], start: str, end: str
) -> bool:
    """Whether a change from `start` to `end` may be stated, of one school or of a sum of them."""
    return not any(
        each.measure == measure
        and each.parts(start, end)
        and not (each.school_ids and each.school_ids.isdisjoint(school_ids))
        for each in breaks
    )
