"""Groups of schools taken together. A sum of schools is not the publisher's own total."""

from collections.abc import Sequence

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


def summed_recovery(recoveries: pd.DataFrame, members: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """A row per group of `members`, which has school_id and `by`: schools, back, median_gap."""
    table = recoveries[["gap", "back"]].astype({"gap": float, "back": bool})
    return (
        members.join(table, on="school_id", how="inner")
        .groupby(by, as_index=False)
        .agg(schools=("gap", "size"), back=("back", "sum"), median_gap=("gap", "median"))
    )


def gap_counts(recoveries: pd.DataFrame, edges: Sequence[float]) -> list[int]:
    """The schools whose recovery gap is up to each edge, and then those over the last.

    A bin holds its upper edge, so a gap of 0 is counted with the schools that are back.
    """
    bins = np.searchsorted(edges, recoveries["gap"].astype(float))
    return np.bincount(bins, minlength=len(edges) + 1).tolist()


def rates_by_decile(standing: pd.DataFrame, year: str) -> pd.DataFrame:
    """A row per need decile: the median raw rate, and low to high, the middle 80% of schools."""
    rates = standing[standing["year"] == year].groupby("decile")["rate"]
    spread = {"low": rates.quantile(0.1), "median": rates.median(), "high": rates.quantile(0.9)}
    return pd.DataFrame({"schools": rates.size(), **spread}).reset_index()


def official_rates(totals: pd.DataFrame) -> pd.DataFrame:
    """The publisher's own totals that have an exact `rate`."""
    return totals.assign(rate=exact(totals, "pct_chronically_absent")).dropna(subset="rate")
