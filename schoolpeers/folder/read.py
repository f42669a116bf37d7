"""Read a data folder."""

import json
import tomllib
from pathlib import Path

import pandas as pd

from analysis.tables import Mark, Tables
from schoolpeers.folder import cells
from schoolpeers.folder.config import Config
from schoolpeers.folder.dataset import Dataset
from schoolpeers.folder.layout import LAYOUTS, Kind, Layout
from schoolpeers.folder.problems import Problems
from schoolpeers.folder.sheets import read_sheet, read_text


def read_folder(folder: Path) -> Dataset:
    """The folder, cleaned. Raises one `UserError` that lists all of its problems."""
    problems = Problems()
    tables = {}
    for layout in LAYOUTS:
        with problems.caught():
            tables[layout.name] = _table(folder, layout, problems)
    problems.raise_any(folder)
    tables["schools"]["sector"] = tables["schools"]["sector"].replace("", "district")
    rates = tables["attendance"]
    rate = 100 * rates["chronically_absent"] / rates["students"]
    rates.loc[rate.notna(), "pct_chronically_absent"] = rate
    rates.loc[rate.notna(), "pct_chronically_absent_mark"] = Mark.PUBLISHED.value
    config = Config.model_validate(tomllib.loads(read_text(folder / "dataset.toml")))
    areas = folder / "boundaries.geojson"
    boundaries = json.loads(read_text(areas)) if areas.exists() else None
    return Dataset(folder, config, Tables(**tables), boundaries, ())


def _table(folder: Path, layout: Layout, problems: Problems) -> pd.DataFrame:
    path = folder / f"{layout.name}.csv"
    absent = layout.optional and not path.exists()
    text = pd.DataFrame() if absent else read_sheet(path, layout.columns).cells
    text = text.reindex(columns=list(layout.columns), fill_value="").astype(object)
    table = pd.DataFrame(index=text.index)
    parsers = {Kind.WORD: cells.words, Kind.YEAR: cells.years, Kind.GRADE: cells.grades}
    for name, kind in layout.columns.items():
        if kind in (Kind.COUNT, Kind.PERCENT, Kind.DEGREES):
            parsed = cells.counts(text[name]) if kind is Kind.COUNT else cells.numbers(text[name])
            unreadable = text.loc[parsed["mark"] == cells.UNREADABLE, name]
            problems.add_cells(path.name, unreadable, "is not a number.")
            table[name] = parsed["value"]
            if kind is Kind.PERCENT:
                table[f"{name}_mark"] = parsed["mark"].astype("str")
        else:
            table[name] = parsers.get(kind, pd.Series)(text[name]).astype("str")
    if layout.name == "attendance":
        hidden = (cells.counts(text["chronically_absent"])["mark"] == Mark.SUPPRESSED) & (
            table["pct_chronically_absent_mark"] == Mark.MISSING
        )
        table.loc[hidden, "pct_chronically_absent_mark"] = Mark.SUPPRESSED.value
    return table.sort_values(list(layout.key), ignore_index=True)
