"""The public tables in one Excel workbook, with their keys."""

import pandas as pd

from schoolpeers.formats import year_span
from schoolpeers.pages.downloads.bulk import BulkFile
from schoolpeers.pages.downloads.codes import codes
from schoolpeers.pages.site import Site
from schoolpeers.pages.table_csv import plain_values
from schoolpeers.views.workbook import Sheet, Workbook

PATH = "data/school-data.xlsx"
# A cell is far slower to write than in a CSV, so a long table gives only its latest years.
ROWS_A_SCHOOL, FEWEST_ROWS, MOST_ROWS = 10, 5_000, 50_000
WIDTHS = {"name": 40, "address": 40, "group": 22, "source": 30, "notes": 50, "cautions": 50}
TOO_LONG = "Too long for a workbook"


def workbook(site: Site, files: list[BulkFile]) -> Workbook:
    title = f"School data for {site.config.name}"
    about = [(title, f"{site.credit()}. An empty cell is unknown, never zero.")]
    about += [("Warning", warning) for warning in site.warnings()]
    key, sheets = [], []
    for file in files:
        name, table = file.key.title, _latest_years(site, file.table())
        about.append((name, f"{file.key.about} {_extent(table, file)}"))
        if len(table):
            key += [(name, columns, meaning) for columns, meaning in file.key.columns.items()]
            sheets.append(_sheet(name, table))
    for column, own in codes(site).items():
        key += [(f"Codes of {column}", code, meaning) for code, meaning in own.items()]
    front = [
        Sheet(
            "About", {"Sheet": 32, "What it holds": 100}, [*zip(*about, strict=True)], is_prose=True
        ),
        Sheet(
            "Key",
            {"Sheet": 28, "Column or code": 36, "Meaning": 90},
            [*zip(*key, strict=True)],
            is_prose=True,
        ),
    ]
    return Workbook(title, [*front, *sheets])


def _latest_years(site: Site, table: pd.DataFrame) -> pd.DataFrame:
    """Whole years, and the latest one even if it is long, unless it is over `MOST_ROWS`."""
    if "year" not in table or table.empty:
        return table
    so_far = table["year"].value_counts().sort_index(ascending=False).cumsum()
    room = max(ROWS_A_SCHOOL * len(site.shown.facts.tables.schools), FEWEST_ROWS, so_far.iloc[0])
    return table[table["year"].isin(so_far.index[so_far <= min(room, MOST_ROWS)])]


def _extent(table: pd.DataFrame, file: BulkFile) -> str:
    if len(table) == len(file.table()):
        return f"The same as {file.key.path}."
    part = f"Only {year_span(table['year'].unique())} here" if len(table) else TOO_LONG
    return f"{part}: the site’s {file.key.path} has every year."


def _sheet(name: str, table: pd.DataFrame) -> Sheet:
    widths = {column: WIDTHS.get(column, max(len(column) + 4, 12)) for column in table.columns}
    return Sheet(name, widths, [plain_values(column) for _, column in table.items()])
