"""The one workbook writer. Text stays text, so an id such as 0042 or 1E5 survives Excel."""

import datetime
import io
from typing import Any

import xlsxwriter

from schoolpeers.views.workbook import Sheet, Workbook

# The time of the build would make the same data give different bytes.
CREATED = datetime.datetime(2000, 1, 1)
# Holding a cell takes about 150 bytes. Writing each row out as it comes takes 40% longer.
MOST_CELLS_HELD = 800_000


def workbook_bytes(workbook: Workbook) -> bytes:
    file = io.BytesIO()
    cells = sum(len(column) for sheet in workbook.sheets for column in sheet.columns)
    with xlsxwriter.Workbook(file, {"constant_memory": cells > MOST_CELLS_HELD}) as book:
        book.set_properties({"title": workbook.title, "created": CREATED})
        for sheet in workbook.sheets:
            _add_sheet(book, sheet)
    return file.getvalue()


def _add_sheet(book: Any, sheet: Sheet) -> None:
    out = book.add_worksheet(sheet.name)
    wrapped = book.add_format({"text_wrap": True, "valign": "top"}) if sheet.is_prose else None
    bold = book.add_format({"bold": True})
    for place, (heading, width) in enumerate(sheet.widths.items()):
        out.set_column(place, place, width, wrapped)
        out.write_string(0, place, heading, bold)
    for number, row in enumerate(zip(*sheet.columns, strict=True), start=1):
        for place, cell in enumerate(row):
            if isinstance(cell, str):
                if cell:
                    out.write_string(number, place, _as_text(cell))
            elif isinstance(cell, bool):
                out.write_boolean(number, place, cell)
            elif cell is not None:
                out.write_number(number, place, cell)
    out.freeze_panes(1, 0)
    out.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    if not sheet.is_prose:
        out.autofilter(0, 0, len(sheet.columns[0]), len(sheet.widths) - 1)


def _as_text(text: str) -> str:
    """XlsxWriter takes a string from `<r>` to `</r>` for its own markup."""
    return f"{text} " if text.endswith("</r>") else text
