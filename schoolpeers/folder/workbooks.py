"""The sheets of an .xlsx workbook, as rows of text."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import chain, repeat
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError

from schoolpeers.errors import UserError
from schoolpeers.folder import limits, sheet_xml
from schoolpeers.folder.cells import UNCALCULATED

_Columns = dict[int, list[int]]
"""Some cells of a sheet: by row, their columns."""


def sheet_names(path: Path) -> list[str]:
    with _opened(path) as (workbook, _):
        return workbook.sheet_names


def sheet_rows(
    path: Path, sheet: str | None, *, percents: bool, most_rows: int
) -> Iterator[list[str]]:
    """Every row from the sheet's first, so that a row's position gives its number."""
    with _opened(path) as (workbook, parts):
        name = workbook.sheet_names[0] if sheet is None else sheet
        limits.check_sheet(path, parts, name, most_rows)
        loaded = workbook.get_sheet_by_name(name, load_merged_cells=False)
        shown_as_percent, uncalculated = _unseen_by_calamine(parts, name) if percents else ({}, {})
    margin = [""] * (loaded.start[1] if loaded.start else 0)
    # calamine stops at the last value, and rows of bare formulas may follow it.
    below = max(uncalculated, default=-1) - (loaded.end[0] if loaded.end else -1)
    rows: Iterator[Sequence[object]] = loaded.iter_rows(preserve_errors=True)
    for number, cells in enumerate(chain(rows, repeat([""] * loaded.width, below))):
        row = [*margin, *cells]
        for column in shown_as_percent.get(number, ()):
            if column < len(row) and isinstance(value := row[column], float):
                row[column] = f"{value * 100:.15g}%"
        for column in uncalculated.get(number, ()):
            if column < len(row):
                row[column] = UNCALCULATED
        yield [_text(cell) for cell in row]


def _unseen_by_calamine(parts: ZipFile, sheet: str) -> tuple[_Columns, _Columns]:
    """The cells that are formatted as percentages, and the formulas that have no stored value."""
    styles = sheet_xml.percent_styles(parts)
    percents, uncalculated = {}, {}
    for row, cells in sheet_xml.filled_rows(parts, sheet):
        percents[row] = [column for column, cell in cells.items() if cell.get("s", "0") in styles]
        if bare := [column for column, cell in cells.items() if sheet_xml.is_uncalculated(cell)]:
            uncalculated[row] = bare
    return percents, uncalculated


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


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # A spreadsheet shows 15 digits; past them is only binary noise.
        return f"{cell:.15g}"
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    return str(cell).strip()
