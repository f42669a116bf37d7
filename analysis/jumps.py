"""Sudden changes in a school, which are often changes in how it is counted or in who it is."""

from enum import StrEnum

import pandas as pd

from analysis.arithmetic import a_year_earlier, denoise
from analysis.breaks import follows_break
from analysis.settings import Method, Years
from analysis.tables import GRADES, KEY, Mark

POVERTY = [*KEY, "pct_poverty_given", "pct_poverty_mark"]


class Jump(StrEnum):
    POVERTY = "poverty_jump"
    ENROLLMENT = "enrollment_jump"
    GRADES = "grades_jump"


def jumps(
    panel: pd.DataFrame, attendance: pd.DataFrame, years: Years, method: Method
) -> pd.DataFrame:
    """A row per school, later `year` and `kind`: before, after. None is across an accepted break.

    The two are shares or their bounds, enrollments, or numbers of grades. Excluded years count,
    since a change from the baseline runs through them.
    """
    found = [
        _poverty(panel.loc[~panel["borrowed"], POVERTY], years, method).assign(
            kind=Jump.POVERTY.value
        ),
        _enrollment(panel, years, method).assign(kind=Jump.ENROLLMENT.value),
        _grades(attendance, method).assign(kind=Jump.GRADES.value),
    ]
    return pd.concat(found).sort_values(KEY, kind="stable", ignore_index=True)


def across_jump(found: pd.DataFrame, rows: pd.DataFrame) -> pd.Series:
    """For rows of school_id, since and year: whether the school jumped between the two years."""
    pairs = rows[["school_id", "since", "year"]].reset_index(names="row")
    pairs = pairs.merge(found[KEY], on="school_id", suffixes=("", "_jump"))
    within = (pairs["since"] < pairs["year_jump"]) & (pairs["year_jump"] <= pairs["year"])
    return pd.Series(rows.index.isin(pairs.loc[within, "row"]), rows.index)


def _poverty(panel: pd.DataFrame, years: Years, method: Method) -> pd.DataFrame:
    """Where a share is a bound, only the move that the bound makes certain counts."""
    given, mark = panel["pct_poverty_given"], panel["pct_poverty_mark"]
    least, most = given.mask(mark == Mark.BELOW, 0), given.mask(mark == Mark.ABOVE, 100)
    move = (least - a_year_earlier(panel, most)).clip(lower=a_year_earlier(panel, least) - most)
    return _steps(panel, "pct_poverty", denoise(move) >= method.alert_poverty, years)


def _enrollment(panel: pd.DataFrame, years: Years, method: Method) -> pd.DataFrame:
    """A handful of students is no jump, however small the school."""
    after = panel["enrollment_given"]
    before = a_year_earlier(panel, after)
    times = denoise((after / before).clip(lower=before / after))
    is_large = (times >= method.alert_enrollment) & ((after - before).abs() >= method.min_students)
    return _steps(panel, "enrollment", is_large, years)


def _steps(panel: pd.DataFrame, measure: str, jumped: pd.Series, years: Years) -> pd.DataFrame:
    after = panel[f"{measure}_given"]
    steps = panel[KEY].assign(before=a_year_earlier(panel, after), after=after)
    return steps[jumped & ~follows_break(years.breaks, measure, panel)]


def _grades(attendance: pd.DataFrame, method: Method) -> pd.DataFrame:
    """From the rows by grade. A school that grows or closes a grade at a time makes no jump."""
    rows = attendance.loc[attendance["grade"].isin(GRADES[1:]) & (attendance["students"] != 0), KEY]
    counts = rows.groupby(KEY).size().astype(float).reset_index(name="after")
    counts["before"] = a_year_earlier(counts, counts["after"])
    return counts[(counts["after"] - counts["before"]).abs() >= method.alert_grades]
