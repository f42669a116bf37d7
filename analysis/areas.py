"""The trend and recovery of the city, and of each district, region and sector."""

from dataclasses import dataclass

import pandas as pd

from analysis.changes import summed_changes
from analysis.facts import Facts
from analysis.history import history, thin_years
from analysis.outcome import ABSENCE, BUILT_IN, Outcome
from analysis.sums import official_rates, summed_rates, summed_recovery
from analysis.tables import KEY

CITY = "city"
PLACES = ("district", "region")
AREA = ["kind", "name"]


@dataclass(frozen=True)
class AreaSums:
    """`kind` is city, district, region or sector. A place sums its adjusted sectors alone."""

    rates: pd.DataFrame
    """kind, name, year, schools, students, rate, and the publisher's `official` rate of absence."""
    changes: pd.DataFrame
    """kind, name, and the columns of `summed_changes`."""
    recovery: pd.DataFrame
    """kind, name, and the columns of `summed_recovery`. Of absence alone."""


def sum_areas(facts: Facts, city: str, outcome: Outcome = BUILT_IN[ABSENCE]) -> AreaSums:
    """A year in which too few schools have the outcome is not summed: they are no fair draw."""
    members, rows = area_members(facts, city), history(facts, outcome)
    rows = rows.loc[~rows["year"].isin(thin_years(rows, facts)), [*KEY, "students", "rate"]]
    rows = rows.merge(members, on="school_id")
    recoveries = [
        summed_recovery(facts.recovery, own.set_index("school_id")["name"]).assign(kind=kind)
        for kind, own in members.groupby("kind")
    ]
    totals = official_rates(facts.tables.totals).rename(
        columns={"area": "name", "rate": "official"}
    )
    official = named_areas(facts, city).merge(totals[["name", "year", "official"]], on="name")
    recovery = pd.concat(recoveries).reset_index()
    if outcome.key != ABSENCE:
        official, recovery = official.iloc[:0], recovery.iloc[:0]
    return AreaSums(
        rates=summed_rates(rows, AREA).merge(official, on=[*AREA, "year"], how="outer"),
        changes=summed_changes(rows, AREA, facts.years, facts.method, outcome),
        recovery=recovery,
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
