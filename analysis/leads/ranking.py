"""What every kind of lead shares: the allowance for chance, and the order."""

from enum import StrEnum
from statistics import NormalDist

import pandas as pd

from analysis.alerts import Alert
from analysis.arithmetic import denoise
from analysis.jumps import Jump
from analysis.outcome_results import OutcomeResults
from analysis.tables import KEY

CHANCE = 0.05
ERRORS = 2
"""Sampling errors. Leads are ranked on their figure less this many, so that small schools do not
win by luck."""
OWN_PART = 1 / 2
"""A figure is put down to one thing only where that makes up this much of it."""
# A swing is not among these, since every large move has one.
DOUBTS = (Alert.EXTREME, Alert.FAR_UNDER, Alert.FEW_TESTED, Alert.FEW_COUNTED, *Jump)


class NoLeads(StrEnum):
    """Why a folder cannot have a kind of lead."""

    NO_READINGS = "no_readings"
    NO_YEAR_BEFORE = "no_year_before"
    NOT_COMPARABLE = "not_comparable"
    TOO_FEW_YEARS = "too_few_years"
    NO_POVERTY = "no_poverty"
    NO_WELCOME_SIDE = "no_welcome_side"
    NO_DISTRICTS = "no_districts"
    NO_OTHER_OUTCOME = "no_other_outcome"
    NO_GROUPS = "no_groups"


Found = pd.DataFrame | NoLeads
"""A row per lead: school_id or district, side, `since` and `year` (the years that it rests on),
students, rate, size, doubted, and its kind's own evidence."""


def errors_among(tested: int) -> float:
    """The sampling errors at which chance names any of so many in one search out of twenty."""
    return -NormalDist().inv_cdf(CHANCE / 2 / max(tested, 1))


def in_doubt(rows: pd.DataFrame, results: OutcomeResults) -> pd.Series:
    """For rows of school_id, since and year: whether the lead may be an artefact of the records.

    A jump into `since` comes before the lead, and does not count unless that is its only year.
    """
    alerts = results.alerts.loc[results.alerts["kind"].isin(DOUBTS), [*KEY, "kind"]]
    pairs = rows[[*KEY, "since"]].reset_index(names="row")
    pairs = pairs.merge(alerts.rename(columns={"year": "raised"}), on="school_id")
    is_before = pairs["kind"].isin(list(Jump)) & (pairs["raised"] == pairs["since"])
    is_before &= pairs["since"] < pairs["year"]
    within = pairs["raised"].between(pairs["since"], pairs["year"]) & ~is_before
    return pd.Series(rows.index.isin(pairs.loc[within, "row"]), rows.index)


def ranked(rows: pd.DataFrame, *before_size: str) -> pd.DataFrame:
    """The doubted last; otherwise the largest first. Ties keep their order, which is by id."""
    by = ["doubted", *before_size, "size"]
    ascending = [name == "doubted" for name in by]
    rows = rows.assign(size=denoise(rows["size"].astype(float)))
    return rows.sort_values(by, ascending=ascending, kind="stable", ignore_index=True)
