"""Finding the total of a district, or of any other set of schools, listed as one of them."""

import re

import pandas as pd

from analysis.tables import KEY, SHARES, Tables
from schoolpeers.folder.cells import word
from schoolpeers.folder.counts import RATE

POVERTY = "pct_poverty"
_AREAS = [[], ["sector"], ["grade_band"], ["region"], ["district", "sector"], ["district"]]
_ABOUT = ["name", "sector", "grade_band", "region", "district"]
_NAME = re.compile(
    r"(.+-)?(sub|grand-)?totals?(-(for|of|all)-.+)?|(.+-)?all-(schools|districts|column-values)"
    r"|(state|city|county|district|system)-?wide|all|state|state-of-\w+(-\w+)?"
)


def school_years(tables: Tables) -> pd.DataFrame:
    """A row for each school and year, with its counts, rate and shares, and where it belongs.

    `size` is its students, or else its enrollment.
    """
    rates = tables.attendance.loc[tables.attendance["grade"] == "all", [*KEY, "students", RATE]]
    rows = rates.merge(tables.demographics[[*KEY, "enrollment", *SHARES]], how="outer", on=KEY)
    rows = rows.merge(
        tables.schools[["school_id", *_ABOUT]].astype(dict.fromkeys(_ABOUT, "category"))
    )
    return rows.assign(size=rows["students"].fillna(rows["enrollment"]))


def total_rows(school_years: pd.DataFrame) -> dict[str, str]:
    """By id, why each such row seems to be a total."""
    rows = school_years.dropna(subset="size")
    rows = rows.astype(dict.fromkeys(KEY, "category"))
    rows["absent"] = rows["size"] * rows[RATE]
    rows["rated"] = rows["size"].where(rows[RATE].notna())
    rows["poor"] = rows["size"] * rows[POVERTY]
    rows["with_poverty"] = rows["size"].where(rows[POVERTY].notna())
    found = dict.fromkeys(_sums_of_another_district(rows), "it is the sum of a district")
    for area in _AREAS:
        others = f"the others of its {' and '.join(area)}" if area else "all the others"
        found |= dict.fromkeys(_sums_of_the_rest(rows, area), f"it is the sum of {others}")
    names = school_years.drop_duplicates("school_id")
    named = names.loc[[bool(_NAME.fullmatch(word(name))) for name in names["name"]], "school_id"]
    return dict.fromkeys(named, "it is named like one") | found


def _sums_of_the_rest(rows: pd.DataFrame, area: list[str]) -> pd.Index:
    """Rows that equal the sum of their area's other schools. In a small area that can be chance."""
    areas = rows.groupby(["year", *area])
    summed = ["size", "absent", "rated", "poor", "with_poverty"]
    rest = areas[summed].transform("sum") - rows[summed].fillna(0)
    others = areas["size"].transform("count") - 1
    times = rows["size"] / rest["size"]
    apart = (rows[RATE] - rest["absent"] / rest["rated"]).abs()
    exact = (others >= 2) & times.between(0.998, 1.002) & (apart <= 0.1)
    # A publisher's total may count a student who moved once, and take in hidden schools.
    near = times.between(0.85, 1.25) & ~(apart > 2)
    # A large school can match by chance on size and rate. A total also has their poverty.
    near &= ~((rows[POVERTY] - rest["poor"] / rest["with_poverty"]).abs() > 5)
    # Size alone counts only for a row that never has a rate.
    near &= apart.notna() | (apart.groupby(rows["school_id"]).transform("count") == 0)
    has_its_name = (rows[area].to_numpy() == rows[["name"]].to_numpy()).any(axis=1)
    return _in_most_years(exact | (near & ((others >= 5) | (has_its_name & (others >= 2)))), rows)


def _sums_of_another_district(rows: pd.DataFrame) -> pd.Index:
    """Rows that equal a district's sum, but have no district, or one of their own."""
    districts = rows[rows["district"] != ""].groupby(["year", "district"])
    sums = districts[["size", "absent", "rated"]].sum()[districts.size() >= 5].reset_index()
    is_alone = (rows["district"] == "") | ~rows.duplicated(["year", "district"], keep=False)
    pairs = rows.loc[is_alone, ["year", "size", RATE]].reset_index(names="row").merge(sums)
    same = (pairs[RATE] - pairs["absent"] / pairs["rated"]).abs() <= 0.1
    return _in_most_years(rows.index.to_series().isin(pairs.loc[same, "row"]), rows)


def _in_most_years(matches: pd.Series, rows: pd.DataFrame) -> pd.Index:
    share = matches.groupby(rows["school_id"]).mean()
    return share.index[share >= 0.5]
