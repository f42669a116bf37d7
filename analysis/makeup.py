"""Who attends each school each year, with a stand-in for whatever the publisher left out."""

import numpy as np
import pandas as pd

from analysis.arithmetic import a_year_earlier, denoise
from analysis.breaks import follows_break
from analysis.settings import Method, Years, shift_year
from analysis.tables import SHARES, Mark, Tables, exact

LIKE_SCHOOLS = (["year", "sector", "grade_band"], ["year", "sector"], ["year", "adjusted_sector"])
"""Whose median stands in, nearest first. The last matters only where several sectors are adjusted
and one lacks the column."""
NEED_OR_POVERTY = ("pct_economic_need", "pct_poverty")
"""A school is compared only if it has one of these. The second stands in for the first."""


def makeup(rows: pd.DataFrame, years: Years, method: Method) -> pd.DataFrame:
    """Rows of demographics, with each school's type and sorted by id and year, ready to use.

    Each share, and enrollment: the value to compute with. `<share>_given` is what the folder
    said, and `<share>_mark` tells a stand-in from a published value. `<share>_carried`: the
    stand-in is the school's own share of the year before. has_need: it has poverty or economic
    need of its own. Without either, neither is filled in.
    """
    rows = rows.copy(deep=False)
    alike = [rows.groupby(columns).ngroup() for columns in LIKE_SCHOOLS]
    rows["enrollment_given"] = rows["enrollment"].where(rows["enrollment"] > 0)
    rows["enrollment"] = _fill_missing(rows["enrollment_given"], alike)
    for share in SHARES:
        published = exact(rows, share)
        before = a_year_earlier(rows, published).mask(follows_break(years.breaks, share, rows))
        # Publishers also hide a large group so that a small one cannot be worked out from it.
        # Read as a bound, that turns a school that is 97% Black into one that is 1% Black.
        is_bound = rows[f"{share}_mark"] == Mark.BELOW
        belied = is_bound & (denoise(before - rows[share]) > method.bound_jump)
        year_has_it = rows[share].groupby(alike[-1]).transform("count")
        rows[f"{share}_mark"] = rows[f"{share}_mark"].mask(belied, Mark.SUPPRESSED.value)
        rows[f"{share}_given"] = rows[share] = rows[share].mask(belied)
        carried = before.where(rows[share].isna() & (year_has_it > 0))
        rows[f"{share}_carried"] = carried.notna()
        # `<x` becomes the smaller of x / 2 and the median published by like schools.
        stand_in = np.fmin(rows[share] / 2, published.groupby(alike[0]).transform("median"))
        usable = rows[share].mask(is_bound & ~belied, stand_in)
        rows[share] = carried.fillna(_fill_missing(usable, alike))
    own_need = [rows[f"{s}_given"].notna() | rows[f"{s}_carried"] for s in NEED_OR_POVERTY]
    rows["has_need"] = np.any(own_need, axis=0)
    rows.loc[~rows["has_need"], list(NEED_OR_POVERTY)] = np.nan
    rows["poverty_top_coded"] = (rows["pct_poverty_mark"] == Mark.ABOVE).astype(float)
    return rows.assign(borrowed=False)


def years_with_need(tables: Tables) -> set[str]:
    """The years in which most schools have poverty or economic need, their own or carried.

    A model without either would flag a school for being poor. Sectors that never have one do
    not count.
    """
    rows = tables.demographics.merge(tables.schools[["school_id", "sector"]])
    shares = list(NEED_OR_POVERTY)
    given = rows[shares].notna()
    before = pd.DataFrame({share: a_year_earlier(rows, exact(rows, share)) for share in shares})
    carried = before.notna() & given.groupby(rows["year"]).transform("any")
    has_need = (given | carried).any(axis=1)
    counted = has_need[rows["sector"].isin(rows.loc[has_need, "sector"])]
    share = counted.groupby(rows["year"]).mean()
    return set(share.index[share >= 0.5])


def lacks_shares(demographics: pd.DataFrame, year: str) -> bool:
    """Whether no school has any share that year, as when a year's rates come out first."""
    return not demographics.loc[demographics["year"] == year, list(SHARES)].count().any()


def with_borrowed_year(makeups: pd.DataFrame, year: str, ids: pd.Series) -> pd.DataFrame:
    """Gives these schools the year before's rows for `year`, as `borrowed`.

    A school keeps its enrollment for `year`, where there is one.
    """
    lent = makeups[(makeups["year"] == shift_year(year, -1)) & makeups["school_id"].isin(ids)]
    own = makeups[makeups["year"] == year]
    by_school = own.set_index("school_id")["enrollment_given"]
    enrolled = by_school.reindex(lent["school_id"]).set_axis(lent.index)
    borrowed = lent.assign(
        year=year,
        borrowed=True,
        enrollment=enrolled.fillna(lent["enrollment"]),
        enrollment_given=enrolled.fillna(lent["enrollment_given"]),
    )
    replaced = own.index[own["school_id"].isin(lent["school_id"])]
    return pd.concat([makeups.drop(replaced), borrowed], ignore_index=True)


def _fill_missing(values: pd.Series, alike: list[pd.Series]) -> pd.Series:
    filled = values
    for groups in alike:
        if filled.hasnans:
            filled = filled.fillna(values.groupby(groups).transform("median"))
    return filled
