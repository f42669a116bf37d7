"""A publisher may hide a tiny school's rate, and then give it away in a district's total."""

from dataclasses import replace

import pandas as pd

from analysis.areas import PLACES
from analysis.groups.rates import FEWEST_SHOWN
from analysis.tables import EVERYONE, Tables, exact_absence

AREA_YEAR = ["area", "year"]
WHOLE = ""
"""Stands for an area that is no district or region: the city or the state."""


def without_telling_totals(tables: Tables) -> Tables:
    """Drops an area's official figures for a year in which taking its schools' counts from them
    would leave the count of under ten students, at a school whose own is hidden."""
    everyone = tables.group_totals[tables.group_totals["group"] == EVERYONE]
    totals = pd.concat(each[[*AREA_YEAR, "students"]] for each in (tables.totals, everyone))
    if totals.empty:
        return tables
    is_place = totals["area"].isin(pd.concat(tables.schools[place] for place in PLACES))
    totals = totals.assign(place=totals["area"].where(is_place, WHOLE)).merge(_by_place(tables))
    rest = (totals["students"] - totals["shown"]).fillna(totals["hidden"])
    telling = totals.loc[totals["is_hidden"].gt(0) & rest.between(1, FEWEST_SHOWN - 1), AREA_YEAR]

    def kept(table: pd.DataFrame) -> pd.DataFrame:
        keys = pd.MultiIndex.from_frame(table[AREA_YEAR])
        return table[~keys.isin(pd.MultiIndex.from_frame(telling))]

    return replace(tables, totals=kept(tables.totals), group_totals=kept(tables.group_totals))


def _by_place(tables: Tables) -> pd.DataFrame:
    """By place and year: the students at schools with a `shown` and with a `hidden` rate."""
    rows = tables.attendance[tables.attendance["grade"] == "all"]
    is_hidden, students = exact_absence(rows).isna(), rows["students"]
    rows = rows[["school_id", "year"]].assign(
        is_hidden=is_hidden, shown=students.mask(is_hidden), hidden=students.where(is_hidden)
    )
    rows = rows.merge(tables.schools[["school_id", *PLACES]])
    placed = [rows.assign(place=rows[place]).query("place != ''") for place in PLACES]
    by_place = pd.concat([*placed, rows.assign(place=WHOLE)]).groupby(["place", "year"])
    return by_place[["is_hidden", "shown", "hidden"]].sum().reset_index()
