"""Telling shares that run from 0 to 1 from percentages that are truly small.

Files are pasted together a year or a source at a time, so each such part is judged alone.
"""

import numpy as np
import pandas as pd

from analysis.tables import RACE_SHARES, exact
from schoolpeers.folder.layout import MAX_OUTCOMES, Kind
from schoolpeers.folder.table import Table

# Only these can really be 1% or less at every school.
MAY_BE_TINY = {"pct_english_learners", "pct_temp_housing", *RACE_SHARES, "dropout"}
FEWEST_TO_JUDGE = 3
TOO_MANY_TO_BE_TINY = 100
TIMES_THE_OTHER_YEARS = 20
RACE_TOTAL = (80, 102)


def check_scale(table: Table) -> None:
    shares = _shares(table)
    if shares.empty:
        return
    by = [name for name in ("year", "source", "group") if name in table.values]
    parts = table.values.groupby(by).ngroup().to_numpy()
    suspects = {name: _under_one(shares[name], parts) for name in shares.columns}
    suspects = {name: rows for name, rows in suspects.items() if rows.any()}
    years = {name: set(table.values.loc[rows, "year"]) for name, rows in suspects.items()}
    sure_years = {year for name in years.keys() - MAY_BE_TINY for year in years[name]}
    for name, rows in suspects.items():
        part = "" if rows.sum() == shares[name].count() else _part(table, rows)
        if years[name] & sure_years or _are_fractions(table, shares, name, rows):
            table.refuse(
                name if name in table.layout.columns else "pct",
                rows & (rows.index == shares[name].where(rows).idxmax()),
                f"is the highest {name}{part}, so these shares seem to be on a scale of 0 to 1."
                " Percentages run from 0 to 100: multiply by 100 or, if they truly are this small,"
                " write them with a percent sign (0.4%).",
            )
        else:
            table.mention(
                rows,
                f"every {name}{part} is 1 or under, and is read as 1% or under. If the scale is"
                " 0 to 1, multiply by 100.",
            )


def _shares(table: Table) -> pd.DataFrame:
    """The published numbers that have no percent sign, a column for each share or measure."""
    values = table.values
    shares = pd.DataFrame(
        {
            name: exact(values, name).mask(values[f"{name}_percent"])
            for name, kind in table.layout.columns.items()
            if kind is Kind.PERCENT
        }
    )
    if "measure" in values:
        measures = values["measure"].value_counts().index[:MAX_OUTCOMES]
        return pd.DataFrame({m: shares["pct"].where(values["measure"] == m) for m in measures})
    return shares


def _under_one(share: pd.Series, parts: np.ndarray) -> pd.Series:
    """The rows of each part in which no value is over 1."""
    if share.max() <= 1:
        return share.notna() & (share.max() > 0)
    large, not_zero = np.bincount(parts, share > 1), np.bincount(parts, share > 0)
    return share.notna() & ((large == 0) & (not_zero >= FEWEST_TO_JUDGE))[parts]


def _part(table: Table, rows: pd.Series) -> str:
    found = table.values[rows]
    sources = ", ".join(sorted(set(found.get("source", [])) - {""}))
    named = ", ".join([*sorted(set(found.get("group", []))), *sorted(set(found["year"]))])
    return f" of {named}{f' from {sources}' if sources else ''}"


def _are_fractions(table: Table, shares: pd.DataFrame, name: str, rows: pd.Series) -> bool:
    """Whether the rest of the table shows that a share which may be tiny is not."""
    share, found = shares.loc[rows, name], table.values[rows]
    if shares.loc[~rows, name].mean() > TIMES_THE_OTHER_YEARS * share.mean():
        return True
    if name in RACE_SHARES:
        races = found[list(RACE_SHARES)]
        totals = races.mul(races.max().le(1).map({True: 100, False: 1})).sum(axis="columns")
        if totals.median() > RACE_TOTAL[1]:
            return False
        if totals.median() > RACE_TOTAL[0] > races.sum(axis="columns").median():
            return True
    if name == "dropout":
        return False
    students = (share / 100 * found["enrollment"])[share > 0]
    return students.median() < 0.5 or found["school_id"].nunique() >= TOO_MANY_TO_BE_TINY
