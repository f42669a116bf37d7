"""Which figures lie inside an area's, so that a reader can take them from it."""

from collections.abc import Iterator
from itertools import permutations

import pandas as pd

from analysis.areas import CITY, PLACES
from analysis.facts import Facts
from analysis.groups.areas import AREA_GROUP, Basis
from analysis.tables import KEY

KNOWN = ["students", "count", "low", "high", "step", "nearly_tells"]
"""What `protect` finds of a figure."""


def every_school(facts: Facts, city: str) -> pd.DataFrame:
    """school_id, kind, name, for schools of every sector: a publisher may count them all."""
    schools = facts.tables.schools.assign(**{CITY: city})
    places = schools.melt("school_id", [CITY, *PLACES], var_name="kind", value_name="place")
    return places[places["place"] != ""].rename(columns={"place": "name"})


def schools_inside(
    figures: pd.DataFrame, schools: pd.DataFrame, places: pd.DataFrame, members: pd.DataFrame
) -> pd.DataFrame:
    """The schools' figures as parts of each area's: `whole`, `way`, and what is known of them."""
    wholes = figures[[*AREA_GROUP, "basis"]].reset_index(names="whole")
    is_sum = wholes["basis"] == Basis.SUM
    parts = schools.loc[schools["main"], [*KEY, "group", *KNOWN]]
    ways = {
        "summed": (wholes[is_sum], members, parts[parts["count"].notna()]),
        "adjusted": (wholes[~is_sum], members, parts),
        "every sector": (wholes[~is_sum], places, parts),
    }
    return pd.concat(
        of_areas.merge(of_kind).merge(of_schools)[["whole", *KNOWN]].assign(way=way)
        for way, (of_areas, inside, of_schools) in ways.items()
        for _, of_kind in inside.groupby("kind")
    )


def areas_inside(figures: pd.DataFrame, places: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Areas' figures as parts of others: `whole`, `way`, and the index of the `part`."""
    figures = figures.loc[figures["main"], [*AREA_GROUP, "basis"]].reset_index(names="part")
    wholes = figures.rename(columns={"part": "whole"})
    # The publisher's figure less the sum of schools is the groups that the schools hide.
    sums = figures[figures["basis"] == Basis.SUM].assign(basis=Basis.PUBLISHER.value)
    yield wholes.merge(sums)[["whole", "part"]].assign(way="sum")
    names = places.pivot(index="school_id", columns="kind", values="name")
    for inner, outer in permutations(names.columns, 2):
        within = names[[inner, outer]].drop_duplicates().drop_duplicates(inner, keep=False).dropna()
        parts = figures[figures["kind"] == inner]
        parts = parts.assign(kind=outer, name=parts["name"].map(within.set_index(inner)[outer]))
        yield wholes.merge(parts.dropna())[["whole", "part"]].assign(way=inner)
