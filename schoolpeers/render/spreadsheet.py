"""The one CSV writer. Text stays text when a spreadsheet opens the file."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# Without it, Excel garbles a name like Peña.
BYTE_ORDER_MARK = "\ufeff"


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]], short: bool = False) -> str:
    """Numbers are at full precision, or to six significant digits if `short`."""
    text = lines(map(_short_cell if short else cell, row) for row in (header, *rows))
    return text if text.isascii() else BYTE_ORDER_MARK + text


def lines(rows: Iterable[Iterable[str]]) -> str:
    """Of cells that `cell` has written."""
    return "".join([",".join(row) + "\n" for row in rows])


def cell(value: object) -> str:
    if isinstance(value, str):
        return _text_cell(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return "" if value != value else str(int(value) if value.is_integer() else value)
    return "" if value is None else str(value)


def _short_cell(value: object) -> str:
    if type(value) is float:
        return f"{value:.6g}" if value == value else ""
    return "" if value is None else cell(value)


# Most of a file is the same few warnings, which `csv.writer` would scan again in every row.
@lru_cache(maxsize=4096)
def _text_cell(text: str) -> str:
    if text.startswith(FORMULA_STARTS):
        text = f"'{text}"
    needs_quotes = any(mark in text for mark in ',"\r\n')
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text
