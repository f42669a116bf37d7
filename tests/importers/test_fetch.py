"""`fetch`, against a server on loopback. conftest.py takes the publishers' addresses away."""

import hashlib
import threading
import time
import tomllib
from datetime import date
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from schoolpeers.importers import PUBLISHERS
from schoolpeers.importers.fetching import addresses, download
from schoolpeers.importers.source import packaged
from tests.importers.layouts import FIRST, attendance, save

NAMES = ("attendance.csv", "snapshot.csv")


class Publisher(BaseHTTPRequestHandler):
    """Gives the answers that a test has queued for a name, and after them the file."""

    def do_GET(self):
        name = self.path.lstrip("/")
        self.server.asked.append(name)
        queued = self.server.answers.get(name)
        status, body, headers = (
            queued.pop(0) if queued else (200, (self.server.files / name).read_bytes(), {})
        )
        self.send_response(status)
        for header, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(header, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(nyc, monkeypatch):
    """It stands in for the package's addresses."""
    with HTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.files, server.asked, server.answers = nyc.files, [], {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        own = {
            name: addresses.Address(url=f"{server.url}/{name}", page=f"{server.url}/page")
            for name in NAMES
        }
        monkeypatch.setattr(addresses, "default_addresses", lambda city: own)
        server.waits = []
        monkeypatch.setattr(time, "sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def fetch(nyc, *options, succeeds=True):
    return nyc.run("fetch", "nyc", nyc.folder, *options, succeeds=succeeds)


def override(nyc, text):
    nyc.folder.mkdir(exist_ok=True)
    (nyc.folder / "addresses.toml").write_text(text, encoding="utf-8")


def test_the_raw_files_are_kept_with_their_checksums_imported_and_not_asked_for_twice(nyc, server):
    fetch(nyc)
    assert "already here" in fetch(nyc)
    assert server.asked == list(NAMES)
    listed = tomllib.loads((nyc.folder / "raw/checksums.toml").read_text(encoding="utf-8"))["files"]
    for name in NAMES:
        published = (nyc.files / name).read_bytes()
        assert (nyc.folder / "raw" / name).read_bytes() == published
        assert listed[name]["sha256"] == hashlib.sha256(published).hexdigest()
    assert len(nyc.rows("attendance")) == 36


@pytest.mark.parametrize("why", ["refresh", "old", "damaged"])
def test_a_file_is_downloaded_again_and_the_earlier_version_put_by(nyc, server, why):
    fetch(nyc)
    if why == "old":
        nyc.edit("raw/checksums.toml", str(date.today()), "2020-01-01")
    if why == "damaged":
        nyc.edit("raw/attendance.csv", FIRST, "")
    earlier = (nyc.folder / "raw/attendance.csv").read_bytes()
    nyc.put("attendance.csv", attendance(["2022-23", "2023-24", "2024-25", "2025-26"]))
    fetch(nyc, *["--refresh"] * (why == "refresh"))
    assert nyc.rows("attendance", year="2025-26")
    assert [path.read_bytes() for path in nyc.folder.glob("raw/superseded/*/*")] == [earlier]


@pytest.mark.parametrize(
    "answer",
    [
        (503, b"", {}),
        (429, b"", {}),
        (200, b"DBN,Gr", {"Content-Length": 5000}),
        (302, b"", {"Location": "/attendance.csv"}),
    ],
)
def test_a_busy_server_a_cut_connection_or_a_redirect_is_got_past(nyc, server, answer):
    server.answers["attendance.csv"] = [answer, answer]
    fetch(nyc)
    assert server.asked.count("attendance.csv") == 3
    assert len(nyc.rows("attendance")) == 36


@pytest.mark.parametrize(
    ("answer", "tries", "cause"),
    [
        ((404, b"", {}), 1, "the file has moved"),
        ((403, b"", {}), 1, "would not give it"),
        ((200, b"\n<!DOCTYPE html><title>Welcome</title>", {}), 1, "a web page came"),
        ((200, b"", {}), 1, "not a whole .csv file"),
        ((200, b'{"error": true}', {}), 1, "not a whole .csv file"),
        ((200, b"", {"Content-Length": 500_000_001}), 1, "over the limit of 500 MB"),
        ((429, b"", {"Retry-After": 3600}), 1, "asks to wait 60 minutes"),
        ((503, b"", {"Retry-After": "soon"}), 4, "kept answering 503"),
        ((500, b"", {}), 4, "kept answering 500"),
    ],
)
def test_a_failure_gives_its_cause_the_publishers_page_and_what_to_do(
    nyc, server, answer, tries, cause
):
    server.answers["attendance.csv"] = [answer] * 9
    output = fetch(nyc, succeeds=False)
    assert cause in output
    assert f"Publisher's page: {server.url}/page" in output
    assert "addresses.toml" in output
    assert server.asked == ["attendance.csv"] * tries + ["snapshot.csv"]
    kept = {path.name for path in nyc.folder.rglob("*")}
    assert kept == {"raw", ".gitignore", "checksums.toml", "snapshot.csv"}


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_a_date", [False, True])
def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(nyc, server, status, as_a_date):
    until = formatdate(time.time() + 200, usegmt=True) if as_a_date else 200
    server.answers["attendance.csv"] = [(status, b"", {"Retry-After": until})]
    fetch(nyc)
    assert server.waits == [pytest.approx(200, abs=60 * as_a_date)]


def unmeasured(nyc, *line_counts):
    """Answers that end after so many lines of the file, and do not say how long they are."""
    lines = (nyc.files / "attendance.csv").read_bytes().splitlines(keepends=True)
    return [(200, b"".join(lines[:count]), {"Content-Length": None}) for count in line_counts]


def test_a_download_of_no_stated_size_counts_once_two_tries_agree(nyc, server):
    server.answers["attendance.csv"] = unmeasured(nyc, 31, 37, 37)
    fetch(nyc)
    assert len(nyc.rows("attendance")) == 36


def test_a_download_that_keeps_ending_early_is_never_imported(nyc, server):
    server.answers["attendance.csv"] = unmeasured(nyc, 31, 28, 34, 25)
    assert "ended early 4 times" in fetch(nyc, succeeds=False)
    fetch(nyc)
    server.answers["attendance.csv"] = unmeasured(nyc, 22, 22)
    assert "cut short" in fetch(nyc, "--refresh", succeeds=False)
    assert len(nyc.rows("attendance")) == 36


def test_a_download_of_no_stated_size_is_stopped_at_the_limit(nyc, server, monkeypatch):
    monkeypatch.setattr(download, "MAX_FILE_BYTES", 100_000)
    server.answers["attendance.csv"] = [(200, b"x" * 140_000, {"Content-Length": None})]
    assert "over the limit" in fetch(nyc, succeeds=False)


def test_a_file_saved_by_hand_stands_in_for_one_that_has_moved(nyc, server):
    server.answers["attendance.csv"] = [(404, b"", {})] * 2
    fetch(nyc, succeeds=False)
    save(nyc.folder / "raw/attendance.csv", attendance())
    assert "Using the copy that is here" in fetch(nyc)
    assert len(nyc.rows("attendance")) == 36


def test_a_web_page_never_replaces_a_good_copy(nyc, server):
    fetch(nyc)
    before = nyc.contents()
    server.answers["attendance.csv"] = [(200, b"<html>", {})]
    assert "may be out of date" in fetch(nyc, "--refresh")
    assert nyc.contents() == before


def test_a_newsroom_changes_adds_and_turns_off_addresses(nyc, server):
    nyc.put("moved.csv", attendance(["2024-25"]))
    override(
        nyc,
        f"""
        files."attendance.csv".url = "{server.url}/moved.csv"
        files."snapshot.csv".url = ""
        files."ours.csv".url = "{server.url}/snapshot.csv"
        """,
    )
    fetch(nyc)
    assert server.asked == ["moved.csv", "snapshot.csv"]
    assert {path.name for path in nyc.folder.glob("raw/*.csv")} == {"attendance.csv", "ours.csv"}


def test_a_newsroom_can_use_its_own_addresses_alone(nyc, server, tmp_path):
    text = f'defaults = false\nfiles."a.csv".url = "{server.url}/snapshot.csv"'
    (tmp_path / "ours.toml").write_text(text, encoding="utf-8")
    fetch(nyc, "--addresses", tmp_path / "ours.toml", succeeds=False)
    assert server.asked == ["snapshot.csv"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('files."../up.csv".url = ""', "a plain file name"),
        ('files."a.csv".url = "a.csv"', "starts with https://"),
        ('files."a.csv".address = ""', "url: Field required"),
    ],
)
def test_a_mistake_in_the_addresses_is_named_before_any_download(nyc, server, line, complaint):
    override(nyc, line)
    assert complaint in fetch(nyc, succeeds=False)
    assert server.asked == []


@pytest.mark.parametrize("city", PUBLISHERS)
def test_each_packaged_address_is_well_formed_and_has_a_publishers_page(city):
    files = addresses.Addresses.model_validate(tomllib.loads(packaged(city, addresses.NAME))).files
    assert files
    assert all(file.url.startswith("https://") and file.page for file in files.values())
