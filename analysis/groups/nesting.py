"""Which figures lie inside an area's, so that a reader can take them from it.

There are several ways to divide an area. Each is a table of parts, with the index of their `whole`.
"""

from collections.abc import Iterator
from itertools import permutations

import pandas as pd

from analysis.areas import AREA
from analysis.groups.areas import AREA_GROUP, Basis
from analysis.tables import KEY

KNOWN = ["students", "count", "low", "high", "step", "nearly_tells"]
"""What `protect` finds of a figure."""


def schools_inside(
    figures: pd.DataFrame, schools: pd.DataFrame, places: pd.DataFrame, members: pd.DataFrame
) -> Iterator[pd.DataFrame]:
    """Schools' figures, with what is KNOWN of them: those in a sum, those of the adjusted sectors
    in the publisher's figure, and those of every sector in it."""
    wholes = figures[[*AREA_GROUP, "basis"]].reset_index(names="whole")
    parts = schools.loc[schools["main"], [*KEY, "group", *KNOWN]]
    # The joins are large, and far quicker on numbers than on names.
    cells = parts[["year", "group"]].drop_duplicates().reset_index(names="cell")
    ids = places[["school_id"]].drop_duplicates().reset_index(names="school")
    areas = wholes[AREA].drop_duplicates().reset_index(names="area")
    wholes = wholes.merge(cells).merge(areas)
    parts = parts.merge(cells).merge(ids)[["cell", "school", *KNOWN]]
    is_sum = wholes["basis"] == Basis.SUM
    for of_areas, inside, of_schools in (
        (wholes[is_sum], members, parts[parts["count"].notna()]),
        (wholes[~is_sum], members, parts),
        (wholes[~is_sum], places, parts),
    ):
        numbered = inside.merge(ids).merge(areas)[["area", "school"]]
        pairs = of_areas[["whole", "cell", "area"]].merge(numbered)
        yield pairs.merge(of_schools)[["whole", *KNOWN]]


def areas_inside(figures: pd.DataFrame, places: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Other areas' figures, each as the index of the `part`."""
    figures = figures.loc[figures["main"], [*AREA_GROUP, "basis"]].reset_index(names="part")
    wholes = figures.rename(columns={"part": "whole"})
    # The publisher's figure less the sum of schools is the groups that the schools hide.
    sums = figures[figures["basis"] == Basis.SUM].assign(basis=Basis.PUBLISHER.value)
    yield wholes.merge(sums)[["whole", "part"]]
    names = places.pivot(index="school_id", columns="kind", values="name")
    for inner, outer in permutations(names.columns, 2):
        within = names[[inner, outer]].drop_duplicates().drop_duplicates(inner, keep=False).dropna()
        parts = figures[figures["kind"] == inner]
        parts = parts.assign(kind=outer, name=parts["name"].map(within.set_index(inner)[outer]))
        yield wholes.merge(parts.dropna())[["whole", "part"]]
