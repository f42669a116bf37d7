"""A table's columns as plain values, in the order of the schools."""

import numpy as np
import pandas as pd

from analysis.groups.rounding import to_nearest
from analysis.tables import Mark
from schoolpeers.formats import needs_decimal, percent, published
from schoolpeers.pages.listings import schools_by_name
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.pages.table_csv import plain_values
from schoolpeers.views.directory import Bound, Value

TENTH = 0.1


@once_per_site
def school_ids(site: Site) -> pd.Index:
    return pd.Index([school.school_id for school in schools_by_name(site)])


def for_each_school(site: Site, rows: pd.DataFrame, year: str) -> pd.DataFrame:
    """That year's rows. A school without one has a row of NaN."""
    return rows[rows["year"].isin([year])].set_index("school_id").reindex(school_ids(site))


def tenths(column: pd.Series) -> pd.Series:
    return to_nearest(column.astype(float), TENTH)


def difference(printed: pd.Series, other: pd.Series) -> pd.Series:
    """Of two columns of `tenths`, so that the three add up."""
    return (printed - other).round(1)


def percents(given: pd.Series, marks: pd.Series) -> list[Value]:
    """As published: a number, a bound, or the word for a hidden one. None if it is not reported."""
    near = tenths(given)
    values = plain_values(near)
    numbers, mark_list = given.tolist(), marks.tolist()
    is_odd = marks.isin([Mark.ABOVE, Mark.BELOW, Mark.SUPPRESSED]) | near.isin([0, 100])
    for at in np.flatnonzero(is_odd):
        values[at] = _odd_percent(numbers[at], mark_list[at])
    return values


def _odd_percent(value: float, mark: str) -> Value:
    if mark == Mark.SUPPRESSED:
        return published(None, mark)
    if mark:
        low, high = (value, 100) if mark == Mark.ABOVE else (0, value)
        return Bound(published(value, mark), low, high)
    if needs_decimal(round(value, 6)):
        return Bound(percent(value, 1), *((100 - TENTH, 100) if value > 50 else (0, TENTH)))
    return float(round(value))
