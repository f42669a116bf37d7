"""A CSV file or a workbook as cells of text, under the row numbers that a person sees."""

import csv
import io
import re
from array import array
from codecs import BOM_UTF8, BOM_UTF16_LE
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count, islice
from operator import itemgetter
from pathlib import Path

import numpy as np
import pandas as pd
from bs4.dammit import UnicodeDammit

from schoolpeers.errors import UserError
from schoolpeers.folder.cells import categorical
from schoolpeers.folder.layout import ATTENDANCE, MAX_SCHOOLS
from schoolpeers.folder.limits import HEADER_WITHIN, check_lines, check_size, too_many_rows
from schoolpeers.folder.workbooks import Row, Rows, load_sheet, sheet_names

MOST_ROWS = MAX_SCHOOLS * ATTENDANCE.rows_per_school
"""Of the longest table."""
SEPARATORS = ",;\t|"
HEADER_BYTES = 2**17

# A map saved as CSV has a whole district's outline in one cell.
csv.field_size_limit(2**30)


@dataclass(frozen=True)
class Body:
    """The rows under a header. Blank rows are dropped, and cells stripped of spaces."""

    cells: pd.DataFrame
    """Columns are `header_key`s, which may be blank or repeat; the index is the row number.

    They are categorical, so each distinct text is stored, and later parsed, once."""
    header_row: int
    separator: str
    """Empty for a workbook."""
    ragged: dict[int, list[str]]
    """The rows that are longer or shorter than the header. They are not in `cells`."""

    @property
    def broken_rows(self) -> pd.Series:
        """The first cell of each ragged row, other than a lone cell, which is a footnote."""
        return pd.Series({row: own[0] for row, own in self.ragged.items() if any(own[1:])})


@dataclass(frozen=True)
class Sheet:
    """A CSV file, or a sheet of a workbook. It is loaded once, when it is first looked at."""

    path: Path
    name: str = ""
    """Empty for a CSV file."""
    expected: tuple[str, ...] = ()
    """Names that the header should have. They help to tell a CSV file's separator."""
    percents: bool = False
    """Read a cell formatted as a percentage as it is shown (`12.5%`), not as stored (`0.125`)."""
    most_rows: int = MOST_ROWS

    @property
    def place(self) -> str:
        return place_of(self.path, self.name)

    @cached_property
    def top(self) -> list[list[str]]:
        """The rows among which a header is looked for: enough to tell what a file holds."""
        rows, _ = self._loaded
        return [list(map(_cleaned, row)) for row in islice(rows(), HEADER_WITHIN)]

    def body(self, header_at: int, only: Collection[str] = ()) -> Body:
        """What is under that row of `top`. `only` names two or more columns, to save memory."""
        rows, separator = self._loaded
        header = list(self.top[header_at])
        while separator and len(header) > 1 and not header_key(header[-1]):
            header.pop()
        kept = [at for at, name in enumerate(header) if header_key(name) in only]
        pick = itemgetter(*kept) if only else itemgetter(slice(len(header)))
        cells, ragged = _cells(islice(enumerate(rows(), 1), header_at + 1, None), header, pick)
        if len(cells) + len(ragged) > self.most_rows:
            raise too_many_rows(self.path, self.most_rows)
        return Body(cells, header_at + 1, separator, ragged)

    @cached_property
    def _loaded(self) -> tuple[Rows, str]:
        """The rows, and the separator of a CSV file."""
        if self.name:
            return load_sheet(self.path, self.name, self.percents, self.most_rows), ""
        check_lines(self.path, self.most_rows)
        # As bytes, since StringIO would hold four of them for each character.
        data = read_text(self.path).encode()
        separator = _separator(data[:HEADER_BYTES], self.expected)
        return partial(_csv_rows, self.path, data, separator), separator


def sheets_in(path: Path) -> Iterator[Sheet]:
    for name in sheet_names(path) if path.suffix.lower() == ".xlsx" else [""]:
        yield Sheet(path, name)


def place_of(path: Path, sheet: str) -> str:
    return f'{path.name}, sheet "{sheet}"' if sheet else path.name


def header_key(text: str) -> str:
    """`% Poverty`, `Pct Poverty` and `pct_poverty` are one name. A `#` reads `num`."""
    spelled = text.casefold().replace("%", " pct ").replace("#", " num ")
    return "_".join(re.findall(r"[^\W_]+", spelled))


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


def names_found(row: list[str], names: Iterable[str]) -> int:
    return len(set(map(header_key, row)).intersection(names))


def _cells(
    rows: Iterable[tuple[int, Row]], header: list[str], pick: Callable[[Row], Row]
) -> tuple[pd.DataFrame, dict[int, list[str]]]:
    """The numbered rows that fit the header, and those that do not."""
    width, numbers, ragged = len(header), array("I"), {}
    # A cell is kept as a code, which each new text is given as it is first met.
    code_of: dict[str | float, int] = defaultdict(count().__next__)
    codes = array("I")
    for number, row in rows:
        if len(row) != width:
            texts = list(map(_cleaned, row))
            if not any(texts):
                continue
            if len(row) < width or any(texts[width:]):
                ragged[number] = texts
                continue
        numbers.append(number)
        codes.extend(map(code_of.__getitem__, pick(row)))
    names = [str(name) for name in pick(header)]
    grid = np.asarray(codes).reshape(-1, len(names))
    distinct = np.array(list(map(_cleaned, code_of)), dtype=object)
    columns = [
        categorical(positions, distinct[used].tolist())
        for positions, used in map(pd.factorize, grid.T)
    ]
    is_blank = np.all([column == "" for column in columns], axis=0)
    # Files that were pasted together repeat their header.
    is_header = np.all([cells == name for cells, name in zip(columns, names, strict=True)], axis=0)
    table = pd.DataFrame(dict(enumerate(columns)), np.asarray(numbers, int))
    return table[~(is_blank | is_header)].set_axis(list(map(header_key, names)), axis=1), ragged


def _reader(data: bytes, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", errors="ignore")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(start: bytes, expected: Iterable[str]) -> str:
    """The one that gives the best header, or else the most cells. A title fools csv.Sniffer."""

    def fit(separator: str) -> tuple[int, int]:
        rows = list(islice(_reader(start, separator), HEADER_WITHIN))
        return max((names_found(row, expected) for row in rows), default=0), sum(map(len, rows))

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


def _cleaned(cell: str | float) -> str:
    if not isinstance(cell, str):
        # A spreadsheet shows 15 digits; past them is only binary noise.
        return f"{cell:.15g}"
    text = cell.strip()
    # Publishers write ="0007" or '0007 so that a spreadsheet keeps the zeros.
    if text.startswith("'") and re.fullmatch(r"'\d[\dA-Z-]*", text):
        return text[1:]
    formula = text.startswith("=") and re.fullmatch(r'="([^"]*)"', text)
    return formula[1].strip() if formula else text
