"""Going through a folder of a publisher's files: what every importer does alike."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from schoolpeers.folder import limits
from schoolpeers.folder.problems import StopAtOnceError
from schoolpeers.folder.sheets import Sheet
from schoolpeers.formats import count
from schoolpeers.importers.report import Report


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


def rows_under(
    sheet: Sheet, header_at: int, report: Report, only: Collection[str] = ()
) -> pd.DataFrame:
    """The sheet's table as text, without its footnotes, which are rows of one cell."""
    body = sheet.body(header_at, only)
    complaint = "starts a row with too few or too many cells. Download the file again."
    report.problems.add_cells(sheet.place, body.broken_rows, complaint)
    return body.cells[(body.cells != "").sum(axis="columns") > 1].astype(object)


def title_of(rows_above: list[list[str]]) -> str:
    return " ".join(cell for row in rows_above for cell in row if cell)


def too_many(path: Path, found: int, noun: str, limit: int) -> StopAtOnceError:
    return StopAtOnceError(
        f"With {path.name} there are {count(found, noun)}, and the limit is {limit:,}."
        " Keep only the files and rows that you need."
    )
