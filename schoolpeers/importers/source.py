"""What an import is run on: anything that can turn a folder of files into tables."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from schoolpeers.errors import UserError
from schoolpeers.importers.publisher import Imported, load, packaged
from schoolpeers.importers.report import Report
from schoolpeers.importers.scan import read_files

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Source:
    name: str
    """A data folder remembers it, and refuses an import from any other source."""
    settings: str
    """The dataset.toml to start from: labels, sources, notes and the like."""
    read: Callable[[Path, str, Report, Progress], Imported]
    """Takes the folder of files and the district that is wanted, or ""."""
    has_districts: bool = False


def publisher_source(name: str) -> Source:
    """A publisher that has a package of its own."""
    publisher = load(name)

    def read(files: Path, district: str, report: Report, progress: Progress) -> Imported:
        parts = read_files(files, publisher, report, progress)
        try:
            return publisher.assemble(parts, report)
        except UserError as error:
            raise UserError(f"{error.message}\n{report.text()}".strip()) from error

    return Source(name, packaged(name, "dataset.toml"), read)
