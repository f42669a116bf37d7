"""What the last import had, and these files would take away."""

from pathlib import Path

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder.layout import LAYOUTS
from schoolpeers.importers.record import Record
from schoolpeers.importers.report import some

ByTable = dict[str, list[str]]


def years_in(tables: dict[str, pd.DataFrame]) -> ByTable:
    return {
        name: sorted(set(table["year"]))
        for name, table in tables.items()
        if "year" in table and len(table)
    }


def contents_of(tables: dict[str, pd.DataFrame]) -> ByTable:
    """A table is joined from several files, and lacks these where one of them is left out."""
    contents = {}
    for layout in LAYOUTS:
        if len(table := tables.get(layout.name, pd.DataFrame())):
            given = [column for column in layout.columns if column in table]
            filled = [column for column in given if table[column].dropna().ne("").any()]
            sources = sorted(set(table.get("source", ())))
            contents[layout.name] = [*filled, *(f"rates from {source}" for source in sources)]
    return contents


def refuse_losses(last: Record, years: ByTable, contents: ByTable, files: Path) -> None:
    """Each new edition leaves out the oldest year, and that may be the baseline."""
    gaps = [f"{name} for {some(lost)}" for name, lost in _lost(last.coverage, years).items()]
    gaps += [f"{some(lost)} in {name}" for name, lost in _lost(last.contents, contents).items()]
    if gaps:
        raise UserError(
            f"The data folder has {'; '.join(gaps)}, but {files} does not. Put the earlier files"
            " there too, or add --drop-years to do without. Nothing was changed."
        )


def _lost(before: ByTable, now: ByTable) -> dict[str, set[str]]:
    """A table that the files do not give at all is left alone, so nothing of it is lost."""
    return {name: lost for name in now if (lost := set(before.get(name, ())) - set(now[name]))}
