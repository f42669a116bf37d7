"""Composition-stable (D11): whether a school's students are much the same mix as before."""

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise
from analysis.residual import Fit
from analysis.settings import Method, Years
from analysis.tables import SHARES, Mark

MENTIONED_ONLY = "pct_temp_housing"
DRIFT_TYPES = {
    **dict.fromkeys(("school_id", "measure"), "str"),
    **dict.fromkeys(("start", "end", "change"), "float"),
    **dict.fromkeys(("moved", "start_bounded", "end_bounded"), "bool"),
}


def drift(panel: pd.DataFrame, since: str | None, years: Years, method: Method) -> pd.DataFrame:
    """A row per school and measure: start, end, change, moved, start_bounded, end_bounded.

    Only schools with demographics in `since` and both endpoint years, and only measures that
    the folder has in those years. Enrollment's change is a log ratio. A missing value is not
    filled here, since a median says nothing of whether this school moved.
    """
    rows = [pd.DataFrame(columns=list(DRIFT_TYPES)).astype(DRIFT_TYPES)]
    if since is None or not years.endpoint:
        return rows[0]
    first, earlier, later = _three_years(panel, since, years)
    for measure in (*SHARES, "enrollment"):
        start, *ends = (
            year[measure].where(year[f"{measure}_given"].notna())
            for year in (first, earlier, later)
        )
        end = (ends[0] + ends[1]) / 2
        if measure == "enrollment":
            change, limit = (end / start).apply(np.log), method.composition_log_enrollment
        else:
            change, limit = end - start, method.composition_points
        if change.notna().any():
            row = {
                "measure": measure,
                "start": start,
                "end": end,
                "change": change,
                "moved": denoise(change).abs() >= limit,
                "start_bounded": _bounded(first, measure),
                "end_bounded": _bounded(earlier, measure) | _bounded(later, measure),
            }
            rows.append(pd.DataFrame(row).reset_index())
    return pd.concat(rows).sort_values("school_id", kind="stable", ignore_index=True)


def stable(drifts: pd.DataFrame) -> pd.Series:
    """By school_id, for the schools where it is known: one move settles it, one gap does not."""
    tested = drifts[drifts["measure"] != MENTIONED_ONLY]
    moved = tested.groupby("school_id")["moved"].any()
    incomplete = tested["change"].isna().groupby(tested["school_id"]).any()
    return ~moved[moved | ~incomplete]


def composition_points(panel: pd.DataFrame, fit: Fit | None, years: Years) -> pd.Series:
    """By school_id: how far the change in its students since then moves its expected rate."""
    if fit is None or years.composition_start is None or not years.endpoint:
        return pd.Series(dtype=float)
    first, earlier, later = _three_years(panel, years.composition_start, years)
    # The need terms offset one another, so a sum with one of them missing would mislead.
    start, end = fit.line(first), (fit.line(earlier) + fit.line(later)) / 2
    return (fit.in_points(end) - fit.in_points(start)).dropna()


def _three_years(panel: pd.DataFrame, since: str, years: Years) -> list[pd.DataFrame]:
    known = panel[panel["has_demographics"] & panel["adjusted_sector"]].set_index("school_id")
    tables = [known[known["year"] == year] for year in (since, *years.endpoint)]
    in_all = tables[0].index.intersection(tables[1].index).intersection(tables[2].index)
    return [table.loc[in_all] for table in tables]


def _bounded(year: pd.DataFrame, measure: str) -> pd.Series:
    marks = year.get(f"{measure}_mark", pd.Series("", year.index))
    return marks.isin([Mark.ABOVE, Mark.BELOW])
