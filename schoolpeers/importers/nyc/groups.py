"""Chronic absence by student group, from the attendance workbooks and the Quality Reports."""

import pandas as pd

from analysis.tables import EVERYONE, KEY, REST
from schoolpeers.importers.numbers import SUPPRESSED, number, written
from schoolpeers.importers.nyc.editions import Parts

COUNTS = ["students", "chronically_absent"]
WITH_A_REST = {
    "swd": "disabilities",
    "ell": "english_learners",
    "poverty": "poverty",
    "sth": "temp_housing",
}
RACES = {
    **{race: race for race in ("asian", "black", "hispanic", "white", "multiracial")},
    "hispanic or latinx": "hispanic",
    "native american": "native_american",
    "native american or american indian": "native_american",
    "native hawaiian or pacific islander": "pacific_islander",
    "other": "other_race",
}
GENDERS = {"female": "female", "male": "male", "neither female nor male": "nonbinary"}
GROUPS = {
    "all students": EVERYONE,
    **WITH_A_REST,
    **{f"not {theirs}": REST + ours for theirs, ours in WITH_A_REST.items()},
    **RACES,
    **GENDERS,
}
"""Our name for each of the city's."""
WITHOUT_PRE_K = ("disabilities", "english_learners")
GROUP_SHEETS = r"(.* )?(swd|ethnicity|gender|poverty|ell|econ status)"
"""They are most of a workbook's size, and only those of attendance are read."""


def from_attendance(parts: Parts, part: str, place: str) -> pd.DataFrame:
    """The group sheets' rows for each `place`, a school or an area, with each source's total."""
    key = [place, "year"]
    rows = parts.combined(part, [*key, "group"]).reindex(columns=[*key, "group", *COUNTS])
    is_k12 = rows["group"].isin([*WITHOUT_PRE_K, *(REST + group for group in WITHOUT_PRE_K)])
    k12 = pd.concat([rows[is_k12], _totals_without_pre_k(rows, key)])
    by_source = [rows[~is_k12].assign(source="attendance"), k12.assign(source="attendance-k12")]
    return _without_lone_totals(pd.concat(by_source), key)


def with_quality(counted: pd.DataFrame, quality: pd.DataFrame) -> pd.DataFrame:
    """The Quality Reports fill in where a school's year has no sheet of races, or none of genders.

    The two divide the races differently, so one's races are never set beside the other's.
    """
    for family in (RACES.values(), GENDERS.values()):
        has_sheet = counted[counted["group"].isin(family)].set_index(KEY).index
        quality = quality[
            ~(quality["group"].isin(family) & quality.set_index(KEY).index.isin(has_sheet))
        ]
    return pd.concat([counted, _without_lone_totals(quality.assign(source="quality"), KEY)])


def _totals_without_pre_k(rows: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    """No row gives these sheets' total, so it is a group and its rest added together."""
    totals = []
    for group in WITHOUT_PRE_K:
        rest, own = (rows[rows["group"] == name].set_index(key) for name in (REST + group, group))
        # A group with nobody in it has no row.
        own = own[COUNTS].astype(object).reindex(rest.index, fill_value="0")
        totals.append(rest[COUNTS].apply(number) + own.apply(number))
    known_first = pd.concat(totals).sort_values("chronically_absent", key=pd.isna, kind="stable")
    total = known_first[~known_first.index.duplicated()]
    total = total.assign(**{name: written(total[name]).replace("", SUPPRESSED) for name in COUNTS})
    return total.reset_index().assign(group=EVERYONE)


def _without_lone_totals(rows: pd.DataFrame, key: list[str]) -> pd.DataFrame:
    indexed = rows.set_index([*key, "source"])
    return rows[indexed.index.isin(indexed.index[indexed["group"] != EVERYONE])]
