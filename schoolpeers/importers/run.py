"""An import: read, join, keep the newsroom's work, check, and only then write."""

import json
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.folder.layout import LAYOUTS, SCHOOLS
from schoolpeers.folder.year_checks import NONE_VALIDATED
from schoolpeers.folder.years import describe, years_found
from schoolpeers.formats import count
from schoolpeers.importers import dataset_file, store
from schoolpeers.importers.losses import contents_of, refuse_losses, years_in
from schoolpeers.importers.publisher import Imported
from schoolpeers.importers.record import RECORD, SCHOOLS_AS_IMPORTED, Record, checksum, read_record
from schoolpeers.importers.report import Report, year_span
from schoolpeers.importers.school_edits import with_edits
from schoolpeers.importers.source import Progress, Source


def last_import(source: Source, folder: Path, district: str) -> Record | None:
    """The folder's record, once it is clear that this import belongs there."""
    if district and not source.has_districts:
        raise UserError(f"--district does not apply to {source.name}, which is imported whole.")
    last = read_record(folder)
    if last and last.city != source.name:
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
    imported = source.read(files, district or (last.district if last else ""), report, progress)
    report.problems.raise_any(files)
    if last and last.district != imported.district:
        raise UserError(
            f"{folder} holds another district. Give {imported.name} a folder of its own."
        )
    coverage, contents = years_in(imported.tables), contents_of(imported.tables)
    if last and not drop_years:
        refuse_losses(last, coverage, contents, files)

    progress("Checking the result")
    offered = dataset_file.starter(source.settings, imported)
    settings = dataset_file.merged(folder, offered, last)
    name = str(settings.values.get("name", imported.name))
    if last is None and name != imported.name:
        report.check.append(f'The pages will say "{name}": that is the name in dataset.toml.')
    written = _data_files(imported, name)
    changes = _keeping_their_work(written, imported, folder, last, report)
    chosen = _check_and_choose_years(settings, imported, changes, folder, last, report)
    if chosen:
        settings = settings.with_years(chosen)
    record = Record(
        city=source.name,
        district=imported.district,
        notes=sorted({*offered.notes, *(last.notes if last else ())}),
        years=chosen or (last.years if last else {}),
        coverage=(last.coverage if last else {}) | coverage,
        contents=(last.contents if last else {}) | contents,
        checksums=(last.checksums if last else {})
        | {name: checksum(content) for name, content in written.items()},
    )
    changes[RECORD] = record.text().encode("utf-8")
    changes[SCHOOLS_AS_IMPORTED] = written["schools.csv"]
    changes |= dataset_file.change(folder, settings)
    store.apply(folder, changes)
    report.wrote[:0] = [
        f"{name}.csv: {count(len(table), 'row')} {year_span(coverage.get(name, ()))}".strip()
        for name, table in imported.tables.items()
        if len(table)
    ] + [store.BOUNDARIES] * bool(imported.boundaries)
    return report


def _data_files(imported: Imported, name: str) -> dict[str, bytes]:
    files = {}
    for layout in LAYOUTS:
        table = imported.tables.get(layout.name)
        if table is not None and (len(table) or not layout.optional):
            # The city's own total goes by whatever the newsroom calls the city.
            table = table.replace({"area": {imported.name: name}})
            files[f"{layout.name}.csv"] = store.csv_bytes(table, layout)
    if imported.boundaries:
        files[store.BOUNDARIES] = json.dumps(imported.boundaries, separators=(",", ":")).encode()
    return files


def _keeping_their_work(
    written: dict[str, bytes], imported: Imported, folder: Path, last: Record | None, report: Report
) -> dict[str, bytes | None]:
    """The new files, with edits to the school list carried over and other edited files put by."""
    changes: dict[str, bytes | None] = dict(written)
    backup = store.unused_backup(folder)
    for name, content in written.items():
        for path in store.versions(folder, name):
            theirs = path.read_bytes()
            if last and last.checksums.get(path.name) == checksum(theirs):
                continue
            carried = name == "schools.csv" and (folder / SCHOOLS_AS_IMPORTED).exists()
            if carried:
                schools = with_edits(imported.tables["schools"], path, folder, report)
                changes[name] = content = store.csv_bytes(schools, SCHOOLS, other_columns=True)
            only_a_header = path.suffix == ".csv" and len(theirs.splitlines()) <= 1
            if theirs != content and not only_a_header:
                changes[f"{backup}/{path.name}"] = theirs
                if not carried:
                    report.check.append(
                        f"{path.name} was not as an import had left it, and has been replaced."
                        f" Your version is in {backup}."
                    )
            if path.name != name:
                changes = {path.name: None} | changes
    return changes


def _check_and_choose_years(
    settings: dataset_file.DatasetFile,
    imported: Imported,
    changes: store.Changes,
    folder: Path,
    last: Record | None,
    report: Report,
) -> dict[str, object]:
    """Read the new folder as a build would. Gives its years, or none if the newsroom sets them."""
    ours = settings.years_are_ours(last)
    trial = settings.without_years() if ours else settings
    changes = {**changes, dataset_file.NAME: trial.text.encode("utf-8")}
    dataset = store.read_as_changed(folder, changes, settings.logo)
    report.check += [notice for notice in dataset.notices if not (ours and "[years]" in notice)]
    years = dataset.config.years
    if ours:
        compared = years_found(dataset.tables).comparisons.intersection(years.scored)
        validated = tuple(year for year in imported.validated if year in compared)
        years = years.model_copy(update={"benchmark": validated})
        if compared and not validated:
            report.check.append(NONE_VALIDATED)
    whose = "these years" if ours else "your own years (delete them to have them chosen)"
    report.wrote.append(f"{dataset_file.NAME}, with {whose}: {describe(years)}")
    chosen = {part: held for part, held in years.model_dump(mode="json").items() if held}
    return chosen if ours else {}
