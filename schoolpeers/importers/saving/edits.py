"""Carry a newsroom's edits (a better name, a corrected count) over to the next import."""

import itertools
from pathlib import Path

import pandas as pd

from analysis.tables import Mark
from schoolpeers.folder import cells
from schoolpeers.folder.files import TABLE_FILES, copies_of
from schoolpeers.folder.layout import SCHOOLS, Layout
from schoolpeers.formats import count
from schoolpeers.importers.report import Report, some
from schoolpeers.importers.saving import all_or_none
from schoolpeers.importers.saving.record import IMPORTED, Record, checksum
from schoolpeers.importers.saving.table_files import Tables, csv_bytes, read_cells


def with_edits_kept(
    written: dict[str, bytes],
    tables: Tables,
    before: Tables,
    folder: Path,
    last: Record,
    report: Report,
) -> all_or_none.Changes:
    """The new files, with the newsroom's edits carried over, and a backup of each edited file."""
    backups = (f"{all_or_none.BACKUPS}{number}" for number in itertools.count(1))
    backup = next(name for name in backups if not any((folder / name).glob("*")))
    done_first: all_or_none.Changes = {}
    written = dict(written)
    there = {path: name for name in written for path in copies_of(folder, name)}
    for path, name in there.items():
        theirs, layout = path.read_bytes(), TABLE_FILES.get(name)
        only_a_header = path.suffix == ".csv" and len(theirs.splitlines()) <= 1
        if not only_a_header and checksum(theirs) != last.checksums.get(name):
            # Edits show only against a copy of what was imported.
            comparable = name not in last.checksums or (folder / IMPORTED / name).exists()
            if layout and last.city and comparable:
                new, old = tables[layout.name], before.get(layout.name, pd.DataFrame())
                merged = _with_edits(new, old, read_cells(path, layout), layout, report)
                written[name] = csv_bytes(merged, layout)
            elif theirs != written[name]:
                report.check.append(f"{path.name} was edited, and has been replaced.")
            if theirs != written[name]:
                done_first[f"{backup}/{path.name}"] = theirs
                report.wrote.append(f"Your version is in {backup}/{path.name}")
        if not ((folder / name).exists() and path.samefile(folder / name)):
            done_first[path.name] = None  # a workbook, or a name in another letter case
    return done_first | written


def _with_edits(
    new: pd.DataFrame, before: pd.DataFrame, theirs: pd.DataFrame, layout: Layout, report: Report
) -> pd.DataFrame:
    """The `new` table, with whatever the newsroom changed to make `theirs` from `before`."""
    new, before, theirs = (_by_key(table, layout) for table in (new, before, theirs))
    new = new.reindex(columns=new.columns.union(theirs.columns, sort=False), fill_value="")
    edited = _differences(theirs, before)
    changed, deleted = edited.index[edited.any(axis=1)], before.index.difference(theirs.index)
    # A row that the files no longer have takes its edits with it.
    overruled = before.index.difference(new.index)
    if layout is SCHOOLS:
        deleted = deleted[:0]  # the other tables need every school
    elif len(deleted) > len(before) / 2:
        overruled = changed.union(deleted)  # so many missing rows mean a damaged file
    else:
        # If the publisher has revised a row, all of it is replaced: two versions are not mixed.
        overruled = overruled.union(new.index[_differences(new, before).any(axis=1)])
    kept, dropped = changed.difference(overruled), deleted.difference(overruled)
    merged = new.reindex(new.index.union(kept).difference(dropped), fill_value="")
    merged.update(theirs.where(edited).loc[kept])

    noun = "school" if layout is SCHOOLS else "row"
    if len(rows := kept.union(dropped)):
        report.joined.append(f"{layout.name}: your edits to {_named(rows, noun)}")
    if len(rows := changed.union(deleted).intersection(overruled)):
        report.check.append(
            f"{layout.name}: the publisher's files overrule your edits to {_named(rows, noun)}."
        )
    return merged.reset_index()


def _by_key(table: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    keys = table.reindex(columns=layout.key, fill_value="")
    table = table.drop(columns=list(layout.key), errors="ignore")
    table = table.set_axis(pd.MultiIndex.from_frame(keys.astype(object)))
    return table[(keys[layout.key[0]] != "").to_numpy() & ~table.index.duplicated(keep="last")]


def _differences(table: pd.DataFrame, before: pd.DataFrame) -> pd.DataFrame:
    """Which cells differ, less the changes that a spreadsheet makes to numbers on saving."""
    before = before.reindex(index=table.index, columns=table.columns, fill_value="")

    def numbers(column: pd.Series) -> pd.Series:
        parsed = cells.numbers(column)
        return parsed["value"].round(6).where(parsed["mark"] == Mark.PUBLISHED)

    return (table != before) & (table.apply(numbers) != before.apply(numbers))


def _named(rows: pd.Index, noun: str) -> str:
    return f"{count(len(rows), noun)} ({some(' '.join(key).strip() for key in rows)})"
