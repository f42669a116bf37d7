"""Refusing a file that is too large, before it is loaded."""

from pathlib import Path
from zipfile import ZipFile

from schoolpeers.folder import sheet_xml
from schoolpeers.folder.layout import MAX_SCHOOLS, MAX_YEARS
from schoolpeers.folder.problems import StopAtOnceError

MAX_FILE_BYTES = 500_000_000
HEADER_WITHIN = 30
LARGE_FILE_BYTES = 20_000_000
"""A smaller file is loaded in a moment."""
# calamine keeps every cell of the rectangle round a sheet's values, the empty ones too. So that
# memory follows the file's size, that rectangle may have these cells, and one for each few bytes.
SPARE_CELLS = 5_000_000
BYTES_A_CELL = 8


def check_size(path: Path) -> None:
    if path.is_file():
        check_bytes(path.name, path.stat().st_size)


def check_bytes(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise StopAtOnceError(
            f"{name} is {size / 1e6:,.0f} MB, and the limit is {MAX_FILE_BYTES / 1e6:,.0f} MB"
            " a file. Keep only the schools, years and columns that you need."
        )


def too_many_rows(path: Path, most_rows: int) -> StopAtOnceError:
    return StopAtOnceError(
        f"{path.name} has over {most_rows:,} rows, and the limits are {MAX_SCHOOLS:,} schools and"
        f" {MAX_YEARS} years. Split the folder, by state for example."
    )


def check_lines(path: Path, most_rows: int) -> None:
    """Count a large CSV file's rows as they stream by. A quoted line break starts none."""
    if not path.is_file() or path.stat().st_size < LARGE_FILE_BYTES:
        return
    rows = quotes = 0
    with path.open("rb") as lines:
        for line in lines:
            quotes += line.count(b'"')
            rows += quotes % 2 == 0 and bool(line.strip(b',;|"\t\r\n\0 '))
            if rows > most_rows + HEADER_WITHIN:
                raise too_many_rows(path, most_rows)


def check_unpacked(path: Path, parts: ZipFile) -> None:
    for part in parts.infolist():
        check_bytes(f"Unpacked, {path.name} has a part that", part.file_size)


def check_sheet(path: Path, parts: ZipFile, sheet: str, most_rows: int) -> None:
    most_cells = SPARE_CELLS + sheet_xml.sheet_part(parts, sheet).file_size // BYTES_A_CELL
    # The stated extent includes empty cells that have a format. If it is large, count the rest.
    stated = sheet_xml.stated_extent(parts, sheet)
    if stated and stated[0] <= most_rows + HEADER_WITHIN and stated[0] * stated[1] <= most_cells:
        return
    width = 0
    for rows, (row, cells) in enumerate(sheet_xml.filled_rows(parts, sheet), start=1):
        width = max(width, max(cells) + 1)
        if rows > most_rows + HEADER_WITHIN:
            raise too_many_rows(path, most_rows)
        if (row + 1) * width > most_cells:
            raise StopAtOnceError(
                f'{path.name}, sheet "{sheet}": its values reach row {row + 1:,} and column'
                f" {width:,}, with next to nothing between. Delete the stray value outside the"
                " table (Ctrl+End leads there), or copy the table to a new workbook."
            )
