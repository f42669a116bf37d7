"""The sheets of an .xlsx workbook, as rows of text."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from schoolpeers.errors import UserError
from schoolpeers.folder import limits
from schoolpeers.folder.sheet_xml import percent_cells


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
        shown_as_percent = percent_cells(parts, name) if percents else {}
    margin = [""] * (loaded.start[1] if loaded.start else 0)
    for number, cells in enumerate(loaded.iter_rows()):
        row = [*margin, *cells]
        for column in shown_as_percent.get(number, ()):
            if column < len(row) and isinstance(value := row[column], float):
                row[column] = f"{value * 100:.15g}%"
        yield [_text(cell) for cell in row]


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
    if isinstance(cell, date):
        return f"{cell:%Y-%m-%d}"
    return str(cell).strip()
