import re
import shutil
import subprocess
import tomllib

import pytest
from click.testing import CliRunner

from schoolpeers.cli import main
from schoolpeers.folder.config import Config
from schoolpeers.options import EXAMPLE_CITY


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_check_finds_every_analysis_in_the_example_city_and_names_no_school(example_preview):
    result = run("check", EXAMPLE_CITY)
    assert result.exit_code == 0
    assert "Outlier lists: 2022-23, 2023-24, 2024-25" in result.output
    assert "It does not allow" not in result.output
    schools = example_preview.shown.facts.tables.schools
    assert f"schools: {len(schools)} rows" in result.output
    assert not [text for text in (*schools["school_id"], *schools["name"]) if text in result.output]


def test_check_says_why_a_small_folder_allows_little(folder):
    folder.edit("dataset.toml", 'scored = ["2023-24", "2024-25"]', "")
    holds, lacks = run("check", folder.path).output.split("It does not allow")
    assert "whole-school rates: 5 published, 1 suppressed" in holds
    assert "2024-25: 2 schools. Left out: 1 in other sectors" in holds
    assert holds.split("It allows")[1].strip() == "Need decile: 2 schools in 2024-25"
    assert "Peer percentile: needs 11 schools" in lacks
    assert "Outlier lists: needs an expected rate in each of 3 scored years" in lacks
    assert "Ways of finding similar schools: needs 30 schools" in lacks
    assert "Years were chosen from the data" in lacks


def test_check_fails_on_a_broken_folder(folder):
    folder.edit("attendance.csv", "200,50", "200,201")
    result = run("check", folder.path)
    assert result.exit_code == 1
    assert "attendance.csv, row 2, column chronically_absent" in result.stderr


def test_a_started_folder_lacks_only_its_rows(tmp_path):
    assert run("init", tmp_path / "new" / "city").exit_code == 0
    assert (tmp_path / "new/city/.github/workflows/pages.yml").stat().st_size > 0
    problems = run("check", tmp_path / "new" / "city").stderr.splitlines()[1:]
    assert problems == [
        f"- {table}.csv: there are no rows under the header. Add them."
        for table in ("schools", "attendance", "demographics")
    ]


def test_the_starter_s_commented_settings_are_all_valid(tmp_path):
    run("init", tmp_path)
    text = (tmp_path / "dataset.toml").read_text(encoding="utf-8")
    settings = tomllib.loads(re.sub(r"(?m)^# (?=\[|\w+ = )", "", text))
    assert Config.model_validate(settings).model_fields_set == {*Config.model_fields} - {
        "fictional",
        "accepted",
    }


def test_init_keeps_what_is_there_and_adds_no_rival_to_a_workbook(folder, clean):
    folder.write_workbook("schools", {"Sheet1": folder.rows("schools.csv")})
    folder.write(".gitignore", "mine\n")
    before = {path: path.read_bytes() for path in folder.path.iterdir()}
    output = run("init", folder.path).output
    assert {path: path.read_bytes() for path in folder.path.iterdir() if path.is_file()} == before
    assert "Make sure that your .gitignore lists preview/" in output
    folder.assert_reads_as(clean)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_ignores_the_builds_and_not_the_data(tmp_path):
    run("init", tmp_path)
    builds = ["preview/index.html", "preview.zip", "site/index.html", ".preview.new/index.html"]
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    asked = ["git", "check-ignore", *builds, "schools.csv", "checkpoint.toml"]
    ignored = subprocess.run(asked, cwd=tmp_path, check=True, capture_output=True, text=True)
    assert ignored.stdout.split() == builds
