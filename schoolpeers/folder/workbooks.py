"""The sheets of an .xlsx workbook, as rows of text."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineWorkbook

from schoolpeers.errors import UserError
from schoolpeers.folder.percent_cells import percent_cells


def sheet_names(path: Path) -> list[str]:
    with _opened(path) as workbook:
        return workbook.sheet_names


def sheet_rows(path: Path, sheet: str | None, *, percents: bool) -> Iterator[list[str]]:
    """Every row from the sheet's first, so that a row's position gives its number."""
    with _opened(path) as workbook:
        name = workbook.sheet_names[0] if sheet is None else sheet
        rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
            skip_empty_area=False
        )
        for row, column in percent_cells(path, name) if percents else ():
            if isinstance(value := rows[row][column], float):
                rows[row][column] = f"{value * 100:.15g}%"
    return ([_text(cell) for cell in row] for row in rows)


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            yield workbook
    except (CalamineError, OSError, BadZipFile, ParseError, LookupError) as error:
        raise UserError(
            f"{path.name} cannot be opened as a workbook ({error})."
            " Save it again as .xlsx, without a password."
        ) from error


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # A spreadsheet shows 15 digits; past them is only binary noise.
        return f"{cell:.15g}"
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    return str(cell).strip()
