"""Groups of schools taken together. A sum of schools is not the publisher's own total."""

import numpy as np
import pandas as pd

from analysis.tables import exact


def summed_rates(panel: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """A row per group and year: schools, students, rate (weighted by students)."""
    rows = panel[panel["rate"].notna() & (panel["students"] > 0)]
    sums = (
        rows.assign(absent=rows["rate"] * rows["students"])
        .groupby([*by, "year"])
        .agg(schools=("rate", "size"), students=("students", "sum"), absent=("absent", "sum"))
    )
    return sums.assign(rate=sums.pop("absent") / sums["students"]).reset_index()


def summed_recovery(recoveries: pd.DataFrame, group: pd.Series) -> pd.DataFrame:
    """Indexed by `group`, which is by school_id: schools, back, median_gap."""
    table = recoveries[["gap", "back"]].astype({"gap": float, "back": bool})
    return table.groupby(group.reindex(recoveries.index)).agg(
        schools=("gap", "size"), back=("back", "sum"), median_gap=("gap", "median")
    )


def gap_counts(recoveries: pd.DataFrame, width: int) -> pd.DataFrame:
    """Schools by recovery gap: low, high, schools. A bin holds its `high`, so 0 counts as back."""
    high = (recoveries["gap"].astype(float) / width).apply(np.ceil).astype(int) * width
    counts = high.value_counts().sort_index()
    return pd.DataFrame(
        {"low": counts.index - width, "high": counts.index, "schools": counts.to_numpy()}
    )


def rates_by_decile(standing: pd.DataFrame, year: str) -> pd.DataFrame:
    """A row per need decile: the median raw rate, and low to high, the middle 80% of schools."""
    rates = standing[standing["year"] == year].groupby("decile")["rate"]
    spread = {"low": rates.quantile(0.1), "median": rates.median(), "high": rates.quantile(0.9)}
    return pd.DataFrame({"schools": rates.size(), **spread}).reset_index()


def official_rates(totals: pd.DataFrame) -> pd.DataFrame:
    """The publisher's own totals that have an exact `rate`."""
    return totals.assign(rate=exact(totals, "pct_chronically_absent")).dropna(subset="rate")
