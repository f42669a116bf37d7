"""The trend and recovery of the city, and of each district, region and sector."""

from dataclasses import dataclass, replace

import pandas as pd

from analysis.changes import summed_changes
from analysis.facts import Facts
from analysis.groups.rates import FEWEST_SHOWN
from analysis.jumps import across_jump
from analysis.outcome import Measure, Outcome
from analysis.outcome_facts import OutcomeFacts
from analysis.sums import SchoolSets, summed_rates, summed_recovery
from analysis.tables import KEY, exact_absence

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
    two years. It is worked out only for years that are some sum's latest."""
    sources: pd.DataFrame
    """year, source, students_filled: each pair that is among the rows of a sum."""
    recovery: pd.DataFrame
    """The columns of `summed_recovery`. Empty for an outcome that has no recovery."""


def sum_areas(facts: Facts, city: str, own: OutcomeFacts) -> Sums:
    """By kind and name. `kind` is city, district, region or sector.

    A place sums its adjusted sectors alone. `rates` also has the publisher's `official` rate.
    Neither rate is given for under ten students.
    """
    areas = SchoolSets(area_members(facts, city))
    sums = sum_up(rows_to_sum(own), own.changes, areas, facts, own.outcome)
    rates = sums.rates.assign(rate=sums.rates["rate"].mask(sums.rates["students"] < FEWEST_SHOWN))
    totals = facts.tables.totals
    official = totals[["year"]].assign(name=totals["area"], official=exact_absence(totals))
    official = named_areas(facts, city).merge(
        official[~(totals["students"] < FEWEST_SHOWN)].dropna()
    )
    if Measure.OFFICIAL not in own.outcome.measures:
        official = official.iloc[:0]
    return replace(sums, rates=rates.merge(official, on=[*AREA, "year"], how="outer"))


def rows_to_sum(own: OutcomeFacts) -> pd.DataFrame:
    """A year in which too few schools have the outcome is not summed: they are no fair draw."""
    rows = own.history
    is_usable = ~rows["year"].isin(own.thin_years) & rows["rate"].notna()
    return rows.loc[is_usable & (rows["students"] > 0), ROW]


def sum_up(
    rows: pd.DataFrame, pairs: pd.DataFrame, sets: SchoolSets, facts: Facts, outcome: Outcome
) -> Sums:
    """`pairs` are the rows' `paired` years."""
    rates = summed_rates(rows, sets)
    changes = summed_changes(rates, pairs, sets, facts.years, facts.method, outcome)
    recoveries = facts.recovery if Measure.RECOVERY in outcome.measures else facts.recovery[:0]
    return Sums(
        rates=rates.drop(columns="at_extremes"),
        changes=changes.assign(jumped=_mostly_jumped(changes, rows, sets, facts)),
        sources=sets.add_up(rows, ["year", "source", "students_filled"]),
        recovery=summed_recovery(recoveries, sets.members, sets.by),
    )


def _mostly_jumped(
    changes: pd.DataFrame, rows: pd.DataFrame, sets: SchoolSets, facts: Facts
) -> pd.Series:
    span = ["since", "year"]
    scored = changes[changes["year"] <= facts.years.latest]
    latest = scored.sort_values("year").drop_duplicates(sets.by, keep="last")["year"]
    spans = scored.loc[scored["year"].isin(latest), span].drop_duplicates()
    pairs = rows[[*sets.unit, "year"]].merge(spans)
    counts = sets.add_up(pairs, span, jumped=across_jump(facts.jumps, pairs))
    counts = changes[[*sets.by, *span]].merge(counts, how="left")
    return 2 * counts["jumped"] >= counts["schools"]


def every_school(facts: Facts, city: str, kinds: tuple[str, ...] = (CITY, *PLACES)) -> pd.DataFrame:
    """school_id, kind, name: each area's schools, of every sector."""
    schools = facts.tables.schools.assign(**{CITY: city})[["school_id", *kinds]]
    rows = schools.melt("school_id", var_name="kind", value_name="name")
    return rows[rows["name"] != ""]


def area_members(facts: Facts, city: str) -> pd.DataFrame:
    """The same, of the schools in each area's sum. Each sector is an area too."""
    schools, rows = facts.tables.schools, every_school(facts, city, (CITY, *PLACES, "sector"))
    adjusted = schools.loc[schools["sector"].isin(facts.method.adjusted_sectors), "school_id"]
    return rows[rows["school_id"].isin(adjusted) | (rows["kind"] == "sector")].reset_index(
        drop=True
    )


def named_areas(facts: Facts, city: str) -> pd.DataFrame:
    """kind, name: the areas that a publisher's row can name. Not where two unlike ones share it."""
    areas = every_school(facts, city).value_counts(AREA, sort=False).reset_index()
    return areas.loc[areas.groupby("name")["count"].transform("nunique") == 1, AREA]
