import errno
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest

from schoolpeers.release.paths import PACKET, RECORD

BASE_URL = "https://example.org/absence/"


@pytest.fixture
def data(town, tmp_path):
    return shutil.copytree(town, tmp_path / "data")


@pytest.fixture
def site(town_site, tmp_path):
    return shutil.copytree(town_site, tmp_path / "site")


def test_the_same_data_gives_the_same_bytes_from_another_place_process_and_row_order(
    data, town_site, contents, tmp_path
):
    for table in data.glob("*.csv"):
        header, *rows = table.read_text("utf-8").splitlines()
        random.Random(1).shuffle(rows)
        table.write_text("\n".join([header, *rows]), "utf-8", newline="\r\n")
    script = Path(__file__).parents[2] / "build.py"
    command = [sys.executable, script, "--data", "data", "--base-url", BASE_URL]
    elsewhere = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    subprocess.run(command, cwd=tmp_path, env=elsewhere, check=True, capture_output=True)
    assert contents(tmp_path / "site") == contents(town_site)


def test_the_zip_is_the_whole_preview_and_the_same_each_time(run, town, contents, tmp_path):
    for out in ("one", "two"):
        result = run("--draft", "--zip", "--data", town, "--out", tmp_path / out)
    assert "checkpoint packet is" in result.output
    files = contents(tmp_path / "one")
    assert files == contents(tmp_path / "two")
    with ZipFile(tmp_path / "one/preview.zip") as archive:
        archive.extractall(tmp_path / "sent")
    assert contents(tmp_path / "sent/preview") == {
        path: body for path, body in files.items() if path not in ("preview.zip", ".schoolpeers")
    }


def test_a_build_says_what_it_made_what_it_left_out_and_what_to_open(
    run, data, town_site, tmp_path
):
    (data / "benchmark.csv").rename(data / "benchmarks.csv")
    out = tmp_path / "site"
    said = run("--data", data, "--out", out).output
    assert "Note: There is no benchmark.csv." in said
    assert "25 school pages" in said
    assert "Left out: " in said
    assert "- Official comparison group: needs a benchmark table" in said
    assert "the editors have not signed off" in said
    assert said.endswith(f"Open {out / 'index.html'}\n")
    before, after = (json.loads((s / RECORD).read_bytes())["tables"] for s in (town_site, out))
    assert after == {name: table for name, table in before.items() if name != "benchmark"}


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("attendance.csv", "school_id,students\n", "attendance.csv"),
        ("checkpoint.toml", "race = yes", "checkpoint.toml"),
        ("content/corrections.md", "\n{{ misspelt }}", "corrections.md, line 2"),
        ("content/corrections.md", "[Our story](story.html)", "corrections/story.html"),
    ],
    ids=["table", "sign-off", "words", "link"],
)
def test_a_broken_folder_leaves_the_last_site_whole(
    run, data, site, town_site, contents, file, text, said
):
    (data / file).parent.mkdir(exist_ok=True)
    (data / file).write_text(text)
    result = run("--data", data, "--out", site)
    assert result.exit_code == 1
    assert said in result.output
    assert contents(site) == contents(town_site)


def test_a_full_disk_is_one_line_and_leaves_the_last_site_whole(
    run, town, site, town_site, contents, monkeypatch
):
    def fill_the_disk(_renderer, _pages, folder):
        (folder / "index.html").write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("schoolpeers.publish.pool.write_pages", fill_the_disk)
    result = run("--data", town, "--out", site)
    assert result.exit_code == 1
    assert result.output.endswith("Error: No space left on device.\n")
    assert contents(site) == contents(town_site)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--draft --out site", "A preview cannot go into"),
        ("--out .", "the current folder"),
        ("--zip", "needs --draft"),
        ("--draft serve", "Put --draft after `serve`"),
        ("--out x audit .", "`audit` does not take it"),
        ("--base-url example.org", "not the address of a site"),
        ("--base-url https://example.org/?a=1", "not the address of a site"),
        ("--base-url https://me:secret@example.org", "not the address of a site"),
        ("--base-url javascript:alert(1)", "not the address of a site"),
    ],
)
def test_a_mistaken_command_is_refused_and_makes_nothing(run, words, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*words.split())
    assert result.exit_code != 0
    assert said in result.output
    assert not list(tmp_path.iterdir())


def test_a_folder_with_one_year_and_the_required_columns_passes_the_audit_and_can_be_signed(
    run, data, tmp_path
):
    kept = {
        "schools": ["school_id", "name", "grade_band"],
        "attendance": ["school_id", "year", "grade", "students", "chronically_absent"],
        "demographics": ["school_id", "year", "enrollment", "pct_poverty"],
    }
    bare, preview = tmp_path / "bare", tmp_path / "preview"
    bare.mkdir()
    (bare / "dataset.toml").write_text('format = 1\nname = "Bare"\n')
    for name, columns in kept.items():
        table = pd.read_csv(data / f"{name}.csv", dtype=str)[columns]
        latest = table[table["year"] == "2024-25"] if "year" in table else table
        latest.to_csv(bare / f"{name}.csv", index=False)
    assert run("--draft", "--data", bare, "--out", preview).exit_code == 0
    code = re.search(r"fingerprint <code>(\w+)", (preview / PACKET).read_text("utf-8"))[1]
    decisions = ("--by", "Editor", "--race", "without", "--release", "Status, trend,recovery")
    assert run("sign-off", bare, "--fingerprint", code, *decisions).exit_code == 0
    built = run("--data", bare, "--out", tmp_path / "site")
    assert built.exit_code == 0, built.output
    assert "Lists released: status (0), trend (0) and recovery (0)." in built.output
