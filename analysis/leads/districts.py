"""Districts whose schools are together far from their expected rates."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from analysis.arithmetic import HIGHER, side_beyond
from analysis.facts import Facts
from analysis.leads.ranking import ERRORS, Found, NoLeads, errors_among, in_doubt, ranked
from analysis.outcome_results import OutcomeResults

FEWEST_SCHOOLS = 5
ON_ITS_SIDE = 2 / 3
"""Of its schools, so that one large school cannot make the lead."""
IN_DOUBT = 1 / 3


def districts(facts: Facts, results: OutcomeResults, year: str) -> Found:
    """rate, expected: means of its schools', by students. on_side: how many have a gap on its side.

    Chance here is how much single schools differ from their expected rates, which is far more
    than their sampling error. The usual range measures it.
    """
    schools = results.readings[results.readings["year"] == year].assign(since=year)
    schools = schools.merge(facts.tables.schools[["school_id", "district"]], on="school_id")
    sums = _sums(schools, results, facts.method.range_coverage)
    rows = sums[(sums["district"] != "") & (sums["schools"] >= FEWEST_SCHOOLS)]
    if rows.empty or len(sums) < 2:
        return NoLeads.NO_DISTRICTS
    gap = rows["rate"] - rows["expected"]
    # On the curved scale the gaps do not average zero.
    beyond_all = gap - np.average(schools["gap"], weights=schools["students"])
    side = side_beyond(beyond_all, errors_among(len(rows)) * rows["se"])
    rows = rows.assign(
        side=side,
        since=year,
        year=year,
        gap=gap,
        on_side=rows["over"].where(side == HIGHER, rows["under"]),
        size=gap.abs() - ERRORS * rows["se"],
        doubted=rows["in_doubt"] >= IN_DOUBT * rows["schools"],
    )
    is_shared = rows["on_side"] >= ON_ITS_SIDE * rows["schools"]
    return ranked(rows[(side != "") & (side == side_beyond(gap, 0)) & is_shared])


def _sums(schools: pd.DataFrame, results: OutcomeResults, coverage: float) -> pd.DataFrame:
    sds_wide = 2 * NormalDist().inv_cdf(0.5 + coverage / 200)
    spread = (schools["range_high"] - schools["range_low"]) / sds_wide
    district, students = schools["district"], schools["students"]
    weight = students / students.groupby(district).transform("sum")
    parts = {
        "schools": 1,
        "students": students,
        "rate": weight * schools["rate"],
        "expected": weight * schools["expected"],
        "variance": (weight * spread) ** 2,
        "over": schools["gap"] > 0,
        "under": schools["gap"] < 0,
        "in_doubt": in_doubt(schools, results),
    }
    sums = pd.DataFrame(parts).groupby(district).sum()
    ids = schools.groupby("district")["school_id"].agg(list)
    return sums.assign(se=sums["variance"] ** 0.5, school_ids=ids).reset_index()
