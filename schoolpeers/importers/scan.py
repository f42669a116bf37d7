"""Go through a folder of a publisher's files, tell each by its columns, and read it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder import limits, sheets
from schoolpeers.folder.cells import why_no_value
from schoolpeers.folder.layout import MAX_SCHOOLS, MAX_YEARS
from schoolpeers.folder.workbooks import sheet_names
from schoolpeers.formats import count, year_span
from schoolpeers.importers.editions import Parts
from schoolpeers.importers.extract import Extract
from schoolpeers.importers.map_files import MAP_SUFFIXES, map_table
from schoolpeers.importers.publisher import FileKind, Publisher
from schoolpeers.importers.report import Report

SUFFIXES = (".csv", ".tsv", ".xlsx", *MAP_SUFFIXES)
NEARLY = 0.75
"""A table with this share of a kind's columns is that kind, with a column renamed."""
SIEVE_OVER_BYTES = 20_000_000


@dataclass(frozen=True)
class Match:
    kind: FileKind
    title: str
    headers: dict[str, str]
    names_a_school: bool

    @property
    def lacking(self) -> list[str]:
        return [name for name in self.kind.columns if name not in self.headers]

    @property
    def fit(self) -> float:
        return 1 - len(self.lacking) / len(self.kind.columns)


def files_in(folder: Path, suffixes: tuple[str, ...], report: Report) -> list[Path]:
    paths = []
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if path.name.startswith((".", "~$")) or path.suffix == ".toml":
            continue
        if path.is_dir():
            report.passed_over.append(f"{path.name}: a folder, which is not searched")
        elif path.suffix.lower() not in suffixes:
            report.passed_over.append(f"{path.name}: not one of {', '.join(suffixes)}")
        else:
            limits.check_size(path)
            paths.append(path)
    return paths


def read_files(
    folder: Path, publisher: Publisher, report: Report, progress: Callable[[str], None]
) -> Parts:
    paths = files_in(folder, SUFFIXES, report)
    parts = Parts(report)
    for path in paths:
        progress(f"Reading {path.name}")
        with report.problems.caught(), TemporaryDirectory() as scratch:
            _read_file(_sieved(path, publisher, Path(scratch)), publisher, parts)
        _check_limits(path, parts)
    report.problems.raise_any(folder)
    return parts


def _read_file(path: Path, publisher: Publisher, parts: Parts) -> None:
    near, found, gave_rows = [], False, False
    idle = ""
    for sheet in sheet_names(path) if sheets.is_workbook(path) else [""]:
        if idle and re.fullmatch(idle, sheet.strip(), re.IGNORECASE):
            continue
        match = _best_match(_top(path, sheet), publisher)
        if match is None or match.fit < NEARLY:
            continue
        idle = match.kind.idle_sheets
        if match.lacking:
            near.append(match)
            continue
        found = True
        extract = _extract(path, sheet, match, parts.report)
        read = {part: rows for part, rows in match.kind.read(extract).items() if len(rows)}
        gave_rows |= bool(read)
        for part, rows in read.items():
            parts.add(part, extract.place, rows)
        parts.report.read.append(f"{extract.place}: {match.kind.title}, {_summary(read)}")
        if match.kind.alone:
            break
    if near and not found:
        match = max(near, key=lambda match: match.fit)
        if match.lacking == [publisher.id_column] and not match.names_a_school:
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


def _top(path: Path, sheet: str) -> list[list[str]]:
    if path.suffix.lower() in MAP_SUFFIXES:
        return [list(map_table(path).columns)]
    return sheets.top_rows(path, sheet or None)


def _best_match(top: list[list[str]], publisher: Publisher) -> Match | None:
    matches = []
    for position, row in enumerate(top):
        title = " ".join(cell for above in top[:position] for cell in above if cell)
        keys = {sheets.header_key(cell): cell for cell in row}
        names_a_school = any(re.search("school(?!_year)", key) for key in keys)
        matches += [
            Match(kind, title, _named(keys, {**kind.columns, **kind.optional}), names_a_school)
            for kind in publisher.kinds
        ]
    return max(matches, key=lambda match: match.fit, default=None)


def _named(keys: Mapping[str, str], columns: Mapping[str, str]) -> dict[str, str]:
    headers = {}
    for name, patterns in columns.items():
        hits = (key for pattern in patterns.split() for key in keys if re.fullmatch(pattern, key))
        if hit := next(hits, None):
            headers[name] = keys[hit]
    return headers


def _extract(path: Path, sheet: str, match: Match, report: Report) -> Extract:
    keys = {name: sheets.header_key(header) for name, header in match.headers.items()}
    if path.suffix.lower() in MAP_SUFFIXES:
        table = map_table(path)
    else:
        read = sheets.read_sheet(path, keys.values(), sheet or None)
        required = read.cells.loc[:, [keys[name] for name in match.kind.columns]]
        if sheet and required.eq("").all().any():
            # An empty column may hold formulas that were never calculated. Looking is slow.
            read = sheets.read_sheet(path, keys.values(), sheet, percents=True)
        table = read.cells
        cut = pd.Series({row: cells[0] for row, cells in read.ragged.items() if any(cells[1:])})
        complaint = "starts a row with too few or too many cells. Download the file again."
        report.problems.add_cells(path.name, cut, complaint)
    if twice := set(table.columns[table.columns.duplicated()]) & set(keys.values()):
        raise UserError(f"{path.name} has two columns named {min(twice)}. Delete the wrong one.")
    rows = table[list(keys.values())].astype(object).set_axis(list(keys), axis=1)
    rows = rows[(rows != "").sum(axis=1) > 1]  # a lone cell is a footnote
    rows = rows.reindex(columns=list({**match.kind.columns, **match.kind.optional}), fill_value="")
    extract = Extract(path.name, sheet, match.title, rows.astype(object), match.headers, report)
    for column in keys:
        for text in filter(why_no_value, extract[column].unique()):
            extract.refuse(column, extract[column] == text, why_no_value(text))
            extract = extract.where(extract[column] != text)
    return extract


def _sieved(path: Path, publisher: Publisher, scratch: Path) -> Path:
    """A copy of a huge file in which the rows that are not needed are blank, to save memory."""
    if path.suffix.lower() != ".csv" or path.stat().st_size < SIEVE_OVER_BYTES:
        return path
    with path.open("rb") as lines:
        top = b"".join(islice(lines, limits.HEADER_WITHIN))
        for in_header, in_row in (kind.sieve for kind in publisher.kinds if kind.sieve):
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
        if len(values - {""}) > limit:
            raise UserError(
                f"With {path.name} there are {count(len(values - {''}), noun)}, and the limit is"
                f" {limit:,}. Keep only the files and rows that you need."
            )
