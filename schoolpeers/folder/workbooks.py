"""The sheets of an .xlsx workbook, as rows of text and numbers."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError

from schoolpeers.errors import UserError
from schoolpeers.folder import limits, sheet_xml
from schoolpeers.folder.cells import UNCALCULATED
from schoolpeers.folder.sheet_xml import Cells

Row = Sequence[str | float]
Rows = Callable[[], Iterator[Row]]
"""Each call gives every row from the first, so that a row's position gives its number."""
_USUAL_TYPES = {str, float}


def sheet_names(path: Path) -> list[str]:
    with _opened(path) as (workbook, _):
        if not any(workbook.sheet_names):
            raise LookupError("it has no sheet")
        return workbook.sheet_names


def load_sheet(path: Path, name: str, percents: bool, most_rows: int) -> Rows:
    with _opened(path) as (workbook, parts):
        limits.check_sheet(path, parts, name, most_rows)
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        unseen = sheet_xml.percents_and_formulas(parts, name) if percents else ({}, {})
    return partial(_rows, sheet, *unseen)


def _rows(sheet: CalamineSheet, shown_as_percent: Cells, uncalculated: Cells) -> Iterator[Row]:
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    # calamine stops at the last value, and rows of bare formulas may follow it.
    below = max(uncalculated, default=-1) - (sheet.end[0] if sheet.end else -1)
    rows: Iterator[Sequence[Any]] = sheet.iter_rows(preserve_errors=True)
    for number, cells in enumerate(chain(rows, repeat([""] * sheet.width, below))):
        row = [*margin, *cells]
        if not _USUAL_TYPES.issuperset(map(type, cells)):
            row = list(map(_text_or_number, row))
        for column in shown_as_percent.get(number, ()):
            if column < len(row) and isinstance(value := row[column], float):
                row[column] = f"{value * 100:.15g}%"
        for column in uncalculated.get(number, ()):
            if column < len(row):
                row[column] = UNCALCULATED
        yield row


@contextmanager
def _opened(path: Path) -> Iterator[tuple[CalamineWorkbook, ZipFile]]:
    limits.check_size(path)
    try:
        with ZipFile(path) as parts:
            limits.check_unpacked(path, parts)
            with CalamineWorkbook.from_path(path) as workbook:
                yield workbook, parts
    except (CalamineError, OSError, BadZipFile, ParseError, LookupError, zlib.error) as error:
        raise UserError(
            f"{path.name} cannot be opened as a workbook ({error})."
            " Save it again as .xlsx, without a password."
        ) from error


def _text_or_number(cell: object) -> str | float:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    return cell if isinstance(cell, float) else str(cell)
