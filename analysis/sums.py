"""The rate of a group of schools taken together. It is not the publisher's own total."""

import pandas as pd


def summed_rates(panel: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """A row per group and year: schools, students, rate (weighted by students)."""
    rows = panel[panel["rate"].notna() & (panel["students"] > 0)]
    sums = (
        rows.assign(absent=rows["rate"] * rows["students"])
        .groupby([*by, "year"])
        .agg(schools=("rate", "size"), students=("students", "sum"), absent=("absent", "sum"))
    )
    return sums.assign(rate=sums.pop("absent") / sums["students"]).reset_index()
