"""Candidate (b): the gap from the publisher's own comparison group, checked before use."""

import pandas as pd

from analysis.arithmetic import denoise, side_beyond
from analysis.settings import Method, Years
from analysis.tables import KEY, exact, exact_absence


def official_gaps(
    benchmark: pd.DataFrame, panel: pd.DataFrame, years: Years, method: Method
) -> pd.DataFrame:
    """A row per adjusted school and fitted year whose benchmark row covers the same grades.

    official_rate, comparison, gap: all from the benchmark table, which may count differently.
    usable: false where a whole band's gaps are off (band_mean_gap). side: beyond that year's SDs.
    """
    single = benchmark[~benchmark.duplicated(KEY, keep=False)]
    rows = single[KEY].assign(
        official_students=single["students"],
        official_rate=exact_absence(single),
        comparison=exact(single, "pct_comparison"),
    )
    is_fitted = panel["adjusted"] & panel["year"].isin(years.fitted)
    rows = panel.loc[is_fitted, [*KEY, "grade_band", "students", "rate"]].merge(
        rows.dropna(), on=KEY
    )
    covered = denoise(100 * rows["official_students"] / rows["students"])
    rows = rows[covered >= method.benchmark_cover].reset_index(drop=True)

    gap = rows["official_rate"] - rows["comparison"]
    band = gap.groupby([rows["year"], rows["grade_band"]])
    band_mean = denoise(band.transform("mean"))
    # A small band's mean proves nothing alone. It is taken to share a fault that a large band
    # shows in the same year and the same direction.
    bias = side_beyond(band_mean, method.benchmark_max_bias)
    proves = (bias != "") & (band.transform("size") >= method.benchmark_min_band)
    off = proves.groupby([rows["year"], bias]).transform("any").astype(bool)
    usable_gap = gap.mask(off)
    limit = method.benchmark_sds * usable_gap.groupby(rows["year"]).transform("std")
    return rows.assign(
        gap=gap, band_mean_gap=band_mean, usable=~off, side=side_beyond(usable_gap, limit)
    )
