"""Composition-stable (D11): whether a school's students are much the same mix as before."""

from enum import StrEnum

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise, first_that_applies
from analysis.breaks import across_break
from analysis.residual import Fit
from analysis.settings import Method, Years
from analysis.tables import SHARES, Mark, no_rows

MENTIONED_ONLY = "pct_temp_housing"
MEASURES = (*SHARES, "enrollment")
DRIFT_TYPES = {
    **dict.fromkeys(("school_id", "measure", "course"), "str"),
    **dict.fromkeys(("start", "end", "change"), "float"),
    **dict.fromkeys(("moved", "start_bounded", "end_bounded"), "bool"),
}


class Course(StrEnum):
    """What one measure did. The first that applies is given."""

    BREAK = "break"
    UNKNOWN = "unknown"
    UNEVEN = "uneven"
    """The latest year is on the other side of the start from the average, or it alone moved."""
    UP = "up"
    DOWN = "down"
    HIDDEN = "hidden"
    """No move shows, but a bound could hide one."""
    STEADY = "steady"


class Steadiness(StrEnum):
    """What may be said of a school. The last three are all composition-stable."""

    CHANGED = "changed"
    ON_AVERAGE = "on_average"
    WHERE_SHOWN = "where_shown"
    STEADY = "steady"


def drift(panel: pd.DataFrame, since: str | None, years: Years, method: Method) -> pd.DataFrame:
    """A row per school and measure: start, end, change, moved, start_bounded, end_bounded, course.

    Only schools with demographics in `since` and both endpoint years, and only measures that
    the folder has in those years. Enrollment's change is a log ratio. A missing value is not
    filled here, since a median says nothing of whether this school moved. Nor is a change
    measured across a break.
    """
    if since is None or not years.endpoint:
        return no_rows(DRIFT_TYPES)
    three = _three_years(panel, since, years)
    ids = three[0].index
    key = pd.MultiIndex.from_product([ids, MEASURES], names=["school_id", "measure"])
    rows = key.to_frame(index=False)
    start, earlier, later = (_long(year).where(_long(year, "_given").notna()) for year in three)
    bounded = [_long(year, "_mark").isin([Mark.ABOVE, Mark.BELOW]) for year in three]
    parted = [across_break(years.breaks, each, ids, since, years.latest) for each in MEASURES]
    broken = pd.Series(np.column_stack(parted).ravel())

    end, is_size = (earlier + later) / 2, rows["measure"] == "enrollment"
    change, moved = _change(start, end.mask(broken), is_size, method)
    latest_change, latest_moved = _change(start, later, is_size, method)
    courses = {
        Course.BREAK: broken,
        Course.UNKNOWN: change.isna(),
        Course.UNEVEN: (moved & (change * latest_change <= 0)) | (~moved & latest_moved),
        Course.UP: moved & (change > 0),
        Course.DOWN: moved,
        Course.HIDDEN: bounded[0] | bounded[1] | bounded[2],
    }
    rows = rows.assign(
        course=first_that_applies(courses, Course.STEADY),
        start=start,
        end=end,
        change=change,
        moved=moved,
        start_bounded=bounded[0],
        end_bounded=bounded[1] | bounded[2],
    )
    is_in_folder = (end - start).notna().groupby(rows["measure"]).transform("any")
    return rows[is_in_folder].reset_index(drop=True).astype(DRIFT_TYPES)


def _long(year: pd.DataFrame, suffix: str = "") -> pd.Series:
    """A value for each school and each of MEASURES, from the columns that end in `suffix`."""
    return pd.Series(year.reindex(columns=[each + suffix for each in MEASURES]).to_numpy().ravel())


def _change(
    start: pd.Series, end: pd.Series, is_size: pd.Series, method: Method
) -> tuple[pd.Series, pd.Series]:
    """The change, and whether it is a move."""
    change = (end - start).mask(is_size, np.log((end / start).where(is_size)))
    limit = np.where(is_size, method.composition_log_enrollment, method.composition_points)
    return change, denoise(change).abs() >= limit


def stable(drifts: pd.DataFrame) -> pd.Series:
    """By school_id, for the schools where it is known: one move settles it, one gap does not.

    Enrollment alone says nothing of who attends, so it settles nothing.
    """
    tested = drifts[drifts["measure"] != MENTIONED_ONLY]
    unknown = tested["change"].isna()
    flags = tested.assign(unknown=unknown, share=~unknown & (tested["measure"] != "enrollment"))
    has = flags.groupby("school_id")[["moved", "unknown", "share"]].any()
    return ~has.loc[has["share"] & (has["moved"] | ~has["unknown"]), "moved"]


def steadiness(drifts: pd.DataFrame) -> pd.Series:
    """By school_id, for the schools of `stable`: a `Steadiness`."""
    is_stable, tested = stable(drifts), drifts[drifts["measure"] != MENTIONED_ONLY]

    def having(course: Course) -> pd.Series:
        return is_stable.index.to_series().isin(tested.loc[tested["course"] == course, "school_id"])

    kinds = {
        Steadiness.CHANGED: ~is_stable,
        Steadiness.ON_AVERAGE: having(Course.UNEVEN),
        Steadiness.WHERE_SHOWN: having(Course.HIDDEN),
    }
    return first_that_applies(kinds, Steadiness.STEADY)


def composition_points(panel: pd.DataFrame, fit: Fit | None, years: Years) -> pd.Series:
    """By school_id: how far the change in its students since then moves its expected rate."""
    if fit is None or years.composition_start is None or not years.endpoint:
        return pd.Series(dtype=float)
    since = years.composition_start
    first, earlier, later = _three_years(panel, since, years)
    for measure in MEASURES:
        term = "log_enrollment" if measure == "enrollment" else measure
        broken = across_break(years.breaks, measure, first.index, since, years.latest)
        first[term] = first[term].mask(broken)
    # The need terms offset one another, so a sum with one of them missing would mislead.
    start, end = fit.line(first), (fit.line(earlier) + fit.line(later)) / 2
    return pd.Series(fit.in_points(end) - fit.in_points(start), first.index).dropna()


def _three_years(panel: pd.DataFrame, since: str, years: Years) -> list[pd.DataFrame]:
    is_own = panel["has_demographics"] & ~panel["borrowed"] & panel["adjusted_sector"]
    tables = [
        panel[is_own & (panel["year"] == year)].set_index("school_id")
        for year in (since, *years.endpoint)
    ]
    in_all = tables[0].index.intersection(tables[1].index).intersection(tables[2].index)
    return [table.loc[in_all] for table in tables]
