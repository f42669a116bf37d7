"""A whole table of results as CSV."""

from collections.abc import Iterable
from itertools import chain

import pandas as pd

from schoolpeers.render.spreadsheet import cell, join_cells

ROWS_AT_ONCE = 20_000


def table_csv(table: pd.DataFrame) -> str:
    """The columns, not the index."""
    parts = (
        table.iloc[start : start + ROWS_AT_ONCE] for start in range(0, len(table), ROWS_AT_ONCE)
    )
    rows = (zip(*(_cells(column) for _, column in part.items()), strict=True) for part in parts)
    return join_cells(list(table.columns), chain.from_iterable(rows))


def _cells(column: pd.Series) -> Iterable[object]:
    """Each distinct value is worded once; but among objects, True and 1 would count as one."""
    if column.dtype == object:
        return map(_cell, column.tolist())
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    words = [str(_cell(value)) for value in distinct.tolist()]
    return map(words.__getitem__, codes.tolist())


def _cell(value: object) -> object:
    return cell(None if value is pd.NA else value)
