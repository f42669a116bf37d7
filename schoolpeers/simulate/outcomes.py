"""Test results, high schools' own outcomes, and suspensions, which stand for a newsroom's own."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.outcome import ABSENCE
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
    new_test: float = 0
    """How far the level moves in NEW_TEST_YEAR."""


UNTESTED = ("2019-20", "2020-21")
MEASURES = (
    Measure("ela", -0.05, 1.0, 0.55, False, UNTESTED),
    Measure("math", -0.15, 1.15, 0.55, False, UNTESTED, new_test=0.5),
    Measure("graduation", 1.7, 0.9, 0.24, True),
    Measure("dropout", -3.2, -0.9, 1, True),
    Measure("college", 0.6, 0.8, 0.2, True, YEARS[-1:]),
)
OUTCOMES = (ABSENCE, *(measure.name for measure in MEASURES), "attendance", "suspensions")
SMALLEST_GROUP = 16
NEW_TEST_YEAR = "2023-24"
# In log odds, in place of what the school would add of its own.
PLANTED = {
    **dict.fromkeys(["ela_higher", "math_higher", "suspensions_higher"], 1.5),
    **dict.fromkeys(["ela_lower", "math_lower"], -1.5),
    # Most students graduate, so there is far less room above than below.
    "graduation_higher": 2.5,
    "graduation_lower": -1.2,
}


def outcomes_table(
    schools: pd.DataFrame, students: Students, absence: Absence, random: Random
) -> pd.DataFrame:
    shares = students.shares
    lasting = random.normal(0, 0.25, (len(schools), 1))
    advantage = (
        -2.0 * (shares["pct_economic_need"] - 0.78)
        - 1.5 * (shares["pct_disabilities"] - 0.22)
        - 0.8 * (shares["pct_english_learners"] - 0.15)
        - 1.5 * (absence.rate - 0.35)
        + lasting
    )
    is_reported = per_school(schools["sector"].isin(["district", "transfer"]))
    is_high = is_reported & per_school(schools["last_grade"] == 12)
    is_tested = is_reported & per_school(schools["first_grade"] <= 8)

    parts = []
    for measure in MEASURES:
        noise = random.normal(0, 0.1, advantage.shape)
        chance = 1 / (1 + np.exp(-measure.level - measure.slope * advantage - noise))
        group = np.ceil(measure.part_counted * students.enrollment).astype(int)
        shift = _planted(schools, measure.name, instead_of=measure.slope * lasting + noise)
        shift += measure.new_test * (np.array(YEARS) >= NEW_TEST_YEAR)
        pct = printed(100 * _shifted(random.binomial(group, chance), group, shift) / group)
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


def suspensions_table(schools: pd.DataFrame, students: Students, random: Random) -> pd.DataFrame:
    """Rare in the early grades, where many schools truly suspend nobody."""
    own = random.normal(0, 0.3, (len(schools), 1))
    log_odds = (
        np.where(per_school(schools["last_grade"] > 5), -3, -4.6)
        + 1.5 * (students.shares["pct_economic_need"] - 0.78)
        + own
        + _planted(schools, "suspensions", instead_of=own)
    )
    suspended = random.binomial(students.enrollment, 1 / (1 + np.exp(-log_odds)))
    return to_rows(
        schools,
        per_school(schools["sector"] == "district") & np.isin(YEARS, YEARS[-3:]),
        measure="suspensions",
        students=students.enrollment,
        pct=printed(100 * suspended / students.enrollment),
    )


def _planted(schools: pd.DataFrame, measure: str, instead_of: np.ndarray) -> np.ndarray:
    by_role = {role: effect for role, effect in PLANTED.items() if role.startswith(measure)}
    return np.nan_to_num(per_school(schools["role"].map(by_role).astype(float)) - instead_of)


def _shifted(count: np.ndarray, group: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
    """Moving a count that is already drawn leaves every other school's draws as they were."""
    weighted = count * np.exp(log_odds)
    return (group * weighted / (weighted + group - count)).round()
