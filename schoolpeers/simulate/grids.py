"""The simulator works on grids: arrays with a row per school and a column per year."""

import numpy as np
import pandas as pd

from analysis.settings import shift_year

YEARS = tuple(shift_year("2018-19", by) for by in range(7))

# NumPy promises that this generator, unlike the newer one, draws the same in every release.
Random = np.random.RandomState


def per_school(values: pd.Series) -> np.ndarray:
    """A column that broadcasts over the years."""
    return values.to_numpy()[:, None]


def to_rows(schools: pd.DataFrame, keep: np.ndarray | bool, **grids: object) -> pd.DataFrame:
    """A row for each school and year where the school was open and `keep` holds."""
    shape = (len(schools), len(YEARS))
    year = np.arange(len(YEARS))
    is_open = (year >= per_school(schools["opened"])) & (year <= per_school(schools["closed"]))
    kept = is_open & keep
    columns = {"school_id": per_school(schools["school_id"]), "year": YEARS, **grids}
    return pd.DataFrame(
        {name: np.broadcast_to(np.asarray(grid), shape)[kept] for name, grid in columns.items()}
    )


def printed(percentages: np.ndarray) -> np.ndarray:
    """To one decimal, in an array that can also hold a publisher's marks."""
    return percentages.round(1).astype(object)
