"""A folder for a publisher's files, and the commands run as a user runs them."""

import csv
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

from schoolpeers.cli import main
from schoolpeers.folder.read import read_folder
from schoolpeers.importers.fetching import addresses
from tests.importers import layouts


@pytest.fixture(autouse=True)
def no_publisher_is_reachable(monkeypatch):
    """The package's addresses are taken away from every test, and no proxy stands in between."""
    monkeypatch.setattr(addresses, "default_addresses", lambda city: {})
    monkeypatch.setenv("no_proxy", "*")


@dataclass
class Desk:
    files: Path
    folder: Path

    def put(self, name, rows, **how):
        layouts.save(self.files / name, rows, **how)

    def run(self, *arguments, succeeds=True):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code == 0) == succeeds, result.output
        return result.output

    def imports(self, *options, city="nyc"):
        return self.run("import", city, self.files, self.folder, *options)

    def fails(self, *options, city="nyc"):
        """The error, once it is clear that the folder is as it was."""
        before = self.contents()
        output = self.run("import", city, self.files, self.folder, *options, succeeds=False)
        assert self.contents() == before
        return output

    def dataset(self):
        """The invented schools have the same figures every year, which `check` would query."""
        return read_folder(self.folder, findings_stop=False)

    def rows(self, table, **where):
        with (self.folder / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            return [row for row in csv.DictReader(file) if where.items() <= row.items()]

    def row(self, table, **where):
        (row,) = self.rows(table, **where)
        return row

    def contents(self):
        paths = [self.folder, *self.folder.rglob("*")] if self.folder.exists() else []
        return {
            path.relative_to(self.folder): path.is_file() and path.read_bytes() for path in paths
        }

    def edit(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        (self.folder / name).write_text(text.replace(old, new, 1), encoding="utf-8", newline="\n")


@pytest.fixture
def desk(tmp_path):
    (tmp_path / "files").mkdir()
    return Desk(tmp_path / "files", tmp_path / "data")


@pytest.fixture
def nyc(desk):
    """With the two files that New York needs. A test replaces them, or adds others."""
    desk.put("attendance.csv", layouts.attendance())
    desk.put("snapshot.csv", layouts.snapshot())
    return desk
