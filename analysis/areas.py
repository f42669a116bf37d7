"""The trend and recovery of the city, and of each district, region and sector."""

from dataclasses import dataclass

import pandas as pd

from analysis.facts import Facts
from analysis.sums import official_rates, summed_rates, summed_recovery

CITY = "city"
PLACES = ("district", "region")


@dataclass(frozen=True)
class AreaSums:
    """`kind` is city, district, region or sector. A place sums its adjusted sectors alone."""

    rates: pd.DataFrame
    """kind, name, year, schools, students, rate, and the publisher's `official` rate."""
    recovery: pd.DataFrame
    """kind, name, and the columns of `summed_recovery`."""


def sum_areas(facts: Facts, city: str) -> AreaSums:
    schools = facts.tables.schools.set_index("school_id").assign(**{CITY: city})
    adjusted = schools[schools["sector"].isin(facts.method.adjusted_sectors)]
    panel = facts.panel[["school_id", "year", "students", "rate"]]
    rates, recoveries = [], []
    for kind in (CITY, *PLACES, "sector"):
        names = (schools if kind == "sector" else adjusted)[kind].rename("name")
        names = names[names != ""]
        members = panel.join(names, on="school_id", how="inner")
        rates.append(summed_rates(members, ["name"]).assign(kind=kind))
        recoveries.append(summed_recovery(facts.recovery, names).reset_index().assign(kind=kind))
    official = _official(facts.tables.totals, schools)
    return AreaSums(
        rates=pd.concat(rates).merge(official, on=["kind", "name", "year"], how="outer"),
        recovery=pd.concat(recoveries, ignore_index=True),
    )


def _official(totals: pd.DataFrame, schools: pd.DataFrame) -> pd.DataFrame:
    """A total is known only by its name, so a name that two unlike areas share gets none."""
    areas = pd.concat(
        schools[kind].rename("name").value_counts().reset_index().assign(kind=kind)
        for kind in (CITY, *PLACES)
    )
    areas = areas[areas.groupby("name")["count"].transform("nunique") == 1]
    rates = official_rates(totals).rename(columns={"area": "name", "rate": "official"})
    return areas.merge(rates, on="name")[["kind", "name", "year", "official"]]
