"""How often the usual range holds a school's rate, for each kind of school, beside ±2 of z."""

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise, side
from analysis.decile import deciles
from analysis.settings import Method
from analysis.usual_range import fit_range, usual_range

FIFTHS = 5
TWENTIETHS = 20


def coverage(scores: pd.DataFrame, method: Method) -> pd.DataFrame:
    """A row per `kind` (grade_band, students, expected) and `group` (a band, or a fifth from 1).
    The kind `expected_end` has the `lower` and the `higher` twentieth by expected rate.

    range_holds, z_holds: percentages of school-years. allowed: how far from its aim the range
    may be, given that a school's years are much alike and so count as one. met: it is no further.
    """
    groups = {
        "grade_band": scores["grade_band"],
        "students": _fifth(scores["students"]),
        "expected": _fifth(scores["expected"]),
        "expected_end": _outer_twentieth(scores["expected"]),
    }
    held = scores[["school_id"]].assign(
        in_range=100.0 * (scores["range_side"] == ""), in_z=100.0 * (scores["side"] == "")
    )
    table = (
        pd.concat([held.assign(kind=kind, group=group) for kind, group in groups.items()])
        .groupby(["kind", "group"])
        .agg(
            schools=("school_id", "nunique"),
            range_holds=("in_range", "mean"),
            z_holds=("in_z", "mean"),
        )
        .reset_index()
    )
    aim = method.range_coverage
    error = np.sqrt(aim * (100 - aim) / table["schools"])
    allowed = np.maximum(method.coverage_points, method.coverage_errors * error)
    return table.assign(allowed=allowed, met=denoise((table["range_holds"] - aim).abs()) <= allowed)


def held_out(scores: pd.DataFrame, method: Method) -> pd.DataFrame:
    """The scores, with each year's range fitted on the other years alone. Needs two years."""
    ranges = [
        usual_range(tried, fit_range(scores[scores["year"] != year], method))
        for year, tried in scores.groupby("year")
    ]
    return scores.assign(range_side=pd.concat(ranges)["range_side"])


def _outer_twentieth(values: pd.Series) -> pd.Series:
    position, count = denoise(values).rank(method="first"), len(values) // TWENTIETHS
    ends = side(position > len(values) - count, position <= count)
    return ends.where(ends != "")


def _fifth(values: pd.Series) -> pd.Series:
    return np.ceil(deciles(values) * FIFTHS / 10).astype(int).astype("str")
