"""The student groups of a folder: in full, for the preview's tables, and in their public form."""

from dataclasses import dataclass

import pandas as pd

from analysis.facts import Facts
from analysis.groups.areas import AREA_GROUP, AREA_UNIT, area_groups
from analysis.groups.gaps import widest_gaps
from analysis.groups.public import make_public
from analysis.groups.rates import beside_others, exact_rate
from analysis.groups.schools import school_groups
from analysis.tables import KEY

_RATE = ["group", "source", "students", "rate", "mark", "all_rate", "rest_rate", "rest_gap"]


@dataclass(frozen=True)
class PublicGroups:
    """Rounded figures, and nothing of a group under ten. Pages print these as they are.

    `mark` is a `Mark`: with a bound, `rate` is the bound, and with `suppressed` or `missing` it is
    NaN. all_rate and rest_rate are of the same source; they and rest_gap are NaN beside a bound.
    """

    schools: pd.DataFrame
    """school_id, year, group, source, students, rate, mark, all_rate, rest_rate, rest_gap,
    peer_count, peer_rate. `all` has a row for each source."""
    areas: pd.DataFrame
    """kind, name, year, basis, the same from group to rest_gap, the rate's `decimals`, and
    `first`: the row to lead with, for its area, year and group. A sum also has `schools`, and
    `coverage`: the percentage of the group's students in it, rounded down, or NaN if unknown."""


@dataclass(frozen=True)
class Groups:
    """Exact figures, which only the preview may hold."""

    facts: Facts
    city: str
    schools: pd.DataFrame
    """`school_groups`."""
    areas: pd.DataFrame
    """`area_groups`."""

    def table(self) -> pd.DataFrame:
        """A row per school, year and group. A bound, or a group under ten, has no rate."""
        rows = self.schools[self.schools["main"]]
        rows = rows.assign(rate=exact_rate(rows))
        columns = [*KEY, "group", "students", "rate", "peer_count", "peer_rate"]
        return rows[columns].reset_index(drop=True)

    def widest_gaps(self) -> pd.DataFrame:
        return widest_gaps(self.schools, self.facts)

    def public(self) -> PublicGroups:
        schools, areas = make_public(self.schools, self.areas, self.facts, self.city)
        schools, areas = beside_others(schools, KEY), beside_others(areas, AREA_UNIT)
        # The publisher's rows are sorted before the sums.
        is_later = areas[areas["main"] & areas["rate"].notna()].duplicated(AREA_GROUP)
        areas["first"] = ~is_later.reindex(areas.index, fill_value=True)
        return PublicGroups(
            schools=schools[[*KEY, *_RATE, "peer_count", "peer_rate"]],
            areas=areas[[*AREA_UNIT, *_RATE, "decimals", "first", "schools", "coverage"]],
        )


def study_groups(facts: Facts, city: str) -> Groups:
    schools = school_groups(facts)
    return Groups(facts, city, schools, area_groups(facts, schools, city))
