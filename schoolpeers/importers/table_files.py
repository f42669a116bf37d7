"""A data folder's tables as files of text, written and read back."""

from pathlib import Path

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder.files import table_sheet
from schoolpeers.folder.layout import LAYOUTS, MAX_SCHOOLS, Layout
from schoolpeers.folder.sheets import read_sheet
from schoolpeers.importers.publisher import Imported
from schoolpeers.importers.record import IMPORTED, Record

BOUNDARIES = "boundaries.geojson"
TABLE_FILES = {f"{layout.name}.csv": layout for layout in LAYOUTS}


Tables = dict[str, pd.DataFrame]
"""By name, as the text in their cells."""


def as_text(imported: Imported, name: str) -> Tables:
    tables = {}
    for layout in LAYOUTS:
        table = imported.tables.get(layout.name)
        if table is not None and (len(table) or not layout.optional):
            table = table.filter(list(layout.columns)).reset_index(drop=True)
            # The city's own total goes by whatever the newsroom calls the city.
            table = table.replace({"area": {imported.name: name}})
            tables[layout.name] = table.astype(object).fillna("").astype(str).astype(object)
    return tables


def as_last_imported(folder: Path, last: Record) -> Tables:
    """The first release kept a copy of the schools alone: for the rest, the table stands in."""
    return {
        layout.name: read_cells(path, layout)
        for name, layout in TABLE_FILES.items()
        if name in last.checksums
        for path in (versions(folder / IMPORTED, name) or versions(folder, name))[:1]
    }


def values_in(tables: Tables, name: str, column: str) -> set[str]:
    return set(tables[name].get(column, ())) if name in tables else set()


def csv_bytes(table: pd.DataFrame, layout: Layout) -> bytes:
    """In the layout's order of columns and rows, so that the same data gives the same bytes."""

    def in_order(cells: pd.Series) -> pd.Series:
        if cells.name not in ("grade", "area"):
            return cells
        return cells.replace({"all": "", "PK": ".", "K": "0"}).str.rjust(2)

    table = table.filter(list(dict.fromkeys([*layout.columns, *table.columns])))
    rows = table.sort_values([column for column in layout.key if column in table], key=in_order)
    return rows.to_csv(index=False, lineterminator="\n").encode()


def versions(folder: Path, name: str) -> list[Path]:
    """The folder's file of this name, and any workbook that stands in for it."""
    names = (name, name.replace(".csv", ".xlsx"))
    return sorted(path for path in folder.glob("*") if path.name.lower() in names)


def read_cells(path: Path, layout: Layout) -> pd.DataFrame:
    most_rows = MAX_SCHOOLS * layout.rows_per_school
    sheet = read_sheet(
        path, layout.columns, table_sheet(path, layout), percents=True, most_rows=most_rows
    )
    if ragged := [row for row, own in sheet.ragged.items() if any(own[1:])]:
        raise UserError(
            f"{path.name}, row {ragged[0]}: it has more or fewer cells than the header, so your"
            " edits to it cannot be kept. Mend it, and import again. Nothing was changed."
        )
    names = sheet.cells.columns
    return sheet.cells.loc[:, (names != "") & ~names.duplicated()].astype(object)
