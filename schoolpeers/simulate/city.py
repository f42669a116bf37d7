"""Draw a whole city."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import pandas as pd

from analysis.tables import EVERYONE, KEY
from schoolpeers.simulate.absence import attendance_table, draw_absence
from schoolpeers.simulate.geography import district_boundaries
from schoolpeers.simulate.grids import Random
from schoolpeers.simulate.groups import draw_groups, group_totals_table, groups_table
from schoolpeers.simulate.official import benchmark_table, totals_table
from schoolpeers.simulate.outcomes import OUTCOMES, outcomes_table, suspensions_table
from schoolpeers.simulate.roles import Cases, Truths, cast_later_roles, who_plays
from schoolpeers.simulate.schools import draw_schools
from schoolpeers.simulate.settings import CITY_NAME, dataset_settings
from schoolpeers.simulate.students import demographics_table, draw_students

SCHOOL_COLUMNS = [
    *("school_id", "name", "sector", "grade_band", "grades", "admission", "topics", "district"),
    *("region", "address", "building", "phone", "latitude", "longitude"),
]
# With random numbers of its own, a part can change without changing the others.
SUSPENSIONS_STREAM, GROUPS_STREAM = 1, 2


@dataclass(frozen=True)
class City:
    settings: dict[str, Any]
    """What dataset.toml holds."""
    tables: dict[str, pd.DataFrame]
    """Each table by its file's name, with cells as a publisher prints them (`s`, `<1.2`)."""
    boundaries: dict[str, Any]
    truths: Truths
    cases: Cases


def simulate_city(
    schools: int = 300, seed: int = 1, outcomes: Collection[str] = OUTCOMES, groups: bool = True
) -> City:
    """The same size and seed always give the same city; the defaults give the example city.

    Leaving out outcomes or the groups changes nothing else.
    """
    random = Random(seed)
    drawn = draw_schools(schools, random)
    students = draw_students(drawn, random)
    absence = draw_absence(drawn, students, random)
    drawn["role"] = cast_later_roles(drawn, students.shares["pct_poverty"][:, -1])
    results = pd.concat(
        [
            outcomes_table(drawn, students, absence, random),
            suspensions_table(drawn, students, Random([seed, SUSPENSIONS_STREAM])),
        ]
    )
    counts = draw_groups(drawn, students, absence, Random([seed, GROUPS_STREAM]))
    yearly = {
        "attendance": attendance_table(drawn, absence),
        "demographics": demographics_table(drawn, students),
        "outcomes": results[results["measure"].isin(outcomes)],
        "benchmark": benchmark_table(drawn, absence, random),
    }
    of_areas = {"totals": totals_table(drawn, *counts[EVERYONE], CITY_NAME)}
    if groups:
        yearly["groups"] = groups_table(drawn, counts)
        of_areas["group_totals"] = group_totals_table(drawn, counts, CITY_NAME)
    yearly = {
        name: table.sort_values(KEY, ignore_index=True)
        for name, table in yearly.items()
        if len(table)
    }
    truths, cases = Truths(**who_plays(drawn, Truths)), Cases(**who_plays(drawn, Cases))
    return City(
        settings=dataset_settings(cases, len(drawn), outcomes),
        tables={"schools": drawn[SCHOOL_COLUMNS], **yearly, **of_areas},
        boundaries=district_boundaries(schools),
        truths=truths,
        cases=cases,
    )
