"""From first preview to second release, by the commands that the packet gives."""

import csv
import re
import shlex
import shutil

import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser

from analysis.findings import find_all
from schoolpeers.options import EXAMPLE_CITY
from schoolpeers.publish.build import load_site
from schoolpeers.release.paths import PACKET
from tests.pages import all_pages
from tests.reading import text_of


@pytest.fixture(params=["example", "nyc"])
def data(request, tmp_path):
    is_real = request.param == "nyc"
    source = request.getfixturevalue("real_data") / "nyc" if is_real else EXAMPLE_CITY
    return shutil.copytree(source, tmp_path / "data", copy_function=shutil.copyfile)


@pytest.fixture(autouse=True)
def analyse_each_version_once(monkeypatch):
    found = {}

    def remembering(tables, *settings):
        key = pd.util.hash_pandas_object(tables.attendance).sum()
        if key not in found:
            found[key] = find_all(tables, *settings)
        return found[key]

    for module in ("analysis.findings", "schoolpeers.publish.build"):
        monkeypatch.setattr(f"{module}.find_all", remembering)


def listed(text):
    return {
        row["school_id"]: row for row in csv.DictReader(text.removeprefix("\ufeff").splitlines())
    }


def command_with_race(packet, data):
    commands = (pre.text() for pre in LexborHTMLParser(packet).css("pre"))
    shown = next(command for command in commands if "--race with " in command)
    filled = {"DIR": data, "YOUR NAME": "Standards editor"}
    return [filled.get(word, word) for word in shlex.split(shown)[1:]]


def correct_the_count(data, school, rate):
    table = pd.read_csv(data / "attendance.csv", dtype=str, keep_default_na=False)
    rows = (table["school_id"] == school) & (table["grade"] == "all") & (table["year"] >= "2023-24")
    absent = (table.loc[rows, "students"].astype(int) * rate / 100).round().astype(int)
    table.loc[rows, "chronically_absent"] = absent.astype(str)
    table.loc[rows, "pct_chronically_absent"] = ""
    table.to_csv(data / "attendance.csv", index=False)


def test_preview_sign_publish_change_a_count_be_stopped_and_sign_again(run, data, tmp_path):
    site = tmp_path / "site"
    status_csv = site / "lists/status/status.csv"
    publish = ("--data", data, "--out", site, "--base-url", "https://example.org/absence")
    preview = all_pages(load_site(data, draft=True))
    seen = listed(preview["lists/with-race/status/status.csv"]())
    changed, held, *kept = (school for school, row in seen.items() if row["confirmed"] == "true")
    first_command = command_with_race(preview[PACKET](), data)
    signed = run(*first_command, "--hold", held)
    assert f"status: {len(kept) + 1} schools released, 1 held back" in signed.output

    # Wording is not what was signed.
    settings, page = data / "dataset.toml", site / f"schools/{changed}/index.html"
    reworded = settings.read_text("utf-8").replace('region = "Borough"', 'region = "Area"')
    settings.write_text(reworded + '\n[[notes]]\ntext = "A new caveat."\n', "utf-8", newline="\r\n")
    published = run(*publish)
    assert published.exit_code == 0, published.output
    first_list = status_csv.read_text("utf-8")
    assert set(listed(first_list)) == {changed, *kept}
    assert listed(first_list)[changed]["gap_2024-25"] == seen[changed]["gap_2024-25"]
    assert b"caution verdicts" in page.read_bytes()

    expected = float(seen[changed]["rate_2024-25"]) - float(seen[changed]["gap_2024-25"])
    correct_the_count(data, changed, expected)
    stopped = run(*publish)
    assert stopped.exit_code == 1
    assert re.search(r"status: \d+ came, [1-9]\d* went", stopped.output)
    assert not [school for school in seen if school in stopped.output.partition("Error")[2]]
    assert status_csv.read_text("utf-8") == first_list
    assert "is not that of this folder's lists" in run(*first_command).output

    packet = all_pages(load_site(data, draft=True))[PACKET]()
    assert changed in text_of(packet).partition("Went:")[2].partition("consider a correction")[0]
    signed_again = run(*command_with_race(packet, data))
    assert f"Still held back, until named with --lift: {held}" in signed_again.output
    assert run(*publish).exit_code == 0
    assert not {changed, held} & set(listed(status_csv.read_text("utf-8")))
    assert b"caution verdicts" not in page.read_bytes()
