"""Changes of definition that a newsroom has accepted. No change is measured across one."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

ABSENCE = "absence"


@dataclass(frozen=True)
class Break:
    measure: str
    """`absence`, another outcome's key, a share such as `pct_poverty`, or `enrollment`."""
    year: str
    """The first year that is counted the new way."""
    school_ids: frozenset[str] = frozenset()
    """Empty where it is of every school."""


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
            applies = ids.isin(each.school_ids) | (not each.school_ids)
            broken |= applies & (start < each.year) & (end >= each.year)
    return broken


def is_comparable(
    breaks: Iterable[Break], measure: str, school_ids: Iterable[str], start: str, end: str
) -> bool:
    """Whether a change from `start` to `end` may be stated, of one school or of a sum of them."""
    ids = pd.Index(list(school_ids))
    return not across_break(breaks, measure, ids, start, end).any()
