"""A data folder's tables as files of text, written and read back."""

from pathlib import Path

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder.files import TABLE_FILES, copies_of, read_table
from schoolpeers.folder.layout import LAYOUTS, Layout
from schoolpeers.importers.saving.record import IMPORTED, Record
from schoolpeers.importers.source import Imported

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
        for path in (copies_of(folder / IMPORTED, name) or copies_of(folder, name))[:1]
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


def read_cells(path: Path, layout: Layout) -> pd.DataFrame:
    body = read_table(path, layout)
    if len(broken := body.broken_rows):
        raise UserError(
            f"{path.name}, row {broken.index[0]}: it has more or fewer cells than the header, so"
            " your edits to it cannot be kept. Mend it, and import again. Nothing was changed."
        )
    names = body.cells.columns
    return body.cells.loc[:, (names != "") & ~names.duplicated()].astype(object)
