"""The data page, and the keys on it."""

import csv
import shutil
from dataclasses import astuple

import pytest

from schoolpeers.pages import downloads, guide
from schoolpeers.publish.build import load_site
from schoolpeers.views.download import Download
from tests.pages import all_pages, view_of
from tests.reading import slips, text_of


@pytest.fixture(scope="module")
def view(town):
    return view_of(town, downloads, downloads.PATH)


def test_every_column_of_every_csv_in_a_preview_is_in_its_key(example_preview):
    view = view_of(example_preview, downloads, downloads.PATH)
    keys = [*view.bulk, *view.on_other_pages, *view.preview_only]
    files = {
        path: make for path, make in all_pages(example_preview).items() if path.endswith(".csv")
    }
    for path, make in files.items():
        own = [key for key in keys if key.has_path(path)]
        header = next(csv.reader(make().removeprefix("\ufeff").splitlines()))
        assert any(all(map(key.explains, header)) for key in own), (path, header)
    for key in keys:
        assert not key.path or any(map(key.has_path, files)), key.path


def test_a_word_in_capitals_stands_for_any_of_its_kind():
    key = Download("", "schools/ID/numbers.csv", "", {"rate_YEAR, z": ""})
    assert key.has_path("schools/0042/numbers.csv") and not key.is_one_file
    assert [c for c in ("rate_2024-25", "rate_", "rate", "z", "z_race") if key.explains(c)] == [
        "rate_2024-25",
        "z",
    ]


def test_only_the_preview_lists_its_tables(view, town_preview):
    assert view.preview_only == []
    paths = {key.path for key in view_of(town_preview, downloads, downloads.PATH).preview_only}
    assert {"data/measures.csv", "data/readings.csv", "data/clusters.csv"} <= paths


def test_the_codes_are_those_that_the_folder_uses(view):
    assert {column: set(codes) for column, codes in view.codes.items() if column != "year_use"} == {
        "sector": {"district", "charter", "special"},
        "grade_band": {"high"},
        "admission": {"open", "newcomer"},
        "outcome": {"absence", "math"},
        "group": {"all", "poverty", "not_poverty"},
    }
    assert "District 75" in view.codes["sector"]["special"]


def test_an_accepted_finding_is_given_once_and_no_response_is_a_general_note(view):
    assert view.notes == ["On charters.", "On math.", "On poverty."]
    ((note, findings),) = view.accepted
    assert note.endswith("Half days count.")
    assert findings == ("changed definition: absence, 2024-25",)


def test_the_years_count_their_schools_and_mark_the_provisional_one(view):
    assert view.provisional_year == "2024-25"
    assert view.years.column("Schools with a rate") == [60, 59, 60]
    assert view.years.column("Schools compared") == [58, 55, 58]
    assert len(set(view.years.column("Its part"))) == 2


def test_the_folders_definition_of_absence_replaces_the_usual_one(town):
    for section in (downloads, guide):
        text = text_of(all_pages(town, section)[section.PATH]())
        assert "missing 15 days or more" in text
        assert "a tenth" not in text and "18 days" not in text
        assert slips(text) == []


def test_a_folder_with_absence_alone_has_no_empty_file_or_section(town_folder, tmp_path):
    folder = shutil.copytree(town_folder, tmp_path / "town")
    for name in ("outcomes", "groups", "group_totals"):
        (folder / f"{name}.csv").unlink()
    settings = (folder / "dataset.toml").read_text().splitlines()
    kept = [line for line in settings if "On math" not in line and "On poverty" not in line]
    (folder / "dataset.toml").write_text("\n".join(kept))
    site = load_site(folder, draft=False)
    view, words = view_of(site, downloads, downloads.PATH), view_of(site, guide, guide.PATH)
    assert [key.path for key in view.bulk] == [
        "data/absence-by-school.csv",
        "data/school-directory.csv",
        "data/absence-by-area.csv",
    ]
    assert (view.other_outcomes.rows, words.other_outcomes, words.group_sizes) == ([], [], None)


def test_the_guide_gives_new_yorks_own_test_of_its_readings(nyc_preview):
    view = view_of(nyc_preview, guide, guide.PATH)
    assert astuple(view.reading_test)[1:4] == pytest.approx((95.0, 71, 0.8), abs=0.5)
    assert view.uses_nearby and "charter" in view.sectors_with_own_peers
