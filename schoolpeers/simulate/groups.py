"""Which of a school's students are chronically absent. Each split adds up to the school's count."""

import numpy as np
import pandas as pd

from analysis.tables import EVERYONE, RACE_SHARES, REST
from schoolpeers.simulate.absence import Absence
from schoolpeers.simulate.grids import YEARS, Random, per_school, printed, to_rows
from schoolpeers.simulate.official import totals_table
from schoolpeers.simulate.students import Students

# How far a group's rate is above the rest's, on the scale of arcsin √rate.
USUAL_GAPS = {"poverty": 0.14, "temp_housing": 0.2, "english_learners": 0.0, "disabilities": 0.1}
PLANTED_GROUP, PLANTED_GAP = "disabilities", 0.7
SMALLEST_GROUP = 10
GROUP_YEARS = YEARS[-3:]

Counts = dict[str, tuple[np.ndarray, np.ndarray]]
"""For each group, the grids of its students and of those who are chronically absent."""


def draw_groups(
    schools: pd.DataFrame, students: Students, absence: Absence, random: Random
) -> Counts:
    counted, absent = absence.counted.sum(axis=2), absence.absent.sum(axis=2)
    groups = {EVERYONE: (counted, absent)}
    left, left_absent = counted, absent
    for race in RACE_SHARES:
        size = np.minimum((students.shares[race] * counted).round().astype(int), left)
        own = _at_random(size, left, left_absent, random)
        groups[race.removeprefix("pct_")] = size, own
        left, left_absent = left - size, left_absent - own

    girls = random.binomial(counted, 0.485)
    absent_girls = _at_random(girls, counted, absent, random)
    groups |= {"female": (girls, absent_girls), "male": (counted - girls, absent - absent_girls)}

    for group, usual in USUAL_GAPS.items():
        share = students.shares[f"pct_{group}"]
        is_planted = per_school(schools["role"] == "group_gap") & (group == PLANTED_GROUP)
        above = np.where(is_planted, PLANTED_GAP, usual) * (1 - share)
        chance = np.sin(np.minimum(np.arcsin(absence.rate**0.5) + above, np.pi / 2)) ** 2
        size = (share * counted).round().astype(int)
        # The school's count is settled, so a large group has little room to differ by chance.
        luck = random.normal(0, 1, size.shape) * np.sqrt(size * chance * (1 - chance) * (1 - share))
        own = (size * chance + luck).round().astype(int)
        fewest, most = np.maximum(absent - (counted - size), 0), np.minimum(absent, size)
        groups[group] = size, own.clip(fewest, most)
    return groups


def _at_random(
    size: np.ndarray, among: np.ndarray, absent: np.ndarray, random: Random
) -> np.ndarray:
    """How many of `size` students, drawn blindly from `among`, are absent."""
    drawn = random.hypergeometric(absent, np.maximum(among, 1) - absent, np.maximum(size, 1))
    return np.where(size > 0, drawn, 0)


def groups_table(schools: pd.DataFrame, groups: Counts) -> pd.DataFrame:
    """Counts, and for charters bare rates. A small group keeps its size, and hides the rest."""
    has_none = (schools["sector"] == "transfer") | schools["role"].isin(
        ["suppressed", "bounded_rate", "zero_rate"]
    )
    keep = per_school(~has_none) & np.isin(YEARS, GROUP_YEARS)
    is_charter = per_school(schools["sector"] == "charter")
    parts = []
    for group, (size, absent) in groups.items():
        counts, rates = absent.astype(object), printed(100 * absent / size.clip(min=1))
        counts[size < SMALLEST_GROUP] = rates[size < SMALLEST_GROUP] = "s"
        parts.append(
            to_rows(
                schools,
                keep & (size > 0),
                group=group,
                students=size,
                chronically_absent=np.where(is_charter, "", counts),
                pct_chronically_absent=np.where(is_charter, rates, ""),
            )
        )
    return pd.concat(parts)


def group_totals_table(schools: pd.DataFrame, groups: Counts, city: str) -> pd.DataFrame:
    """From the baseline on for the city and its regions. The districts' are a year behind."""
    (counted, absent), (housed, housed_absent) = groups[EVERYONE], groups["temp_housing"]
    groups = groups | {f"{REST}temp_housing": (counted - housed, absent - housed_absent)}
    totals = pd.concat(
        totals_table(schools, *counts, city).assign(group=group) for group, counts in groups.items()
    )
    is_district = totals["area"].isin(schools["district"])
    keep = totals["year"].isin(GROUP_YEARS[:-1]) | ~is_district
    columns = ["area", "year", "group", "students", "chronically_absent"]
    return totals.loc[keep, columns].sort_index(kind="stable")
