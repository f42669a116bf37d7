"""Each area's groups: the publisher's own figures, and sums of schools with their coverage."""

from enum import StrEnum

import numpy as np
import pandas as pd

from analysis.areas import AREA, area_members, named_areas
from analysis.arithmetic import denoise, first_that_applies
from analysis.facts import Facts
from analysis.groups.rates import exact_rate, group_rates, is_main, is_rest, rest_of
from analysis.sums import SchoolSets
from analysis.tables import EVERYONE, KEY, SHARES, Mark, exact

LEAST_COVERAGE = 80
AREA_GROUP = [*AREA, "year", "group"]
AREA_UNIT = [*AREA, "year", "basis"]


class Basis(StrEnum):
    PUBLISHER = "publisher"
    SUM = "sum"


def area_groups(facts: Facts, schools: pd.DataFrame, city: str) -> pd.DataFrame:
    """`group_rates` by area, year and `Basis`, with `main`. A sum also has schools and coverage.

    `schools` is `school_groups`. A sum that is known to cover too little has no rate.
    """
    official = group_rates(facts.tables.group_totals, ["area", "year"])
    official = named_areas(facts, city).merge(official.rename(columns={"area": "name"}), on="name")
    areas = SchoolSets(area_members(facts, city))
    sums = _sums(facts, schools[schools["main"]], areas, official)
    rows = pd.concat(
        [official.assign(basis=Basis.PUBLISHER.value), sums.assign(basis=Basis.SUM.value)]
    ).sort_values([*AREA_UNIT, "group", "source"], ignore_index=True)
    return rows.assign(main=is_main(rows, AREA_UNIT))


def _sums(
    facts: Facts, rows: pd.DataFrame, areas: SchoolSets, official: pd.DataFrame
) -> pd.DataFrame:
    sums = _add_up(facts, rows, areas)
    sums = sums[sums["schools"] > 0]
    coverage, at_most = _coverage(facts, sums, rows, areas, official)
    is_thin = denoise(at_most) < LEAST_COVERAGE
    sums = sums.assign(
        coverage=coverage,
        rate=(sums["weighted"] / sums["students"]).mask(is_thin),
        absent=sums["absent"].where(~is_thin & (sums["counted"] == sums["schools"])),
        mark=first_that_applies({Mark.MISSING: is_thin}, Mark.PUBLISHED),
        source="",
    )
    # The rest is that of the same schools, so the two sides can be compared.
    parts = sums[sums["absent"].notna() & (sums["group"] != EVERYONE) & ~is_rest(sums["group"])]
    rests = rest_of(parts, parts["all_students"], parts["all_absent"]).assign(coverage=np.nan)
    sums = pd.concat([sums, rests]).drop_duplicates(AREA_GROUP)
    return sums[
        [*AREA_GROUP, "source", "students", "absent", "rate", "mark", "schools", "coverage"]
    ]


def _add_up(facts: Facts, rows: pd.DataFrame, areas: SchoolSets) -> pd.DataFrame:
    """By area, year and group: totals over its schools, and the `size` of the whole group."""
    given = facts.tables.groups
    totals = given.loc[given["group"] == EVERYONE, [*KEY, "source", "students"]].assign(
        all_absent=given["chronically_absent"]
    )
    rows = rows[rows["group"].isin(given["group"].unique())].merge(
        totals.rename(columns={"students": "all_students"}), how="left", on=[*KEY, "source"]
    )
    rows = rows.merge(_sizes_from_shares(facts, rows), how="outer", on=[*KEY, "group"])
    size = rows["students"].fillna(rows["from_share"])
    rate = exact_rate(rows)
    has_rate = rate.notna()
    is_counted = has_rate & (rows["absent"] + rows["all_absent"]).notna()
    return areas.add_up(
        rows,
        ["year", "group"],
        schools=has_rate,
        students=rows["students"].where(has_rate),
        weighted=rate * rows["students"],
        counted=is_counted,
        **{name: rows[name].where(is_counted) for name in ("absent", "all_students", "all_absent")},
        size=size,
        unsized=size.isna(),
    )


def _sizes_from_shares(facts: Facts, rows: pd.DataFrame) -> pd.DataFrame:
    """The size of each group that is also a share, for where its source hides or omits it."""
    shares = facts.tables.demographics.merge(rows[KEY].drop_duplicates())
    sizes = {
        share.removeprefix("pct_"): exact(shares, share) / 100 * shares["enrollment"]
        for share in SHARES
    }
    long = shares[KEY].assign(**sizes).melt(KEY, var_name="group", value_name="from_share")
    return long.merge(rows[["year", "group"]].drop_duplicates())


def _coverage(
    facts: Facts, sums: pd.DataFrame, rows: pd.DataFrame, areas: SchoolSets, official: pd.DataFrame
) -> tuple[pd.Series, pd.Series]:
    """The percentage of the group's students that are in the sum, and the most that it can be.

    The first is NaN where the size of some hidden group is unknown.
    """
    # Schools that give no groups at all are taken to have their share of each.
    schools = facts.panel[[*KEY, "students"]].merge(
        rows[KEY].drop_duplicates().assign(reports=1.0), how="left"
    )
    students = schools["students"]
    totals = areas.add_up(schools, ["year"], all=students, reporting=students * schools["reports"])
    totals = totals.set_index([*AREA, "year"])
    reporting = (totals["reporting"] / totals["all"]).rename("reporting")
    sized = sums.join(reporting[reporting > 0], on=[*AREA, "year"])["reporting"].fillna(1)
    published = official.groupby(AREA_GROUP)["students"].max().rename("published")
    published = sums.join(published, on=AREA_GROUP)["published"]
    whole = published.fillna(sums["size"] / sized).clip(lower=sums["students"])
    at_most = 100 * sums["students"] / whole
    return at_most.where(published.notna() | (sums["unsized"] == 0)), at_most
