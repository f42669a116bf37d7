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


def first_that_applies(tests: Mapping[Any, pd.Series], otherwise: str = "") -> pd.Series:
    """For each row, the name of the first test that it meets."""
    names = pd.array([*map(str, tests), str(otherwise)], "str")
    met = [np.asarray(test) for test in tests.values()]
    first = np.select(met, list(range(len(met))), len(met))
    return pd.Series(names[first], next(iter(tests.values())).index, copy=False)


def side(is_higher: pd.Series, is_lower: pd.Series) -> pd.Series:
    """`higher`, `lower` or "" for each row. Higher always means a higher rate."""
    return first_that_applies({HIGHER: is_higher, LOWER: is_lower})


def side_beyond(values: pd.Series, limit: pd.Series | float) -> pd.Series:
    """The side of each value that is strictly further from zero than `limit`."""
    return side(denoise(values - limit) > 0, denoise(values + limit) < 0)


def common_side(gaps: Collection[float]) -> str:
    """The side that every one of two or more gaps is on, or ""."""
    if len(gaps) < 2:
        return ""
    return HIGHER if min(gaps) > 0 else LOWER if max(gaps) < 0 else ""


def sampling_variance(rate: Values, students: Values) -> Values:
    return rate * (100 - rate) / students


def nearer_half(one: pd.Series, other: pd.Series) -> pd.Series:
    """Of two rates, that with the larger sampling error. A rate of 0 or 100 has none."""
    return one.where((one - 50).abs() <= (other - 50).abs(), other)


def a_year_earlier(table: pd.DataFrame, values: pd.Series) -> pd.Series:
    """Each school's value the year before, in a table sorted by school_id and year."""
    schools, (place, names) = np.asarray(table["school_id"]), pd.factorize(table["year"])
    years = np.array([int(name[:4]) for name in names])[place]
    return values.shift().where((schools == np.roll(schools, 1)) & (years == np.roll(years, 1) + 1))


def by_year(table: pd.DataFrame, column: str, years: tuple[str, ...]) -> pd.DataFrame:
    """One row per school and one column per year, NaN where there is no value."""
    return table.pivot(index="school_id", columns="year", values=column).reindex(columns=years)
