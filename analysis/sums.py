"""Sums of schools. A sum is not the publisher's own total."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from analysis.membership import membership
from analysis.panel import EXTREMES


class SchoolSets:
    """Sets of schools, which may overlap: the city, its districts and its sectors, say."""

    def __init__(self, members: pd.DataFrame, unit: Sequence[str] = ("school_id",)) -> None:
        """`members` has school_id and the columns that name each set. `unit` is the columns that
        name one member, which is a school or else some part of one."""
        self.members, self.unit = members, list(unit)
        self.by = list(members.columns.drop("school_id"))
        sets, self._names = _numbered(members, self.by)
        units = members.set_index(self.unit).index
        self._units = units.unique()
        shape = len(self._names), len(self._units)
        self._has = membership(sets, self._units.get_indexer(units), shape)

    def add_up(self, rows: pd.DataFrame, each: list[str], **figures: pd.Series) -> pd.DataFrame:
        """A row per set and value of `each` that it has, in order: `schools`, which counts the
        rows, and the total of each figure. A member has at most one row for a value of `each`."""
        member = self._units.get_indexer(rows.set_index(self.unit).index)
        column, labels = _numbered(rows, each)

        def total(values: pd.Series | int) -> np.ndarray:
            # The spare last row takes the schools that are in no set.
            grid = np.zeros((len(self._units) + 1, len(labels)))
            grid[member, column] = np.nan_to_num(values)
            return self._has @ grid[:-1]

        counts = total(1).astype(int)
        cells = in_set, in_column = counts.nonzero()
        return pd.DataFrame(
            {name: values.array[in_set] for name, values in self._names.items()}
            | {name: values.array[in_column] for name, values in labels.items()}
            | {"schools": counts[cells]}
            | {name: total(values)[cells] for name, values in figures.items()}
        )


def _numbered(table: pd.DataFrame, columns: list[str]) -> tuple[np.ndarray, pd.DataFrame]:
    """A number for each row's values in `columns`, and those values by number."""
    numbers = table.groupby(columns).ngroup().to_numpy()
    return numbers, table[columns].iloc[np.unique(numbers, return_index=True)[1]]


def summed_rates(rows: pd.DataFrame, sets: SchoolSets) -> pd.DataFrame:
    """A row per set and year: schools, students, rate (weighted by students), and at_extremes: the
    percentage of the students whose school has a rate of exactly 0 or 100."""
    is_summed = rows["rate"].notna() & (rows["students"] > 0)
    rows = rows.loc[is_summed, [*sets.unit, "year", "students", "rate"]]
    rate, students = rows["rate"], rows["students"]
    at_extremes = 100 * students * rate.isin(EXTREMES)
    sums = sets.add_up(
        rows, ["year"], students=students, rate=rate * students, at_extremes=at_extremes
    )
    for mean in ("rate", "at_extremes"):
        sums[mean] /= sums["students"]
    return sums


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
