"""Read the folder as an import would leave it, on the side, and choose its years."""

import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit

from schoolpeers.errors import UserError
from schoolpeers.folder.config_file import FILE
from schoolpeers.folder.dataset import Dataset
from schoolpeers.folder.files import BOUNDARIES, TABLE_FILES, copies_of
from schoolpeers.folder.read import read_folder
from schoolpeers.folder.year_checks import NONE_VALIDATED
from schoolpeers.folder.years import describe, years_found
from schoolpeers.importers.report import Report
from schoolpeers.importers.saving import all_or_none
from schoolpeers.importers.saving.record import Record
from schoolpeers.importers.source import Imported


def check_and_choose_years(
    settings: str,
    imported: Imported,
    changes: all_or_none.Changes,
    folder: Path,
    last: Record,
    report: Report,
) -> dict[str, Any]:
    """Read the new folder as a build would. Gives its years, or none if the newsroom sets them."""
    values = tomllib.loads(settings)
    ours = values.get("years", {}) in ({}, last.years)
    if ours:
        values.pop("years", None)
    values.pop("site", None)  # its logo is not among the files that are tried
    changes = changes | {FILE: tomlkit.dumps(values).encode()}
    dataset = _read_as_changed(folder, changes)
    report.check += [notice for notice in dataset.notices if not (ours and "[years]" in notice)]
    years = dataset.config.years
    if ours:
        compared = years_found(dataset.tables).comparisons.intersection(years.scored)
        validated = tuple(year for year in imported.validated if year in compared)
        years = years.model_copy(update={"benchmark": validated})
        if compared and not validated:
            report.check.append(NONE_VALIDATED)
    whose = "these years" if ours else "your own years (delete them to have them chosen)"
    report.wrote.append(f"{FILE}, with {whose}: {describe(years)}")
    chosen = {part: held for part, held in years.model_dump(mode="json").items() if held}
    return chosen if ours else {}


def _read_as_changed(folder: Path, changes: all_or_none.Changes) -> Dataset:
    kept = [path for name in (*TABLE_FILES, BOUNDARIES) for path in copies_of(folder, name)]
    with TemporaryDirectory() as trial:
        all_or_none.write(Path(trial), {path.name: path.read_bytes() for path in kept} | changes)
        try:
            return read_folder(Path(trial), findings_stop=False)
        except UserError as error:
            said = error.message.replace(trial, f"With this import, {folder}")
            raise UserError(f"{said}\nNothing was changed.") from error
