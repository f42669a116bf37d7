"""What the rows of a school's groups and of an area's have in common.

`unit` is the columns that say whose groups they are, such as school_id and year.
"""

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise
from analysis.tables import EVERYONE, REST, Mark, rename_absence

FEWEST_SHOWN = 10
"""No setting lowers this: it protects children."""
FEWEST_COMPARED = 30


def group_rates(table: pd.DataFrame, unit: list[str]) -> pd.DataFrame:
    """A folder's table with the rests added, and without the rate of a group that is too small.

    absent: the exact count, where the source gives it. rate and mark: a bound keeps the bound.
    """
    rows = rename_absence(table, "absent", "rate", "mark")
    rows = rows[rows["students"] != 0]
    rows = pd.concat([rows, rests(rows, unit)], ignore_index=True)
    return hide(rows, rows["students"] < FEWEST_SHOWN)


def rests(rows: pd.DataFrame, unit: list[str]) -> pd.DataFrame:
    """`not_GROUP`, from exact counts of one source, where the source does not give it."""
    counted = rows.dropna(subset=["students", "absent"])
    is_total = counted["group"] == EVERYONE
    totals = counted.loc[is_total, [*unit, "source", "students", "absent"]]
    parts = counted[~is_total & ~is_rest(counted["group"])]
    both = parts.merge(totals, on=[*unit, "source"], suffixes=("", "_of_all"))
    found = rest_of(both, both.pop("students_of_all"), both.pop("absent_of_all"))
    given = rows.loc[is_rest(rows["group"]), [*unit, "group"]].assign(given=True)
    found = found.merge(given, how="left", on=[*unit, "group"])
    return found[found.pop("given").isna()]


def rest_of(parts: pd.DataFrame, all_students: pd.Series, all_absent: pd.Series) -> pd.DataFrame:
    """The other side of each part, where both sides are large enough and the counts agree."""
    students, absent = all_students - parts["students"], all_absent - parts["absent"]
    other = parts.assign(
        group=REST + parts["group"], students=students, absent=absent, rate=100 * absent / students
    )
    is_large = np.minimum(parts["students"], students) >= FEWEST_COMPARED
    return other[is_large & absent.between(0, students)]


def hide(rows: pd.DataFrame, hidden: pd.Series | np.ndarray) -> pd.DataFrame:
    return rows.assign(
        absent=rows["absent"].mask(hidden),
        rate=rows["rate"].mask(hidden),
        mark=rows["mark"].mask(hidden, Mark.SUPPRESSED.value),
    )


def exact_rate(rows: pd.DataFrame) -> pd.Series:
    return rows["rate"].where(rows["mark"] == Mark.PUBLISHED)


def is_rest(groups: pd.Series) -> pd.Series:
    return groups.isin([group for group in groups.unique() if group.startswith(REST)])


def beside_others(rows: pd.DataFrame, unit: list[str]) -> pd.DataFrame:
    """Add the exact rates of the same source: all_rate, rest_rate, and rest_gap, over the rest."""
    same = [*unit, "source"]
    rates = rows[[*same, "group"]].assign(all_rate=exact_rate(rows))
    totals = rates[rates["group"] == EVERYONE].drop(columns="group")
    others = rates[is_rest(rates["group"])].rename(columns={"all_rate": "rest_rate"})
    others["group"] = others["group"].str.removeprefix(REST)
    rows = rows.merge(totals, how="left", on=same).merge(others, how="left", on=[*same, "group"])
    return rows.assign(rest_gap=denoise(exact_rate(rows) - rows["rest_rate"]))


def is_main(rows: pd.DataFrame, unit: list[str]) -> pd.Series:
    """One row for each unit and group: of several totals, that of the source with most groups."""
    groups = rows.groupby([*unit, "source"])["group"].transform("size")
    totals = rows.assign(groups=groups)[rows["group"] == EVERYONE]
    spare = totals.sort_values(["groups", "source"], ascending=[False, True]).duplicated(unit)
    return ~spare.reindex(rows.index, fill_value=False)
