"""Carry a newsroom's edits to schools.csv (a sector, a better name) over to the next import."""

from pathlib import Path

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder import cells
from schoolpeers.folder.files import table_sheet
from schoolpeers.folder.layout import SCHOOLS
from schoolpeers.folder.sheets import read_sheet
from schoolpeers.formats import count
from schoolpeers.importers.record import SCHOOLS_AS_IMPORTED
from schoolpeers.importers.report import Report, some


def with_edits(schools: pd.DataFrame, theirs: Path, folder: Path, report: Report) -> pd.DataFrame:
    """A cell that differs from what the last import wrote is the newsroom's, and stays.

    So do the rows and columns that it added.
    """
    current, before = _read(theirs), _read(folder / SCHOOLS_AS_IMPORTED)
    before = before.reindex(columns=current.columns, fill_value="")
    edited = _meaning(current) != _meaning(before.reindex(current.index, fill_value=""))
    added = current.index.difference(before.index)
    merged = schools.set_index("school_id")
    merged = merged.reindex(
        index=merged.index.union(added),
        columns=merged.columns.union(current.columns, sort=False),
        fill_value="",
    )
    merged.update(current.where(edited))
    changed = edited.index[edited.any(axis=1)]
    if len(kept := changed.intersection(merged.index)):
        report.joined.append(f"your edits to {count(len(kept), 'school')} ({some(kept)})")
    if len(gone := changed.difference(merged.index)):
        report.check.append(f"You had edited schools that the files no longer have: {some(gone)}.")
    return merged.rename_axis("school_id").reset_index()


def _read(path: Path) -> pd.DataFrame:
    sheet = read_sheet(path, SCHOOLS.columns, table_sheet(path, SCHOOLS))
    if ragged := [row for row, own in sheet.ragged.items() if any(own[1:])]:
        raise UserError(
            f"{path.name}, row {ragged[0]}: it has more or fewer cells than the header, so your"
            " edits to it cannot be kept. Mend it, and import again. Nothing was changed."
        )
    table = sheet.cells
    table = table.loc[:, (table.columns != "") & ~table.columns.duplicated()]
    table = table.reindex(columns=table.columns.union(["school_id"], sort=False), fill_value="")
    table = table[table["school_id"] != ""].drop_duplicates("school_id", keep="last")
    return table.set_index("school_id")


def _meaning(table: pd.DataFrame) -> pd.DataFrame:
    """The cells, less the changes that a spreadsheet makes by itself on saving."""
    table = table.copy()
    for axis in table.columns.intersection(["latitude", "longitude"]):
        table[axis] = cells.numbers(table[axis])["value"].round(6).fillna(0)
    return table
