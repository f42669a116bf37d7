"""Draw a whole city."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from analysis.tables import KEY
from schoolpeers.simulate.absence import attendance_table, draw_absence
from schoolpeers.simulate.geography import district_boundaries
from schoolpeers.simulate.grids import Random
from schoolpeers.simulate.official import benchmark_table, totals_table
from schoolpeers.simulate.outcomes import outcomes_table
from schoolpeers.simulate.roles import Cases, Truths, who_plays
from schoolpeers.simulate.roster import draw_roster
from schoolpeers.simulate.settings import CITY_NAME, dataset_settings
from schoolpeers.simulate.students import demographics_table, draw_students

SCHOOL_COLUMNS = [
    *("school_id", "name", "sector", "grade_band", "grades", "admission", "topics", "district"),
    *("region", "address", "building", "phone", "latitude", "longitude"),
]


@dataclass(frozen=True)
class City:
    settings: dict[str, Any]
    """What dataset.toml holds."""
    tables: dict[str, pd.DataFrame]
    """Each table by its file's name, with cells as a publisher prints them (`s`, `<1.2`)."""
    boundaries: dict[str, Any]
    truths: Truths
    cases: Cases


def simulate_city(schools: int = 300, seed: int = 1) -> City:
    """The same size and seed always give the same city; the defaults give the example city."""
    random = Random(seed)
    roster = draw_roster(schools, random)
    students = draw_students(roster, random)
    absence = draw_absence(roster, students, random)
    yearly = {
        "attendance": attendance_table(roster, absence),
        "demographics": demographics_table(roster, students),
        "outcomes": outcomes_table(roster, students, absence, random),
        "benchmark": benchmark_table(roster, absence, random),
    }
    truths, cases = Truths(**who_plays(roster, Truths)), Cases(**who_plays(roster, Cases))
    return City(
        settings=dataset_settings(cases, len(roster)),
        tables={
            "schools": roster[SCHOOL_COLUMNS],
            **{name: table.sort_values(KEY, ignore_index=True) for name, table in yearly.items()},
            "totals": totals_table(roster, absence, CITY_NAME),
        },
        boundaries=district_boundaries(schools),
        truths=truths,
        cases=cases,
    )
