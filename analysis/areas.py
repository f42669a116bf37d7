"""The trend and recovery of the city, and of each district, region and sector."""

from dataclasses import dataclass, replace

import pandas as pd

from analysis.changes import summed_changes
from analysis.facts import Facts
from analysis.groups.rates import FEWEST_SHOWN
from analysis.history import history, thin_years
from analysis.jumps import across_jump
from analysis.outcome import ABSENCE, BUILT_IN, Measure, Outcome
from analysis.sums import official_rates, summed_rates, summed_recovery
from analysis.tables import KEY

CITY = "city"
PLACES = ("district", "region")
AREA = ["kind", "name"]
ROW = [*KEY, "students", "rate", "source", "students_filled"]


@dataclass(frozen=True)
class Sums:
    """Each table starts with the columns that were summed by."""

    rates: pd.DataFrame
    """year, schools, students, rate."""
    changes: pd.DataFrame
    """The columns of `summed_changes`. jumped: half of the schools or more had a jump between the
    two years. It is worked out for each sum's latest year alone."""
    sources: pd.DataFrame
    """year, source, students_filled: each pair that is among the rows of a sum."""
    recovery: pd.DataFrame
    """The columns of `summed_recovery`. Empty for an outcome that has no recovery."""


def sum_areas(facts: Facts, city: str, outcome: Outcome = BUILT_IN[ABSENCE]) -> Sums:
    """By kind and name. `kind` is city, district, region or sector.

    A place sums its adjusted sectors alone. `rates` also has the publisher's `official` rate.
    Neither rate is given for under ten students.
    """
    sums = sum_up(rows_to_sum(facts, outcome), area_members(facts, city), facts, outcome)
    rates = sums.rates.assign(rate=sums.rates["rate"].mask(sums.rates["students"] < FEWEST_SHOWN))
    totals = facts.tables.totals
    totals = official_rates(totals[~(totals["students"] < FEWEST_SHOWN)]).rename(
        columns={"area": "name", "rate": "official"}
    )
    official = named_areas(facts, city).merge(totals[["name", "year", "official"]], on="name")
    if Measure.OFFICIAL not in outcome.measures:
        official = official.iloc[:0]
    return replace(sums, rates=rates.merge(official, on=[*AREA, "year"], how="outer"))


def rows_to_sum(facts: Facts, outcome: Outcome) -> pd.DataFrame:
    """A year in which too few schools have the outcome is not summed: they are no fair draw."""
    rows = history(facts, outcome)
    is_usable = ~rows["year"].isin(thin_years(rows, facts)) & rows["rate"].notna()
    return rows.loc[is_usable & (rows["students"] > 0), ROW]


def sum_up(rows: pd.DataFrame, members: pd.DataFrame, facts: Facts, outcome: Outcome) -> Sums:
    """`members` has school_id and the columns to sum by, which `rows` may share."""
    by = list(members.columns.drop("school_id"))
    rows = rows.merge(members)
    changes = summed_changes(rows, by, facts.years, facts.method, outcome)
    recoveries = facts.recovery if Measure.RECOVERY in outcome.measures else facts.recovery[:0]
    return Sums(
        rates=summed_rates(rows, by),
        changes=changes.assign(jumped=_mostly_jumped(changes, rows, by, facts)),
        sources=rows[[*by, "year", "source", "students_filled"]].drop_duplicates(),
        recovery=summed_recovery(recoveries, members, by),
    )


def _mostly_jumped(
    changes: pd.DataFrame, rows: pd.DataFrame, by: list[str], facts: Facts
) -> pd.Series:
    scored = changes[changes["year"] <= facts.years.latest]
    latest = scored[scored["year"] == scored.groupby(by)["year"].transform("max")]
    pairs = latest[[*by, "since", "year"]].reset_index(names="change").merge(rows[[*by, *KEY]])
    share = across_jump(facts.jumps, pairs).groupby(pairs["change"]).mean()
    return share.reindex(changes.index) >= 0.5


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
