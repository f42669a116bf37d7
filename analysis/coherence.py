"""Cohort coherence (D12): whether a school's grades all moved the same way in one year."""

from itertools import pairwise

import pandas as pd
import scipy

from analysis.arithmetic import denoise, side
from analysis.breaks import follows_break
from analysis.outcome import ABSENCE
from analysis.panel import EXTREMES
from analysis.settings import Method, Years, shift_year
from analysis.tables import GRADES, KEY, Tables, exact_absence

NEXT_GRADE = dict(pairwise(GRADES[GRADES.index("K") :]))


def transitions(tables: Tables, years: Years, method: Method) -> pd.DataFrame:
    """A row per school, later `year` and later `grade`, for schools of the adjusted sectors.

    grade_before, rate_before, students_before: the same pseudo-cohort a year earlier.
    net: the change, less the median change (`typical`) of that grade and year.
    churned: the cohort's size changed a lot, so it is less the same children.
    """
    schools, rows = tables.schools, tables.attendance
    adjusted = schools.loc[schools["sector"].isin(method.adjusted_sectors), "school_id"]
    cohorts = rows[[*KEY, "grade", "students"]].assign(rate=exact_absence(rows))
    # One grade can truly be at 0 or 100. It is the whole school that cannot.
    is_extreme = (cohorts["grade"] == "all") & cohorts["rate"].isin(EXTREMES)
    cohorts = cohorts[
        cohorts["school_id"].isin(adjusted)
        & ~cohorts["year"].isin(years.excluded)
        & (cohorts["students"] >= method.min_cohort)
        & cohorts["rate"].notna()
        & ~is_extreme.groupby([cohorts["school_id"], cohorts["year"]]).transform("any")
    ]
    before = cohorts[cohorts["grade"].isin(NEXT_GRADE)]
    next_year = {year: shift_year(year, 1) for year in before["year"].unique()}
    before = before.assign(
        grade_before=before["grade"],
        grade=before["grade"].map(NEXT_GRADE).astype("str"),
        year=before["year"].map(next_year).astype("str"),
    )
    pairs = cohorts.merge(before, on=[*KEY, "grade"], suffixes=("", "_before"))
    pairs = pairs[~follows_break(years.breaks, ABSENCE, pairs)]
    change = pairs["rate"] - pairs["rate_before"]
    typical = change.groupby([pairs["year"], pairs["grade"]]).transform("median")
    growth = 100 * (pairs["students"] / pairs["students_before"] - 1)
    return pairs.assign(
        change=change,
        typical=typical,
        net=denoise(change - typical),
        churned=denoise(growth).abs() > method.cohort_churn,
        order=pairs["grade"].map(GRADES.index),
    ).sort_values([*KEY, "order"], ignore_index=True)


def coherence(moves: pd.DataFrame, method: Method) -> pd.DataFrame:
    """A row per school and later year with enough transitions.

    agreeing: the transitions with the commoner sign. direction: that sign, "" for a tie.
    chance: how often coin flips agree as well, either way. high: that is rare.
    """
    counts = (
        moves.assign(up=moves["net"] > 0, down=moves["net"] < 0)
        .groupby(KEY)
        .agg(
            transitions=("net", "size"),
            up=("up", "sum"),
            down=("down", "sum"),
            churned=("churned", "sum"),
            mean_net=("net", "mean"),
        )
        .reset_index()
    )
    counts = counts[counts["transitions"] >= method.min_transitions].reset_index(drop=True)
    agreeing = counts[["up", "down"]].max(axis=1)
    chance = coin_flip_chance(agreeing, counts["transitions"])
    return counts.assign(
        agreeing=agreeing,
        coherence=agreeing / counts["transitions"],
        direction=side(counts["up"] > counts["down"], counts["down"] > counts["up"]),
        chance=chance,
        high=chance <= method.coherence_chance,
    )


def coin_flip_chance(agreeing: pd.Series, flips: pd.Series) -> pd.Series:
    """2 × P(Binomial(flips, ½) ≥ agreeing), at most 1."""
    at_least = scipy.special.bdtrc(agreeing.to_numpy(int) - 1, flips.to_numpy(int), 0.5)
    return denoise(pd.Series(2 * at_least, flips.index).clip(upper=1))
