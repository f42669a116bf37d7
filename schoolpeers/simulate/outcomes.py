"""Test results, and high schools' attendance, dropout, graduation and college enrollment."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from schoolpeers.simulate.absence import Absence
from schoolpeers.simulate.grids import YEARS, Random, per_school, printed, to_rows
from schoolpeers.simulate.students import Students


@dataclass(frozen=True)
class Measure:
    """In log odds: the usual level, and how it moves with a school's advantage."""

    name: str
    level: float
    slope: float
    part_counted: float
    for_high_schools: bool
    missing_years: tuple[str, ...] = ()


UNTESTED = ("2019-20", "2020-21")
MEASURES = (
    Measure("ela", -0.05, 1.0, 0.55, False, UNTESTED),
    Measure("math", -0.15, 1.15, 0.55, False, UNTESTED),
    Measure("graduation", 1.7, 0.9, 0.24, True),
    Measure("dropout", -3.2, -0.9, 1, True),
    Measure("college", 0.6, 0.8, 0.2, True, YEARS[-1:]),
)
SMALLEST_GROUP = 16


def outcomes_table(
    schools: pd.DataFrame, students: Students, absence: Absence, random: Random
) -> pd.DataFrame:
    shares = students.shares
    advantage = (
        -2.0 * (shares["pct_economic_need"] - 0.78)
        - 1.5 * (shares["pct_disabilities"] - 0.22)
        - 0.8 * (shares["pct_english_learners"] - 0.15)
        - 1.5 * (absence.rate - 0.35)
        + random.normal(0, 0.25, (len(schools), 1))
    )
    is_reported = per_school(schools["sector"].isin(["district", "transfer"]))
    is_high = is_reported & per_school(schools["last_grade"] == 12)
    is_tested = is_reported & per_school(schools["first_grade"] <= 8)

    parts = []
    for measure in MEASURES:
        noise = random.normal(0, 0.1, advantage.shape)
        chance = 1 / (1 + np.exp(-measure.level - measure.slope * advantage - noise))
        group = np.ceil(measure.part_counted * students.enrollment).astype(int)
        pct = printed(100 * random.binomial(group, chance) / group)
        pct[group < SMALLEST_GROUP] = "s"
        keep = is_high if measure.for_high_schools else is_tested
        keep = keep & ~np.isin(YEARS, measure.missing_years)
        parts.append(to_rows(schools, keep, measure=measure.name, students=group, pct=pct))

    daily = 97.5 - 17 * absence.rate - 9 * absence.rate**2 + random.normal(0, 0.5, advantage.shape)
    parts.append(
        to_rows(
            schools,
            is_high,
            measure="attendance",
            students=students.enrollment,
            pct=printed(daily.clip(max=99.5)),
        )
    )
    return pd.concat(parts)
