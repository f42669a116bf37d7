"""Who is chronically absent.

Effects add up on the scale of arcsin √rate, where 0.01 is about one point at a rate of 35%.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.tables import GRADES
from schoolpeers.simulate.grids import YEARS, Random, per_school, printed, to_rows
from schoolpeers.simulate.roles import TRUTHS
from schoolpeers.simulate.students import SELECTIVITY, SMALLEST_COUNT, Students

PANDEMIC = np.array([0, -0.015, 0.03, 0.16, 0.12, 0.095, 0.075])
YEARLY_NOISE = np.array([1.5, 1.5, 4, 2, 1, 1, 1])  # remote learning made 2020-21 erratic
BY_GRADE = np.array([14, 7, 2, -1, -4, -5, -6, -4, -3, -2, 5, 7, 6, 13]) / 100
BY_SECTOR = {"district": 0, "charter": -0.06, "special": 0.05, "transfer": 0.5}
SCHOOL_SPREAD, HIGH_SCHOOL_FACTOR = 0.045, 1.7
FIRST_YEAR_BY_GRADE = "2021-22"

PLANTED = {
    "higher": [0.26] * 7,
    "lower": [-0.26] * 7,
    "recovered": [0.24, 0.22, 0.18, 0.12, 0.04, 0, 0],
    "unrecovered": [-0.22, -0.22, -0.12, -0.05, 0, 0, 0],
    "rising": [0.05, 0.05, 0, -0.08, -0.12, 0, 0.12],
    "falling": [-0.05, -0.05, 0, 0.08, 0.12, 0, -0.12],
    "cohorts_up": [0, 0, 0, 0, 0.06, -0.12, 0.12],
    "cohorts_down": [0, 0, 0, 0, -0.06, 0.12, -0.12],
}


@dataclass(frozen=True)
class Absence:
    """`counted` and `absent` have a third axis, for the grade."""

    predictable: np.ndarray
    """The rate, from 0 to 1, that the students and the kind of school account for."""
    counted: np.ndarray
    absent: np.ndarray

    @property
    def rate(self) -> np.ndarray:
        return self.absent.sum(axis=2) / self.counted.sum(axis=2)


def draw_absence(schools: pd.DataFrame, students: Students, random: Random) -> Absence:
    shares = students.shares
    level = (
        0.07
        + 0.4 * shares["pct_economic_need"]
        + 0.2 * shares["pct_temp_housing"]
        + 0.3 * shares["pct_disabilities"]
        - 0.1 * shares["pct_english_learners"]
        - 0.02 * np.log(students.enrollment / 450)
        - 0.04 * per_school(schools["admission"].map(SELECTIVITY).fillna(0))
        + per_school(schools["sector"].map(BY_SECTOR))
        + PANDEMIC * (0.4 + 0.75 * shares["pct_economic_need"])
    )
    counted = _count_by_grade(schools, students, random)
    predictable = (counted * _rate_by_grade(level)).sum(axis=2) / counted.sum(axis=2)
    absent = random.binomial(counted, _rate_by_grade(level + _school_effects(schools, random)))
    return Absence(predictable, counted, absent)


def _rate_by_grade(level: np.ndarray) -> np.ndarray:
    return np.sin((level[:, :, None] + BY_GRADE).clip(0.1, 1.45)) ** 2


def _school_effects(schools: pd.DataFrame, random: Random) -> np.ndarray:
    """What a school adds of its own: a lasting part, a yearly part, and whatever was planted."""
    lasting = random.normal(0, SCHOOL_SPREAD, (len(schools), 1))
    yearly = random.normal(0, 0.014, (len(schools), len(YEARS))) * YEARLY_NOISE
    is_high = schools["last_grade"] == 12
    effects = (lasting + yearly) * per_school(is_high.map({True: HIGH_SCHOOL_FACTOR, False: 1}))
    effects[schools["role"].isin(TRUTHS)] = 0
    for role, planted in PLANTED.items():
        effects[schools["role"] == role] = planted
    # To stand out among high schools takes more.
    effects[is_high & schools["role"].isin(["higher", "lower"])] *= 1.3
    effects[schools["role"] == "bounded_rate"] = -0.15
    return effects


def _count_by_grade(schools: pd.DataFrame, students: Students, random: Random) -> np.ndarray:
    """Everyone on the register during the year, which is more than on any one day."""
    grade = np.arange(len(GRADES)) - 1
    first, last = per_school(schools["first_grade"]), per_school(schools["last_grade"])
    taught = np.where((grade >= first) & (grade <= last), np.where(grade < 0, 0.5, 1), 0)
    turnover = 1.01 + 0.2 * students.shares["pct_temp_housing"]
    turnover[schools["role"] == "high_turnover"] = 1.35
    turnover[schools["role"] == "tiny"] = 1
    weights = taught[:, None, :] * random.lognormal(0, 0.08, (*turnover.shape, len(GRADES)))
    weights /= weights.sum(axis=2, keepdims=True)
    return (weights * (students.enrollment * turnover)[:, :, None]).round().astype(int)


def attendance_table(schools: pd.DataFrame, absence: Absence) -> pd.DataFrame:
    """Counts for most schools, bare rates for charters, and nothing for transfer schools."""
    is_latest = np.array(YEARS) == YEARS[-1]
    is_suppressed = per_school(schools["role"] == "suppressed") & is_latest
    is_bounded = per_school(schools["role"] == "bounded_rate") & is_latest
    has_counts = per_school(schools["sector"].isin(["district", "special"])) & ~is_bounded

    def counts(grade: str, counted: np.ndarray, absent: np.ndarray, keep: object) -> pd.DataFrame:
        is_hidden = is_suppressed | (counted <= SMALLEST_COUNT)
        return to_rows(
            schools,
            has_counts & (counted > 0) & np.asarray(keep),
            grade=grade,
            students=np.where(is_hidden, "s", counted.astype(object)),
            chronically_absent=np.where(is_hidden, "s", absent.astype(object)),
            source="attendance",
        )

    counted = absence.counted.sum(axis=2)
    rates = printed(100 * absence.rate)
    rates[schools["role"] == "zero_rate", -2:] = 0.0
    rates[is_bounded] = [f"<{bound:.0f}" for bound in 5 + 5 * (20 * absence.rate[is_bounded] // 1)]
    is_charter = per_school(schools["sector"] == "charter")
    by_grade = np.array(YEARS) >= FIRST_YEAR_BY_GRADE
    parts = [
        counts("all", counted, absence.absent.sum(axis=2), True),
        to_rows(
            schools,
            is_charter | is_bounded,
            grade="all",
            students=counted,
            pct_chronically_absent=rates,
            source=np.where(is_charter, "quality", "attendance"),
        ),
        *(
            counts(grade, absence.counted[:, :, at], absence.absent[:, :, at], by_grade)
            for at, grade in enumerate(GRADES)
        ),
    ]
    return pd.concat(parts)
