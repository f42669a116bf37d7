"""Finding a table's file in the folder, its sheet in a workbook, and its header."""

from itertools import chain
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.folder.layout import LAYOUTS, MAX_SCHOOLS, Layout
from schoolpeers.folder.limits import HEADER_WITHIN, check_size
from schoolpeers.folder.problems import SHOWN_OF_A_KIND, Problems, nearest, quoted
from schoolpeers.folder.sheets import Body, Sheet, header_key, names_found, sheets_in

TABLE_FILES = {f"{layout.name}.csv": layout for layout in LAYOUTS}
BOUNDARIES = "boundaries.geojson"
UNFINISHED_IMPORT = ".importing/changes.json"
"""It is there only while an import moves its files into place."""


def copies_of(folder: Path, name: str) -> list[Path]:
    """The files of this name in any letter case, and any workbook that stands in for a CSV file."""
    names = name, name.replace(".csv", ".xlsx")
    return sorted(path for path in folder.glob("*") if path.name.lower() in names)


def find_file(folder: Path, name: str) -> Path | None:
    found = copies_of(folder, name)
    if len(found) > 1:
        both = " and ".join(path.name for path in found)
        raise UserError(f"{both}: only one of these can be read. Move the other out of the folder.")
    return found[0] if found else None


def check_sizes(folder: Path) -> None:
    """Refuse a file that is too large before any time is spent on the others."""
    for name in (*TABLE_FILES, BOUNDARIES):
        for path in copies_of(folder, name):
            check_size(path)


def table_file(folder: Path, layout: Layout, problems: Problems) -> Path | None:
    names = f"{layout.name}.csv", f"{layout.name}.xlsx"
    if path := find_file(folder, names[0]):
        return path
    stems = {path.name.partition(".")[0]: path.name for path in sorted(folder.iterdir())}
    close = nearest(layout.name, stems, cutoff=0.75)
    hint = f" If {quoted(stems[close])} is that table, save it as {names[0]}." if close else ""
    if not layout.optional:
        mend = hint or f" Add one with the columns {', '.join(layout.required)}."
        raise UserError(f"There is no {names[0]} or {names[1]}.{mend}")
    if hint:
        problems.notices.append(f"There is no {names[0]}.{hint}")
    return None


def read_table(path: Path, layout: Layout) -> Body:
    """The rows under the header, which is the first row with the most of the table's columns."""
    expected, most_rows = tuple(layout.columns), MAX_SCHOOLS * layout.rows_per_school
    sheet = Sheet(path, _sheet_name(path, layout), expected, percents=True, most_rows=most_rows)
    header = _header(sheet, layout)
    if not names_found(header, expected):
        raise _no_header(sheet, layout)
    return sheet.body(sheet.top.index(header))


def _header(sheet: Sheet, layout: Layout) -> list[str]:
    return max(sheet.top, key=lambda row: names_found(row, layout.columns), default=[])


def _sheet_name(path: Path, layout: Layout) -> str:
    """The sheet that is named for the table, or else the only one that has its columns."""
    names = [sheet.name for sheet in sheets_in(path)]
    fitting = [name for name in names if len(names) == 1 or header_key(name) == layout.name] or [
        sheet.name
        for sheet in sheets_in(path)
        if names_found(_header(sheet, layout), layout.required) == len(layout.required)
    ]
    if len(fitting) > 1:
        raise UserError(
            f"{path.name}: the sheets {', '.join(map(quoted, fitting))} all look like this table."
            f" Put all of its rows on one sheet, and name that sheet {layout.name}."
        )
    if fitting:
        return fitting[0]
    # No header fits. The complaint should be about the fullest sheet, not about one of notes.
    return max(sheets_in(path), key=lambda sheet: sum(map(bool, chain(*sheet.top)))).name


def _no_header(sheet: Sheet, layout: Layout) -> UserError:
    name, filled = sheet.path.name, [list(filter(None, row)) for row in sheet.top]
    widest = max(filled, key=len, default=[])
    if not widest:
        return UserError(f"{name} is empty. Start it with the header {','.join(layout.columns)}.")
    return UserError(
        f"{name} lacks the columns {', '.join(layout.required)}. Row {filled.index(widest) + 1} has"
        f" {', '.join(map(quoted, widest[:SHOWN_OF_A_KIND]))}: if that is the header, rename its"
        f" columns, and otherwise add one within the first {HEADER_WITHIN} rows."
        f" The columns that are read are {', '.join(layout.columns)}."
    )
