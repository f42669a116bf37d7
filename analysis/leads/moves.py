"""What changed since the year before: rates, and readings."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.arithmetic import HIGHER, LOWER, sampling_variance, side_beyond
from analysis.changes import NoChange
from analysis.facts import Facts
from analysis.leads.ranking import ERRORS, OWN_PART, Found, NoLeads, errors_among, in_doubt, ranked
from analysis.outcome_results import OutcomeResults
from analysis.reading import DIRECTIONS
from analysis.settings import shift_year
from analysis.tables import KEY

FEWEST_IN_A_BAND = 10
BAND_SDS = 2


@dataclass(frozen=True)
class YearOfChange:
    """Of the compared schools that have a comparable rate the year before."""

    schools: int
    median: float
    rose: int
    fell: int
    """By more than their sampling error."""


def one_year_changes(facts: Facts, results: OutcomeResults, year: str) -> Found:
    """`school_changes` into `year`, of compared schools, with what is needed to judge each.

    band_change: the median of its grade band. net: its own change less that. se: the sampling error
    of its change. rate_earlier: the rate two years before, where that is comparable too.
    resized: it counted so many more or fewer students that they may not be the same kind.
    """
    since, changes = shift_year(year, -1), results.changes
    compared = results.history.loc[results.history["left_out"] == "", [*KEY, "grade_band"]]
    pairs = changes[(changes["since"] == since) & (changes["year"] == year)].merge(compared, on=KEY)
    is_large = pairs["students_before"] >= facts.method.min_students
    rows = pairs[(pairs["why_not"] == "") & is_large].reset_index(drop=True)
    if rows.empty:
        is_parted = pairs["why_not"].isin(set(NoChange) - {NoChange.EXTREME_RATE}).any()
        return NoLeads.NOT_COMPARABLE if is_parted else NoLeads.NO_YEAR_BEFORE

    earlier = changes[(changes["since"] == shift_year(since, -1)) & (changes["year"] == since)]
    earlier = earlier[earlier["why_not"] == ""].set_index("school_id")
    # At the mean of the two rates, since one near 0 or 100 would have almost no error.
    mean = (rows["rate"] + rows["rate_before"]) / 2
    variance = sampling_variance(mean, rows["students"])
    variance += sampling_variance(mean, rows["students_before"])
    band_change = rows.groupby("grade_band")["change"].transform("median")
    return rows.assign(
        band_change=band_change,
        net=rows["change"] - band_change,
        se=variance**0.5,
        rate_earlier=rows["school_id"].map(earlier["rate_before"]),
        resized=abs(np.log(rows["students"] / rows["students_before"]))
        >= facts.method.composition_log_enrollment,
    )


def year_of_change(changes: pd.DataFrame) -> YearOfChange:
    sides = changes.loc[changes["clear"], "direction"]
    rose, fell = (int((sides == side).sum()) for side in (HIGHER, LOWER))
    return YearOfChange(len(changes), float(changes["change"].median()), rose, fell)


def moves(changes: pd.DataFrame, results: OutcomeResults) -> Found:
    """Changes that are beyond chance, and far from those of the same grade band."""
    band = changes.groupby("grade_band")["change"]
    limit = errors_among(len(changes)) * changes["se"]
    side = side_beyond(changes["net"], limit.clip(BAND_SDS * band.transform("std")))
    is_move = (side != "") & (side == changes["direction"]) & changes["clear"]
    rows = changes.assign(side=side, size=changes["net"].abs() - ERRORS * changes["se"])
    return ranked(_judged(rows[is_move & (band.transform("size") >= FEWEST_IN_A_BAND)], results))


def new_readings(changes: pd.DataFrame, results: OutcomeResults) -> Found:
    """Directions that are new, where the school's own rate brought that about.

    A reading also changes when a school edges over a line, or when its expected rate or its peers
    change. None of those is news.
    """
    readings = results.readings[[*KEY, "expected", "gap", "reading", "model_side"]]
    rows = changes.merge(readings, on=KEY).merge(
        readings.rename(columns={"year": "since"}),
        on=["school_id", "since"],
        suffixes=("", "_before"),
    )
    if rows.empty:
        return NoLeads.TOO_FEW_YEARS
    side, margin, moved = rows["reading"], ERRORS * rows["se"], rows["gap"] - rows["gap_before"]
    is_new = side.isin(DIRECTIONS) & (rows["model_side_before"] != side)
    is_clear = (side_beyond(moved, margin) == side) & (rows["direction"] == side) & rows["clear"]
    is_own = side_beyond(rows["net"], margin.clip(OWN_PART * moved.abs())) == side
    rows = rows.assign(side=side, size=rows["gap"].abs().clip(upper=rows["net"].abs()) - margin)
    return ranked(_judged(rows[is_new & is_clear & is_own], results))


def _judged(rows: pd.DataFrame, results: OutcomeResults) -> pd.DataFrame:
    """rebound: much of the change only undoes that of the year before, which was the odd one."""
    rebound = (rows["rate_earlier"] - rows["rate_before"]) / rows["change"] >= OWN_PART
    return rows.assign(rebound=rebound, doubted=in_doubt(rows, results) | rebound | rows["resized"])
