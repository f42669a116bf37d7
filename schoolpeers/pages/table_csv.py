"""A whole table of results as CSV, or as plain values."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from schoolpeers.render.spreadsheet import BYTE_ORDER_MARK, cell, lines

ROWS_AT_ONCE = 20_000


def table_csv(table: pd.DataFrame) -> bytes:
    """The columns, not the index. It is encoded part by part, to keep a long table's text small."""
    parts = [lines([map(cell, table.columns)]).encode()]
    for start in range(0, len(table), ROWS_AT_ONCE):
        columns = table.iloc[start : start + ROWS_AT_ONCE].items()
        parts.append(lines(zip(*(_cells(column) for _, column in columns), strict=True)).encode())
    mark = "" if all(part.isascii() for part in parts) else BYTE_ORDER_MARK
    return b"".join([mark.encode(), *parts])


def plain_values(column: pd.Series) -> list[Any]:
    """None for what is unknown."""
    values = column.to_numpy(object, copy=True)
    values[column.isna().to_numpy()] = None
    return values.tolist()


def _cells(column: pd.Series) -> Iterable[str]:
    """Each distinct value is worded once; but among objects, True and 1 would count as one."""
    if column.dtype == object:
        return map(cell, plain_values(column))
    codes, distinct = pd.factorize(column)
    # An unknown value has the code -1, which picks the last.
    return np.array([*map(cell, distinct.tolist()), ""], object)[codes].tolist()
