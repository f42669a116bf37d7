"""An import: read, keep the newsroom's work, check, and only then write."""

import json
import tomllib
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.folder.config_file import FILE
from schoolpeers.folder.files import BOUNDARIES, TABLE_FILES
from schoolpeers.folder.problems import StopAtOnceError
from schoolpeers.folder.sheets import read_text
from schoolpeers.formats import count, year_span
from schoolpeers.importers.report import Report
from schoolpeers.importers.saving import all_or_none, dataset_file
from schoolpeers.importers.saving.edits import with_edits_kept
from schoolpeers.importers.saving.losses import refuse_losses
from schoolpeers.importers.saving.record import IMPORTED, RECORD, Record, checksum, read_record
from schoolpeers.importers.saving.table_files import as_last_imported, as_text, csv_bytes
from schoolpeers.importers.saving.trial import check_and_choose_years
from schoolpeers.importers.source import Progress, Source


def last_import(source: Source, folder: Path, district: str) -> Record:
    """The folder's record, once it is clear that this import belongs there."""
    if district and not source.has_districts:
        raise UserError(f"--district does not apply to {source.name}, which is imported whole.")
    all_or_none.undo(folder)
    last = read_record(folder)
    if last.city not in ("", source.name):
        raise UserError(
            f"{folder} was imported from {last.city}. Give {source.name} a folder of its own."
        )
    return last


def import_files(
    source: Source,
    files: Path,
    folder: Path,
    *,
    district: str = "",
    drop_years: bool = False,
    progress: Progress = lambda step: None,
) -> Report:
    last, report = last_import(source, folder, district), Report()
    try:
        imported = source.read(files, district or last.district, report, progress)
        report.problems.raise_any(files)
    except StopAtOnceError:
        raise
    except UserError as error:
        # What was read and passed over often explains the error.
        raise UserError(f"{report.text()}\n\n{error.message}".strip()) from error
    if last.city and last.district != imported.district:
        raise UserError(
            f"{folder} holds another district. Give {imported.name} a folder of its own."
        )

    progress("Checking the result")
    settings, notes = dataset_file.updated(folder, source.settings, imported, last)
    name = str(tomllib.loads(settings).get("name", imported.name))
    if not last.city and name != imported.name:
        report.check.append(f'The pages will say "{name}": that is the name in dataset.toml.')
    tables, before = as_text(imported, name), as_last_imported(folder, last)
    if not drop_years:
        refuse_losses(before, tables, imported.cuts, report)
    written = {
        file: csv_bytes(tables[layout.name], layout)
        for file, layout in TABLE_FILES.items()
        if layout.name in tables
    }
    copies = {f"{IMPORTED}/{name}": content for name, content in written.items()}
    if imported.boundaries:
        written[BOUNDARIES] = json.dumps(imported.boundaries, separators=(",", ":")).encode()
    for table, rows in tables.items():
        years = year_span(rows.get("year", ()))
        report.wrote.append(f"{table}.csv: {count(len(rows), 'row')} {years}".strip())
    report.wrote += written.keys() & {BOUNDARIES}

    changes = with_edits_kept(written, tables, before, folder, last, report)
    if chosen := check_and_choose_years(settings, imported, changes, folder, last, report):
        settings = dataset_file.with_years(settings, chosen)
    record = Record(
        city=source.name,
        district=imported.district,
        notes=notes,
        years=chosen or last.years,
        checksums=last.checksums | {name: checksum(content) for name, content in written.items()},
    )
    changes |= copies | {RECORD: record.content()}
    # The settings go in last, so that an import that is cut short leaves the old years in them.
    # If their text is unchanged the file is left alone, and keeps its encoding.
    if not (path := folder / FILE).exists() or read_text(path) != settings:
        changes[path.name] = settings.encode()
    all_or_none.apply(folder, changes)
    return report
