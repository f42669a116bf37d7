"""A CSV file or a workbook as cells of text, under the row numbers that a person sees."""

import csv
import io
import re
import sys
from codecs import BOM_UTF8, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from bs4.dammit import UnicodeDammit

from schoolpeers.errors import UserError
from schoolpeers.folder.layout import ATTENDANCE, MAX_SCHOOLS
from schoolpeers.folder.limits import HEADER_WITHIN, check_lines, check_size, too_many_rows
from schoolpeers.folder.problems import SHOWN_OF_A_KIND, quoted
from schoolpeers.folder.workbooks import sheet_rows

MOST_ROWS = MAX_SCHOOLS * ATTENDANCE.rows_per_school
"""Of the longest table."""
SEPARATORS = ",;\t|"
HEADER_CHARACTERS = 2**17

# A map saved as CSV has a whole district's outline in one cell.
csv.field_size_limit(2**30)


@dataclass(frozen=True)
class Sheet:
    """The rows under a header. Blank rows are dropped, and cells stripped of spaces."""

    cells: pd.DataFrame
    """Columns are `header_key`s, which may be blank or repeat; the index is the row number."""
    header_row: int
    separator: str
    """Empty for a workbook."""
    ragged: dict[int, list[str]]
    """The rows that are longer or shorter than the header. They are not in `cells`."""


def header_key(text: str) -> str:
    """`% Poverty`, `Pct Poverty` and `pct_poverty` are one name. A `#` reads `num`."""
    spelled = text.casefold().replace("%", " pct ").replace("#", " num ")
    return "_".join(re.findall(r"[^\W_]+", spelled))


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows' Western encoding."""
    check_size(path)
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path.name} cannot be opened: {error.strerror}.") from error
    if data in (b"", BOM_UTF8, BOM_UTF16_LE):  # the library takes no text for a failure
        return ""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup
    if text is None or decoded.contains_replacement_characters or "\0" in text:
        raise UserError(f"{path.name} is not a text file. Save it again, as UTF-8.")
    return text


def top_rows(path: Path, sheet: str | None = None) -> list[list[str]]:
    """The rows among which a header is looked for: enough to tell what a file holds."""
    rows, _ = _rows(path, sheet, set(), percents=False, most_rows=MOST_ROWS)
    return list(islice(rows, HEADER_WITHIN))


def find_header(rows: list[list[str]], known: Iterable[str]) -> int | None:
    """The position of the first row with the most of the `known` column names, if any has one."""
    keys = {header_key(name) for name in known}
    hits = [_hits(row, keys) for row in rows]
    return hits.index(max(hits)) if any(hits) else None


def read_sheet(
    path: Path,
    known: Iterable[str],
    sheet: str | None = None,
    *,
    percents: bool = False,
    most_rows: int = MOST_ROWS,
    required: Iterable[str] = (),
) -> Sheet:
    """The table whose header has the most of the `known` column names.

    Of a workbook, `sheet` is read, or else the first. With `percents`, a cell that is formatted
    as a percentage reads as it is shown (`12.5%`), not as it is stored (`0.125`). A table of
    over `most_rows` is refused. The `required` names are the ones to ask for if none is found.
    """
    known = list(known)
    rows, separator = _rows(path, sheet, {header_key(name) for name in known}, percents, most_rows)
    top = list(islice(rows, HEADER_WITHIN))
    position = find_header(top, known)
    if position is None:
        raise _no_header(path, top, list(required) or known, known)
    header = [header_key(cell) for cell in top[position]]
    while separator and not header[-1]:
        header.pop()
    width = len(header)
    numbers: list[int] = []
    texts: list[str] = []
    ragged: dict[int, list[str]] = {}
    for number, row in enumerate(chain(top[position + 1 :], rows), start=position + 2):
        # Files that were pasted together repeat their header.
        if not any(row) or row == top[position]:
            continue
        if len(numbers) + len(ragged) == most_rows:
            raise too_many_rows(path, most_rows)
        if len(row) < width or any(row[width:]):
            ragged[number] = row
        else:
            numbers.append(number)
            # Most cells repeat others, and sharing them halves the memory.
            texts += map(sys.intern, row[:width])
    grid = np.array(texts, dtype=object).reshape(-1, width)
    cells = pd.DataFrame(grid, pd.Index(np.array(numbers, int)), header, dtype=object)
    return Sheet(cells, position + 1, separator, ragged)


def _no_header(path: Path, top: list[list[str]], wanted: list[str], known: list[str]) -> UserError:
    filled = [list(filter(None, row)) for row in top]
    widest = max(filled, key=len, default=[])
    if not widest:
        return UserError(f"{path.name} is empty. Start it with the header {','.join(known)}.")
    return UserError(
        f"{path.name} lacks the columns {', '.join(wanted)}. Row {filled.index(widest) + 1} has"
        f" {', '.join(map(quoted, widest[:SHOWN_OF_A_KIND]))}: if that is the header, rename its"
        f" columns, and otherwise add one within the first {HEADER_WITHIN} rows."
        f" The columns that are read are {', '.join(known)}."
    )


def _hits(row: list[str], keys: set[str]) -> int:
    return len(keys & {header_key(cell) for cell in row})


def _rows(
    path: Path, sheet: str | None, keys: set[str], percents: bool, most_rows: int
) -> tuple[Iterator[list[str]], str]:
    if is_workbook(path):
        return sheet_rows(path, sheet, percents=percents, most_rows=most_rows), ""
    check_lines(path, most_rows)
    text = read_text(path)
    separator = _separator(text, keys)
    return _csv_rows(path, text, separator), separator


def _reader(text: str, separator: str, strict: bool = False) -> Any:
    # StringIO would hold four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(text: str, keys: set[str]) -> str:
    """The one that gives the best header, or else the most cells. A title fools csv.Sniffer."""

    def fit(separator: str) -> tuple[int, int]:
        rows = list(islice(_reader(text[:HEADER_CHARACTERS], separator), HEADER_WITHIN))
        return max((_hits(row, keys) for row in rows), default=0), sum(map(len, rows))

    return max(SEPARATORS, key=fit)


def _csv_rows(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    number, clean = 1, _without_formula if '="' in text else str.strip
    try:
        for row in _reader(text, separator, strict=True):
            yield list(map(clean, row))
            number += 1
    except csv.Error as error:
        raise UserError(
            f"{path.name}, row {number}: a quotation mark is out of place or never closed."
            " Mend it, or save the file again from a spreadsheet."
        ) from error


def _without_formula(cell: str) -> str:
    """Publishers write `="0007"` so that a spreadsheet keeps the zeros."""
    match = re.fullmatch(r'="([^"]*)"', cell.strip())
    return (match[1] if match else cell).strip()
