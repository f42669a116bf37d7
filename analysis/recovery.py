"""Recovery (D10): how far a school's raw rate is from where it was in the baseline year."""

from enum import StrEnum

import pandas as pd

from analysis.arithmetic import by_year, denoise, first_that_applies, sampling_variance, side
from analysis.breaks import across_break
from analysis.outcome import ABSENCE
from analysis.panel import EXTREMES
from analysis.settings import Method, Years

COLUMNS = [
    *("baseline", "peak", "peak_year", "endpoint", "gap", "fraction", "gap_se"),
    *("gap_earlier", "gap_later", "fraction_earlier", "fraction_later", "gap_earlier_se"),
    *("back", "state", "later_differs", "has_peak", "progress"),
    *("sector", "grade_band", "adjusted_sector"),
]
LEVEL = 0.1
"""Rates are printed to a tenth, so two that are closer than this can look the same."""


class State(StrEnum):
    BACK = "back"
    LEVEL = "level"
    """Not back, but over the baseline by too little to print."""
    HIGHER = "higher"


class Progress(StrEnum):
    """What became of the rise from the baseline to the peak, on the two-year average."""

    NO_PEAK = "no_peak"
    NO_RISE = "no_rise"
    UNDONE = "undone"
    RELAPSED = "relapsed"
    """Undone on average, but the latest year is higher than the baseline."""
    PARTLY_UNDONE = "partly_undone"
    AT_PEAK = "at_peak"
    OVER_PEAK = "over_peak"


class NoRecovery(StrEnum):
    """Why a school has none. The first that applies is given."""

    NO_YEARS = "no_years"
    NO_RATE = "no_rate"
    EXTREME_RATE = "extreme_rate"
    BREAK = "break"


def why_no_recovery(panel: pd.DataFrame, years: Years) -> pd.Series:
    """By school_id: a `NoRecovery`, or "" where recovery can be measured."""
    if years.baseline is None or not years.endpoint:
        return pd.Series(NoRecovery.NO_YEARS.value, pd.Index(panel["school_id"].unique()), "str")
    rates = by_year(panel, "rate", (years.baseline, *years.endpoint))
    reasons = {
        NoRecovery.NO_RATE: rates.isna().any(axis=1),
        NoRecovery.EXTREME_RATE: rates.isin(EXTREMES).any(axis=1),
        NoRecovery.BREAK: across_break(
            years.breaks, ABSENCE, rates.index, years.baseline, years.latest
        ),
    }
    return first_that_applies(reasons)


def recovery(panel: pd.DataFrame, years: Years, method: Method) -> pd.DataFrame:
    """Indexed by school_id, for schools of any sector but those of `why_no_recovery`.

    `_earlier` and `_later` use one endpoint year alone. state: a `State`; `back` is the first of
    those. later_differs: the latest year alone is on the other side of the baseline. has_peak:
    the peak is over the baseline, and so deserves the name. progress: a `Progress`.
    """
    if years.baseline is None or not years.endpoint:
        return pd.DataFrame(columns=COLUMNS, index=pd.Index([], dtype="str", name="school_id"))
    needed = (years.baseline, *years.endpoint)
    rates = by_year(panel, "rate", needed)[why_no_recovery(panel, years) == ""]
    baseline, earlier, later = (rates[year] for year in needed)
    endpoint = (earlier + later) / 2

    is_surge = panel["year"].isin(years.peak) & ~panel["rate"].isin(EXTREMES)
    surge = panel.loc[is_surge, ["school_id", "year", "rate"]].dropna()
    peaks = surge.sort_values("rate", ascending=False, kind="stable").drop_duplicates("school_id")
    peaks = peaks.set_index("school_id").reindex(rates.index)
    peak = peaks["rate"]
    rise = (peak - baseline).where(denoise(peak - baseline) >= method.min_surge)

    students = by_year(panel, "students", needed).reindex(rates.index)
    at_baseline, at_earlier, at_later = (sampling_variance(rates[y], students[y]) for y in needed)
    table = pd.DataFrame(
        {
            "baseline": baseline,
            "peak": peak,
            "peak_year": peaks["year"].fillna(""),
            "endpoint": endpoint,
            "gap": denoise(endpoint - baseline),
            "fraction": denoise((peak - endpoint) / rise),
            "gap_se": (at_baseline + (at_earlier + at_later) / 4) ** 0.5,
            "gap_earlier": denoise(earlier - baseline),
            "gap_later": denoise(later - baseline),
            "fraction_earlier": denoise((peak - earlier) / rise),
            "fraction_later": denoise((peak - later) / rise),
            "gap_earlier_se": (at_baseline + at_earlier) ** 0.5,
        }
    )
    about = panel[["school_id", *COLUMNS[-3:]]].drop_duplicates("school_id").set_index("school_id")
    return _judged(table).join(about)


def _judged(table: pd.DataFrame) -> pd.DataFrame:
    state, later = (
        first_that_applies({State.BACK: gap <= 0, State.LEVEL: gap < LEVEL}, State.HIGHER)
        for gap in (table["gap"], table["gap_later"])
    )
    back, over_peak = state == State.BACK, denoise(table["endpoint"] - table["peak"])
    relapsed = back & (later == State.HIGHER)
    progress = {
        Progress.NO_PEAK: table["peak"].isna(),
        Progress.NO_RISE: table["fraction"].isna(),
        Progress.RELAPSED: relapsed,
        Progress.UNDONE: back,
        Progress.AT_PEAK: over_peak.abs() < LEVEL,
        Progress.OVER_PEAK: over_peak > 0,
    }
    return table.assign(
        back=back,
        state=state,
        later_differs=relapsed | ((state == State.HIGHER) & (later == State.BACK)),
        has_peak=denoise(table["peak"] - table["baseline"]) >= LEVEL,
        progress=first_that_applies(progress, Progress.PARTLY_UNDONE),
    )


def of_adjusted_sectors(recoveries: pd.DataFrame) -> pd.DataFrame:
    return recoveries[recoveries["adjusted_sector"].astype(bool)]


def in_large_bands(recoveries: pd.DataFrame, method: Method) -> pd.DataFrame:
    """Those that can be outliers."""
    rows = of_adjusted_sectors(recoveries)
    return rows[rows.groupby("grade_band")["gap"].transform("size") >= method.recovery_min_band]


def recovery_outliers(recoveries: pd.DataFrame, method: Method) -> pd.DataFrame:
    """Extreme for their band under both endpoints. Indexed by school_id: side."""
    listed = in_large_bands(recoveries, method)
    two_year, one_year = (_extreme_side(listed, gap, method) for gap in ("gap", "gap_earlier"))
    return two_year[(two_year != "") & (two_year == one_year)].to_frame("side")


def _extreme_side(recoveries: pd.DataFrame, column: str, method: Method) -> pd.Series:
    gap = recoveries[column].astype(float)
    band = gap.groupby(recoveries["grade_band"])
    tail = method.recovery_tail / 100
    low, median, high = (denoise(band.transform("quantile", q)) for q in (tail, 0.5, 1 - tail))
    clear = (gap - median).abs() > method.recovery_errors * recoveries[f"{column}_se"]
    return side(clear & (gap > high), clear & (gap < low))
