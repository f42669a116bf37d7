"""Go through a folder of the city's files, tell each by its columns, and read it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder.cells import why_no_value
from schoolpeers.folder.layout import MAX_SCHOOLS, MAX_YEARS
from schoolpeers.folder.limits import HEADER_WITHIN
from schoolpeers.folder.sheets import Sheet, header_key, sheets_in
from schoolpeers.formats import count, year_span
from schoolpeers.importers.nyc import (
    attendance,
    boundaries,
    directories,
    graduation,
    housing,
    locations,
    quality,
    snapshot,
    state_tests,
)
from schoolpeers.importers.nyc.editions import Edition, Parts
from schoolpeers.importers.nyc.extract import Extract, FileKind
from schoolpeers.importers.nyc.map_files import MAP_SUFFIXES, MapSheet
from schoolpeers.importers.publisher_files import files_in, rows_under, title_of, too_many
from schoolpeers.importers.report import Report
from schoolpeers.importers.source import Progress

KINDS = (
    attendance.KIND,
    snapshot.KIND,
    housing.KIND,
    quality.TABLE,
    quality.WORKBOOK,
    quality.SUMMARY,
    quality.GROUP_COLUMNS,
    directories.HIGH,
    directories.ELEMENTARY_MIDDLE,
    state_tests.KIND,
    graduation.KIND,
    locations.KIND,
    boundaries.KIND,
)
SUFFIXES = (".csv", ".tsv", ".xlsx", *MAP_SUFFIXES)
NEARLY = 0.75
"""A table with this share of a kind's columns is that kind, with a column renamed."""
SIEVE_OVER_BYTES = 20_000_000


@dataclass(frozen=True)
class Match:
    """How one row of a sheet does as the header of one kind of file."""

    kind: FileKind
    header_at: int
    cells: dict[str, str]
    """The row, by each cell's `header_key`."""

    def keys_of(self, columns: Mapping[str, str]) -> dict[str, str]:
        """By our name, the key of each of these columns that the row has."""
        keys: dict[str, str] = {}
        for name, patterns in columns.items():
            for pattern in map(re.compile, patterns.split()):
                if key := next(filter(pattern.fullmatch, self.cells), None):
                    keys.setdefault(name, key)
        return keys

    @property
    def lacking(self) -> list[str]:
        found = self.keys_of(self.kind.columns)
        return [name for name in self.kind.columns if name not in found]

    @property
    def fit(self) -> float:
        return 1 - len(self.lacking) / len(self.kind.columns)


def read_files(folder: Path, report: Report, progress: Progress) -> Parts:
    paths = files_in(folder, SUFFIXES, report)
    parts = Parts(report)
    for path in paths:
        progress(f"Reading {path.name}")
        with report.problems.caught(), TemporaryDirectory() as scratch:
            _read_file(_sieved(path, Path(scratch)), parts)
        _check_limits(path, parts)
    report.problems.raise_any(folder)
    return parts


def _read_file(path: Path, parts: Parts) -> None:
    near, found, gave_rows = [], False, False
    skipped = ""
    for sheet in [MapSheet(path)] if path.suffix.lower() in MAP_SUFFIXES else sheets_in(path):
        if skipped and re.fullmatch(skipped, sheet.name.strip(), re.IGNORECASE):
            continue
        match = _best_match(sheet.top)
        if match is None or match.fit < NEARLY:
            continue
        if match.lacking:
            near.append(match)
            continue
        found, skipped = True, match.kind.skip_later
        extract = _extract(sheet, match, parts.report)
        read = {part: rows for part, rows in match.kind.read(extract).items() if len(rows)}
        gave_rows |= bool(read)
        for part, rows in read.items():
            parts.editions[part].append(Edition(extract.place, rows))
        parts.report.read.append(f"{extract.place}: {match.kind.title}, {_summary(read)}")
    if near and not found:
        match = max(near, key=lambda match: match.fit)
        names_a_school = any(re.search("school(?!_year)", key) for key in match.cells)
        if match.lacking == ["dbn"] and not names_a_school:
            parts.report.passed_over.append(f"{path.name}: {match.kind.title}, but not by school")
            return
        wanted = [match.kind.columns[name].split()[0] for name in match.lacking]
        raise UserError(
            f"{path.name} looks like {match.kind.title}, but has no column {', '.join(wanted)}."
            " If the publisher renamed it, put that name back in the header;"
            " if this is another file, move it out of the folder."
        )
    if found and not gave_rows:
        parts.report.check.append(f"{path.name} has the right columns, but no row could be used.")
    if not found:
        parts.report.passed_over.append(f"{path.name}: not a table that this publisher is read for")


def _best_match(top: list[list[str]]) -> Match | None:
    rows = [{header_key(cell): cell for cell in row} for row in top]
    matches = (Match(kind, at, row) for at, row in enumerate(rows) for kind in KINDS)
    return max(matches, key=lambda match: match.fit, default=None)


def _extract(sheet: Sheet, match: Match, report: Report) -> Extract:
    columns = {**match.kind.columns, **match.kind.optional}
    keys = match.keys_of(columns)
    table = rows_under(sheet, match.header_at, report, only=keys.values())
    if twice := set(table.columns[table.columns.duplicated()]):
        raise UserError(
            f"{sheet.path.name} has two columns named {min(twice)}. Delete the wrong one."
        )
    if sheet.name and not all(table[keys[name]].any() for name in match.kind.columns):
        # An empty column may hold formulas that were never calculated. Looking is slow.
        table = rows_under(replace(sheet, percents=True), match.header_at, report, keys.values())
    rows = table[list(keys.values())].set_axis(list(keys), axis=1)
    rows = rows.reindex(columns=list(columns), fill_value="")
    headers = {name: match.cells[key] for name, key in keys.items()}
    title = title_of(sheet.top[: match.header_at])
    extract = Extract(sheet.path, sheet.name, title, rows.astype(object), headers, report)
    for column in keys:
        for text in filter(why_no_value, extract[column].unique()):
            extract.refuse(column, extract[column] == text, why_no_value(text))
            extract = extract.where(extract[column] != text)
    return extract


def _sieved(path: Path, scratch: Path) -> Path:
    """A copy of a huge file in which the rows that are not needed are blank, to save memory."""
    if path.suffix.lower() != ".csv" or path.stat().st_size < SIEVE_OVER_BYTES:
        return path
    with path.open("rb") as lines:
        top = b"".join(islice(lines, HEADER_WITHIN))
        for in_header, in_row in (kind.sieve for kind in KINDS if kind.sieve):
            if in_header in top.lower():
                with (scratch / path.name).open("wb") as copy:
                    copy.write(top)
                    needed = re.compile(in_row).search
                    copy.writelines(line if needed(line) else b"\n" for line in lines)
                return scratch / path.name
    return path


def _summary(read: Mapping[str, pd.DataFrame]) -> str:
    if not read:
        return "no rows that are needed"
    rows = next(iter(read.values()))
    years = year_span(rows["year"]) if "year" in rows else ""
    return ", ".join(filter(None, [count(len(rows), "row"), years]))


def _check_limits(path: Path, parts: Parts) -> None:
    """Stop at the first file that takes the import past a data folder's limits."""
    tables = [edition.rows for editions in parts.editions.values() for edition in editions]
    for column, noun, limit in (("school_id", "school", MAX_SCHOOLS), ("year", "year", MAX_YEARS)):
        values = {value for rows in tables if column in rows for value in rows[column].unique()}
        if (found := len(values - {""})) > limit:
            raise too_many(path, found, noun, limit)
