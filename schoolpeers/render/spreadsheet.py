"""The one CSV writer. Text stays text when a spreadsheet opens the file."""

import csv
import io
from collections.abc import Iterable, Sequence

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]], short: bool = False) -> str:
    """Numbers are at full precision, or to six significant digits if `short`."""
    return join_cells(header, (map(_short_cell if short else cell, row) for row in rows))


def join_cells(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
    text = buffer.getvalue()
    # Without a byte-order mark, Excel garbles a name like Peña.
    return text if text.isascii() else f"\ufeff{text}"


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
    return "" if value is None else value
