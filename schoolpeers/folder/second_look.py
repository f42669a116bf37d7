"""A look at single schools, for the plausibility checks that a summary cannot settle.

`rows` are one measure's, from `summaries.figures_of`.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from schoolpeers.folder.summaries import ENROLLMENT, Summary

FEWEST_LOST = 10
"""So many students do not all go by chance."""


class Zero(NamedTuple):
    school: int
    year: str
    least: float
    """The school's lowest value above 0, in any year."""


class Order(NamedTuple):
    """How the schools' order in one year follows their order in another. Each is a correlation."""

    kept: float
    shifted: float
    """With each school given the value of the school before it, or of the one after."""
    with_ids: float
    """With the order of the ids, either way round. A sorted column has 1."""
    possible: float
    """The most that the chance in small schools leaves room for."""


def unlikely_zeros(rows: pd.DataFrame) -> list[Zero]:
    """Values of exactly 0 at a school that otherwise has 10% or more."""
    school, value = rows["school"].to_numpy(), rows["value"].to_numpy()
    least = np.full(school.max(initial=0) + 1, np.nan)
    np.fmin.at(least, school, np.where(value > 0, value, np.nan))
    least = least[school]
    are_few = least / 100 * rows["students"].to_numpy() < FEWEST_LOST
    found = np.flatnonzero((value == 0) & (least >= 10) & ~are_few)
    return list(map(Zero, school[found], rows["year"].iloc[found], least[found]))


def order(rows: pd.DataFrame, s: Summary) -> Order:
    both = _in_both_years(rows, s)
    before, after = both["value_before"].rank(), both["value"].rank()
    shifted = max(after.corr(before.shift(step)) for step in (1, -1))
    chance = 0 if s.measure == ENROLLMENT else _chance(both["value"], both["students"]).mean()
    # Schools that are all within a point or two of each other have no order to keep.
    spread = both[["value_before", "value"]].var().min()
    with_ids = abs(after.corr(both["school"].rank()))
    return Order(after.corr(before), shifted, with_ids, 1 - np.fmax(chance, 2) / spread)


def is_beyond_chance(rows: pd.DataFrame, s: Summary) -> bool:
    """Whether the change in a part's mean is over five sampling errors."""
    both = _in_both_years(rows[rows[s.part] == s.name], s)
    variance = 2 * _chance((both["value"] + both["value_before"]) / 2, both["students"]).sum()
    return bool(abs(s.after - s.before) > 5 * np.sqrt(variance) / len(both))


def rate_at_its_poverty(figures: dict[str, pd.DataFrame], s: Summary) -> float:
    """The mean that a part would have, going by the poverty and rates of all other schools."""
    rows = figures[s.measure]
    rows = rows[rows["year"] == s.year]
    need = max(figures["pct_poverty"], figures["pct_economic_need"], key=len)
    poverty = rows["school"].map(need.groupby("school")["value"].mean())
    inside = rows[s.part] == s.name
    others = ~inside & poverty.notna()
    if others.sum() < 10 or poverty[others].std() < 1:
        return np.nan
    slope, level = np.polyfit(poverty[others], rows.loc[others, "value"], 1)
    return float(level + slope * poverty[inside].mean())


def _in_both_years(rows: pd.DataFrame, s: Summary) -> pd.DataFrame:
    """In the order of their ids."""
    before = rows.loc[rows["year"] == s.earlier, ["school", "value"]]
    return rows[rows["year"] == s.year].merge(before, on="school", suffixes=("", "_before"))


def _chance(percent: pd.Series, students: pd.Series) -> pd.Series:
    """The variance that sampling gives a percentage."""
    return percent * (100 - percent) / students
