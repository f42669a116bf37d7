"""How often the usual range holds a school's rate, for each kind of school, beside ±2 of z."""

import numpy as np
import pandas as pd

from analysis.arithmetic import HIGHER, LOWER, denoise
from analysis.decile import deciles, positions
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
    place, few = positions(scores["expected"]), len(scores) // TWENTIETHS
    bands, (school, _) = np.asarray(scores["grade_band"]), pd.factorize(scores["school_id"])
    groups = {
        "expected": _fifths(scores["expected"]),
        "expected_end": {HIGHER: place >= len(scores) - few, LOWER: place < few},
        "grade_band": {band: bands == band for band in sorted(set(bands))},
        "students": _fifths(scores["students"]),
    }
    in_range, in_z = (100 * (np.asarray(scores[name]) == "") for name in ("range_side", "side"))
    table = pd.DataFrame(
        [
            (kind, group, len(np.unique(school[rows])), in_range[rows].mean(), in_z[rows].mean())
            for kind, own in groups.items()
            for group, rows in own.items()
            if rows.any()
        ],
        columns=["kind", "group", "schools", "range_holds", "z_holds"],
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


def _fifths(values: pd.Series) -> dict[str, np.ndarray]:
    fifth = np.ceil(deciles(values) * FIFTHS / 10)
    return {str(number): fifth == number for number in range(1, FIFTHS + 1)}
