"""The trend and recovery of the city, and of each district, region and sector."""

from dataclasses import dataclass

import pandas as pd

from analysis.changes import summed_changes
from analysis.facts import Facts
from analysis.sums import official_rates, summed_rates, summed_recovery

CITY = "city"
PLACES = ("district", "region")
AREA = ["kind", "name"]


@dataclass(frozen=True)
class AreaSums:
    """`kind` is city, district, region or sector. A place sums its adjusted sectors alone."""

    rates: pd.DataFrame
    """kind, name, year, schools, students, rate, and the publisher's `official` rate."""
    changes: pd.DataFrame
    """kind, name, and the columns of `summed_changes`."""
    recovery: pd.DataFrame
    """kind, name, and the columns of `summed_recovery`."""


def sum_areas(facts: Facts, city: str) -> AreaSums:
    members = area_members(facts, city)
    rows = facts.panel[["school_id", "year", "students", "rate"]].merge(members, on="school_id")
    recoveries = [
        summed_recovery(facts.recovery, own.set_index("school_id")["name"]).assign(kind=kind)
        for kind, own in members.groupby("kind")
    ]
    totals = official_rates(facts.tables.totals).rename(
        columns={"area": "name", "rate": "official"}
    )
    official = named_areas(facts, city).merge(totals[["name", "year", "official"]], on="name")
    return AreaSums(
        rates=summed_rates(rows, AREA).merge(official, on=[*AREA, "year"], how="outer"),
        changes=summed_changes(rows, AREA, facts.years, facts.method),
        recovery=pd.concat(recoveries).reset_index(),
    )


def area_members(facts: Facts, city: str) -> pd.DataFrame:
    """school_id, kind, name: the schools in each area's sum. Any outcome's rows can join it."""
    schools = facts.tables.schools.assign(**{CITY: city})
    adjusted = schools[schools["sector"].isin(facts.method.adjusted_sectors)]
    members = pd.concat(
        own[["school_id"]].assign(kind=kind, name=own[kind])
        for own, kinds in ((adjusted, (CITY, *PLACES)), (schools, ("sector",)))
        for kind in kinds
    )
    return members[members["name"] != ""].reset_index(drop=True)


def named_areas(facts: Facts, city: str) -> pd.DataFrame:
    """kind, name: the areas that a publisher's row can name. Not where two unlike ones share it."""
    schools = facts.tables.schools.assign(**{CITY: city})
    areas = pd.concat(
        schools[kind].rename("name").value_counts().reset_index().assign(kind=kind)
        for kind in (CITY, *PLACES)
    )
    return areas.loc[areas.groupby("name")["count"].transform("nunique") == 1, AREA]
