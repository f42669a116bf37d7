"""Trend (D4): the change in a school's gap from the first scored year to the last."""

import pandas as pd

from analysis.arithmetic import side_beyond
from analysis.breaks import across_break
from analysis.outcome import ABSENCE
from analysis.settings import Method, Years


def trend(
    scores: pd.DataFrame, years: Years, method: Method, measure: str = ABSENCE
) -> pd.DataFrame:
    """Indexed by school_id, for schools scored in both years with no break between them.

    direction: "" is no clear change. There is none where the two years were fitted on largely
    different schools: a gap from one region's line is not a gap from the whole city's.
    """
    by_school = scores.set_index("school_id")
    first = by_school[(by_school["year"] == years.scored[0]) & (len(years.scored) > 1)]
    last = by_school[by_school["year"] == years.latest]
    if _students_in_both(first, last) < method.trend_same_schools:
        last = last.iloc[:0]
    last = last[~across_break(years.breaks, measure, last.index, years.scored[0], years.latest)]
    first, last = first.align(last, join="inner", axis=0)
    change = last["gap"] - first["gap"]
    margin = method.trend_errors * (first["se"] ** 2 + last["se"] ** 2) ** 0.5
    return pd.DataFrame(
        {
            "grade_band": last["grade_band"],
            "gap_change": change,
            "z_change": last["z"] - first["z"],
            "rate_change": last["rate"] - first["rate"],
            "margin": margin,
            "direction": side_beyond(change, margin),
        }
    )


def _students_in_both(first: pd.DataFrame, last: pd.DataFrame) -> float:
    """The percentage of students at schools scored in both years, in the year where it is less."""
    if first.empty or last.empty:
        return 0
    both = first.index.intersection(last.index)
    return min(
        100 * year["students"][both].sum() / year["students"].sum() for year in (first, last)
    )


def unusual_trends(trends: pd.DataFrame, method: Method) -> pd.DataFrame:
    """The clear changes that are also large for their band. Indexed by school_id: side."""
    band_sd = trends.groupby("grade_band")["gap_change"].transform("std")
    large = side_beyond(trends["gap_change"], method.trend_sds * band_sd) != ""
    return trends.loc[large & (trends["direction"] != ""), "direction"].to_frame("side")
