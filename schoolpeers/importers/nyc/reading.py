"""New York as something to import from."""

from pathlib import Path

from schoolpeers.errors import UserError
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
from schoolpeers.importers.nyc.assemble import assemble
from schoolpeers.importers.nyc.scan import read_files
from schoolpeers.importers.report import Report
from schoolpeers.importers.source import Imported, Progress, Source, packaged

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


def _read(files: Path, district: str, report: Report, progress: Progress) -> Imported:
    parts = read_files(files, KINDS, report, progress)
    try:
        return assemble(parts, report)
    except UserError as error:
        raise UserError(f"{error.message}\n{report.text()}".strip()) from error


NEW_YORK = Source("nyc", packaged("nyc", "dataset.toml"), _read)
