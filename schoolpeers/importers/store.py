"""Check a new data folder on the side, then put its files in place: all of them, or none."""

import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.folder.dataset import Dataset
from schoolpeers.folder.layout import LAYOUTS, Layout
from schoolpeers.folder.read import read_folder
from schoolpeers.importers.record import FOLDER

BOUNDARIES = "boundaries.geojson"
Changes = Mapping[str, bytes | None]
"""What each file is to hold, by its path in the folder. None removes it."""


def csv_bytes(table: pd.DataFrame, layout: Layout, *, other_columns: bool = False) -> bytes:
    """In the layout's order of columns and rows, so that the same data gives the same bytes."""
    columns = [column for column in layout.columns if column in table]
    if other_columns:
        columns += [column for column in table.columns if column not in layout.columns]
    rows = (
        table[columns].astype(object).fillna("").sort_values(list(layout.key), key=_grades_in_order)
    )
    return rows.to_csv(index=False, lineterminator="\n").encode("utf-8")


def versions(folder: Path, name: str) -> list[Path]:
    """The folder's file of this name, and any workbook that stands in for it."""
    names = (name, name.replace(".csv", ".xlsx"))
    return sorted(path for path in folder.glob("*") if path.name.lower() in names)


def read_as_changed(folder: Path, changes: Changes, logo: str) -> Dataset:
    """Read the folder as it would be after the changes, without touching it."""
    kept = [path for layout in LAYOUTS for path in versions(folder, f"{layout.name}.csv")]
    kept += [folder / BOUNDARIES]
    if (folder / logo).resolve().is_relative_to(folder.resolve()) and not Path(logo).is_absolute():
        kept.append(folder / logo)
    with TemporaryDirectory() as scratch:
        trial = Path(scratch) / "trial"
        for path in filter(Path.is_file, kept):
            copy = trial / path.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        apply(trial, changes)
        try:
            return read_folder(trial)
        except UserError as error:
            said = error.message.replace(str(trial), f"With this import, {folder}")
            raise UserError(f"{said}\nNothing was changed.") from error


def unused_backup(folder: Path) -> str:
    names = (f"{FOLDER}/replaced-{number}" for number in count(1))
    return next(name for name in names if not (folder / name).exists())


def apply(folder: Path, changes: Changes) -> None:
    """Write every file under another name first, then rename. An error undoes what was done."""
    targets = {folder / name: content for name, content in changes.items()}
    before = {path: path.read_bytes() if path.is_file() else None for path in targets}
    targets = {path: content for path, content in targets.items() if content != before[path]}
    try:
        with ExitStack() as undo:
            for path, content in targets.items():
                for parent in reversed(path.parents):
                    if not parent.exists():
                        parent.mkdir()
                        undo.callback(parent.rmdir)
                if content is not None:
                    undo.callback(_waiting(path).unlink, missing_ok=True)
                    _waiting(path).write_bytes(content)
            for path, content in targets.items():
                if content is None:
                    path.unlink()
                else:
                    _waiting(path).replace(path)
                undo.callback(_restore, path, before[path])
            undo.pop_all()
    except OSError as error:
        raise UserError(
            f"{error.filename2 or error.filename or folder} cannot be written: {error.strerror}."
            " If it is open in a spreadsheet, close it. Nothing was changed."
        ) from error


def _waiting(path: Path) -> Path:
    return path.with_name(f".{path.name}.new")


def _restore(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink()
    else:
        path.write_bytes(content)


def _grades_in_order(column: pd.Series) -> pd.Series:
    if column.name not in ("grade", "area"):
        return column
    return column.replace({"all": "", "PK": ".", "K": "0"}).str.rjust(2)
