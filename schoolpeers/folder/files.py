"""Finding a table's file in the folder, and its sheet in a workbook."""

from itertools import chain
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.folder.layout import LAYOUTS, Layout
from schoolpeers.folder.limits import check_size
from schoolpeers.folder.problems import Problems, nearest, quoted
from schoolpeers.folder.sheets import find_header, header_key, is_workbook, top_rows
from schoolpeers.folder.workbooks import sheet_names

BOUNDARIES = "boundaries.geojson"
UNFINISHED_IMPORT = ".importing/changes.json"
"""It is there only while an import moves its files into place."""


def find_file(folder: Path, *names: str) -> Path | None:
    """The one file with any of these names, in any letter case, as on macOS and Windows."""
    found = sorted(path for path in folder.iterdir() if path.name.lower() in names)
    if len(found) > 1:
        both = " and ".join(path.name for path in found)
        raise UserError(f"{both}: only one of these can be read. Move the other out of the folder.")
    return found[0] if found else None


def check_sizes(folder: Path) -> None:
    """Refuse a file that is too large before any time is spent on the others."""
    names = {f"{layout.name}.{suffix}" for layout in LAYOUTS for suffix in ("csv", "xlsx")}
    for path in sorted(folder.iterdir()):
        if path.name.lower() in {*names, BOUNDARIES}:
            check_size(path)


def table_file(folder: Path, layout: Layout, problems: Problems) -> Path | None:
    names = f"{layout.name}.csv", f"{layout.name}.xlsx"
    if path := find_file(folder, *names):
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


def table_sheet(path: Path, layout: Layout) -> str | None:
    """The sheet that is named for the table, or else the only one that has its columns."""
    if not is_workbook(path):
        return None
    names = sheet_names(path)
    fitting = [name for name in names if header_key(name) == layout.name]
    if not fitting and len(names) > 1:
        fitting = [name for name in names if _has_columns(top_rows(path, name), layout)]
    if len(fitting) > 1:
        raise UserError(
            f"{path.name}: the sheets {', '.join(map(quoted, fitting))} all look like this table."
            f" Put all of its rows on one sheet, and name that sheet {layout.name}."
        )
    if not fitting and len(names) > 1:
        # Its header is yet to be renamed, and the message should not be about a sheet of notes.
        return max(names, key=lambda name: sum(map(bool, chain(*top_rows(path, name)))))
    return fitting[0] if fitting else None


def _has_columns(rows: list[list[str]], layout: Layout) -> bool:
    header = find_header(rows, layout.columns)
    return header is not None and set(layout.required) <= set(map(header_key, rows[header]))
