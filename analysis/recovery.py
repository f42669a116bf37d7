"""Recovery (D10): how far a school's raw rate is from where it was in the baseline year."""

import pandas as pd

from analysis.arithmetic import by_year, denoise, sampling_variance, side
from analysis.settings import Method, Years

COLUMNS = [
    *("baseline", "peak", "peak_year", "endpoint", "gap", "fraction", "gap_se"),
    *("gap_earlier", "gap_later", "fraction_earlier", "fraction_later", "gap_earlier_se"),
    *("sector", "grade_band", "adjusted_sector"),
]


def recovery(panel: pd.DataFrame, years: Years, method: Method) -> pd.DataFrame:
    """Indexed by school_id, for schools of any sector with the baseline and both endpoint years.

    `_earlier` and `_later` use one endpoint year alone.
    """
    if years.baseline is None or not years.endpoint:
        return pd.DataFrame(columns=COLUMNS, index=pd.Index([], dtype="str", name="school_id"))
    needed = (years.baseline, *years.endpoint)
    rates = by_year(panel, "rate", needed).dropna()
    baseline, earlier, later = (rates[year] for year in needed)
    endpoint = (earlier + later) / 2

    surge = panel[panel["year"].isin(years.peak)].dropna(subset="rate")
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
    return table.join(panel.drop_duplicates("school_id").set_index("school_id")[COLUMNS[-3:]])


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
