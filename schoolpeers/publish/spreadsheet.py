"""The one CSV writer. Text stays text when a spreadsheet opens the file."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain

import pandas as pd

ROWS_AT_ONCE = 20_000
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]], short: bool = False) -> str:
    """Numbers are at full precision, or to six significant digits if `short`."""
    return _written(header, (map(_short_cell if short else cell, row) for row in rows))


def _written(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
    text = buffer.getvalue()
    # Without a byte-order mark, Excel garbles a name like Peña.
    return text if text.isascii() else f"\ufeff{text}"


def table_csv(table: pd.DataFrame) -> str:
    """The columns, not the index."""
    parts = (
        table.iloc[start : start + ROWS_AT_ONCE] for start in range(0, len(table), ROWS_AT_ONCE)
    )
    rows = (zip(*(_cells(column) for _, column in part.items()), strict=True) for part in parts)
    return _written(list(table.columns), chain.from_iterable(rows))


def _cells(column: pd.Series) -> Iterable[object]:
    """Each distinct value is worded once; but among objects, True and 1 would count as one."""
    if column.dtype == object:
        return map(cell, column.tolist())
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    words = [str(cell(value)) for value in distinct.tolist()]
    return map(words.__getitem__, codes.tolist())


def _short_cell(value: object) -> object:
    if type(value) is float:
        return f"{value:.6g}" if value == value else ""
    return value if value is None else cell(value)


def cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if value.startswith(FORMULA_STARTS) else value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return "" if value != value else int(value) if value.is_integer() else value
    return "" if value is None or value is pd.NA else value
