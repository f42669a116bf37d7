"""The example city, signed in whatever way a test asks, without analysing it again."""

import datetime
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from analysis.findings import find_all
from analysis.settings import Method
from schoolpeers.cli import main
from schoolpeers.folder.read import read_folder
from schoolpeers.options import EXAMPLE_CITY
from schoolpeers.pages import checkpoint
from schoolpeers.pages.site import Site
from schoolpeers.release.checkpoint_file import read_last_sign_off, write_checkpoint
from schoolpeers.release.entries import entries_by_race
from schoolpeers.release.fingerprint import fingerprint
from schoolpeers.release.gate import pass_gate
from schoolpeers.release.paths import PACKET
from schoolpeers.release.signing import Decision, sign
from tests.pages import all_pages, view_of


class Newsroom:
    def __init__(self, dataset, findings, folder):
        self.folder = shutil.copytree(EXAMPLE_CITY, folder)
        self.file = self.folder / "checkpoint.toml"
        self._use(replace(dataset, folder=self.folder), findings)

    def _use(self, dataset, findings):
        self.dataset, self.findings = dataset, findings
        self.entries = entries_by_race(findings.results)
        self.fingerprint = fingerprint(self.entries)
        self.names = findings.results.facts.school_names

    def change_ids(self, new_ids):
        tables = {
            name: table.replace({"school_id": new_ids}).sort_values("school_id", kind="stable")
            for name, table in vars(self.dataset.tables).items()
            if "school_id" in table
        }
        self.change_tables(**{name: t.reset_index(drop=True) for name, t in tables.items()})

    def change_names(self, new_names):
        names = list((self.names | new_names).values())
        self.change_tables(schools=self.dataset.tables.schools.assign(name=names))

    def change_tables(self, **changed):
        tables, config = replace(self.dataset.tables, **changed), self.dataset.config
        findings = find_all(tables, config.years, config.method)
        self._use(replace(self.dataset, tables=tables), findings)

    def write_notes(self, *notes):
        config = self.dataset.config.model_copy(update={"notes": notes})
        self.dataset = replace(self.dataset, config=config)

    def status(self, confirmed, outcome="absence"):
        rows = self.findings.results.status(outcome, False)
        return list(rows.index[rows["confirmed"] == confirmed])

    def sign(self, race=False, release=("status",), **named):
        day = datetime.date(2026, 1, 5)
        decision = Decision(("Managing editor",), day, self.fingerprint, race, release, **named)
        signed = sign(self.findings.results, decision, read_last_sign_off(self.folder))
        write_checkpoint(signed, self.folder)
        return signed

    def packet(self):
        return view_of(self.preview(), checkpoint, PACKET)

    def public(self):
        return self._site(draft=False)

    def preview(self):
        return self._site(draft=True)

    def _site(self, draft):
        return Site(pass_gate(self.dataset, self.findings, draft))

    def public_pages(self):
        return all_pages(self.public())


@pytest.fixture(scope="session")
def long_lists():
    """Looser thresholds, so that some schools are unconfirmed and some are on two lists."""
    dataset = read_folder(EXAMPLE_CITY)
    config = dataset.config.model_copy(update={"method": Method(z_flag=1.3, trend_sds=1)})
    return replace(dataset, config=config), find_all(dataset.tables, config.years, config.method)


@pytest.fixture
def newsroom(long_lists, tmp_path):
    return Newsroom(*long_lists, tmp_path / "data")


@pytest.fixture(scope="session")
def run():
    """The command, in this process. A traceback fails the test."""
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="session")
def contents():
    """Every file under a folder, as {path: bytes}."""
    return lambda folder: {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file()
    }


@pytest.fixture(scope="session")
def town(tmp_path_factory, run):
    """The smallest data folder that the simulator makes. Copy it before changing it."""
    folder = tmp_path_factory.mktemp("town") / "data"
    assert run("simulate", folder, "--schools", 25).exit_code == 0
    return folder


@pytest.fixture(scope="session")
def town_site(tmp_path_factory, run, town):
    out = tmp_path_factory.mktemp("town") / "site"
    built = run("--data", town, "--out", out, "--base-url", "https://example.org/absence/")
    assert built.exit_code == 0, built.output
    return out
