"""A CSV file or a workbook as cells of text, under the row numbers that a person sees."""

import csv
import io
import re
from array import array
from codecs import BOM_UTF8, BOM_UTF16_LE
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
import pandas as pd
from bs4.dammit import UnicodeDammit

from schoolpeers.errors import UserError
from schoolpeers.folder.cells import categorical
from schoolpeers.folder.layout import ATTENDANCE, MAX_SCHOOLS
from schoolpeers.folder.limits import HEADER_WITHIN, check_lines, check_size, too_many_rows
from schoolpeers.folder.problems import SHOWN_OF_A_KIND, quoted
from schoolpeers.folder.workbooks import sheet_rows

MOST_ROWS = MAX_SCHOOLS * ATTENDANCE.rows_per_school
"""Of the longest table."""
SEPARATORS = ",;\t|"
HEADER_BYTES = 2**17

# A map saved as CSV has a whole district's outline in one cell.
csv.field_size_limit(2**30)


@dataclass(frozen=True)
class Sheet:
    """The rows under a header. Blank rows are dropped, and cells stripped of spaces."""

    cells: pd.DataFrame
    """Columns are `header_key`s, which may be blank or repeat; the index is the row number.

    They are categorical, so each distinct text is stored, and later parsed, once."""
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
    return _top(rows)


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
    top = _top(rows)
    position = find_header(top, known)
    if position is None:
        raise _no_header(path, top, list(required) or known, known)
    header = [header_key(cell) for cell in top[position]]
    while separator and not header[-1]:
        header.pop()
    below = enumerate(chain(top[position + 1 :], rows), start=position + 2)
    cells, ragged = _cells(below, top[position][: len(header)])
    if len(cells) + len(ragged) > most_rows:
        raise too_many_rows(path, most_rows)
    return Sheet(cells.set_axis(header, axis="columns"), position + 1, separator, ragged)


def _top(rows: Iterator[list[str]]) -> list[list[str]]:
    return [list(map(_cleaned, row)) for row in islice(rows, HEADER_WITHIN)]


def _cells(
    rows: Iterable[tuple[int, list[str]]], header: list[str]
) -> tuple[pd.DataFrame, dict[int, list[str]]]:
    """The numbered rows that fit the header, and those that do not."""
    width, numbers, ragged = len(header), array("I"), {}
    # A cell is kept as a code, which each new text is given as it is first met.
    code_of: dict[str, int] = defaultdict(count().__next__)
    codes = array("I")
    for number, row in rows:
        if len(row) != width:
            row = list(map(_cleaned, row))
            if not any(row):
                continue
            if len(row) < width or any(row[width:]):
                ragged[number] = row
                continue
            row = row[:width]
        numbers.append(number)
        codes.extend(map(code_of.__getitem__, row))
    texts = np.array(list(map(_cleaned, code_of)), dtype=object)
    columns = [_categorical(column, texts) for column in np.asarray(codes).reshape(-1, width).T]
    is_blank = np.all([column == "" for column in columns], axis=0)
    # Files that were pasted together repeat their header.
    is_header = np.all([cells == name for cells, name in zip(columns, header, strict=True)], axis=0)
    table = pd.DataFrame(dict(enumerate(columns)), np.asarray(numbers, int))
    return table[~(is_blank | is_header)], ragged


def _categorical(codes: np.ndarray, texts: np.ndarray) -> pd.Categorical:
    positions, used = pd.factorize(codes)
    return categorical(positions, texts[used].tolist())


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
    # As bytes, since StringIO would hold four of them for each character.
    data = read_text(path).encode()
    separator = _separator(data[:HEADER_BYTES], keys)
    return _csv_rows(path, data, separator), separator


def _reader(data: bytes, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", errors="ignore")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(start: bytes, keys: set[str]) -> str:
    """The one that gives the best header, or else the most cells. A title fools csv.Sniffer."""

    def fit(separator: str) -> tuple[int, int]:
        rows = list(islice(_reader(start, separator), HEADER_WITHIN))
        return max((_hits(row, keys) for row in rows), default=0), sum(map(len, rows))

    return max(SEPARATORS, key=fit)


def _csv_rows(path: Path, data: bytes, separator: str) -> Iterator[list[str]]:
    number = 1
    try:
        for row in _reader(data, separator, strict=True):
            yield row
            number += 1
    except csv.Error as error:
        raise UserError(
            f"{path.name}, row {number}: a quotation mark is out of place or never closed."
            " Mend it, or save the file again from a spreadsheet."
        ) from error


def _cleaned(cell: str) -> str:
    """Publishers write `="0007"` so that a spreadsheet keeps the zeros."""
    text = cell.strip()
    formula = text.startswith("=") and re.fullmatch(r'="([^"]*)"', text)
    return formula[1].strip() if formula else text
