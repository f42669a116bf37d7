"""Small pieces of arithmetic that several measures share."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

import numpy as np
import pandas as pd

HIGHER = "higher"
LOWER = "lower"

Values = TypeVar("Values", pd.Series, pd.DataFrame, np.ndarray)


def denoise(values: Values) -> Values:
    """Round away float noise, so that 35.3 - 30.3 is exactly 5 and a tie is a tie anywhere."""
    return values.round(9)


def side(is_higher: pd.Series, is_lower: pd.Series) -> pd.Series:
    """`higher`, `lower` or "" for each row. Higher always means more absence."""
    return pd.Series(np.select([is_higher, is_lower], [HIGHER, LOWER], ""), is_higher.index, "str")


def first_that_applies(tests: Mapping[Any, pd.Series], otherwise: str = "") -> pd.Series:
    """For each row, the name of the first test that it meets."""
    chosen = np.select(list(tests.values()), list(map(str, tests)), str(otherwise))
    return pd.Series(chosen, next(iter(tests.values())).index, "str")


def side_beyond(values: pd.Series, limit: pd.Series | float) -> pd.Series:
    """The side of each value that is strictly further from zero than `limit`."""
    return side(denoise(values - limit) > 0, denoise(values + limit) < 0)


def common_side(gaps: Collection[float]) -> str:
    """The side that every one of two or more gaps is on, or ""."""
    if len(gaps) < 2:
        return ""
    return HIGHER if min(gaps) > 0 else LOWER if max(gaps) < 0 else ""


def sampling_variance(rate: pd.Series, students: pd.Series) -> pd.Series:
    return rate * (100 - rate) / students


def a_year_earlier(table: pd.DataFrame, values: pd.Series) -> pd.Series:
    """Each school's value the year before, in a table sorted by school_id and year."""
    schools, years = table["school_id"].to_numpy(), table["year"].to_numpy("U4").astype(int)
    return values.shift().where((schools == np.roll(schools, 1)) & (years == np.roll(years, 1) + 1))


def by_year(table: pd.DataFrame, column: str, years: tuple[str, ...]) -> pd.DataFrame:
    """One row per school and one column per year, NaN where there is no value."""
    return table.pivot(index="school_id", columns="year", values=column).reindex(columns=years)
