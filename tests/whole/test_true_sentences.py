"""Folders on which a sentence that is usually true would be false."""

import csv

import pytest

from schoolpeers.folder.read import read_folder
from schoolpeers.pages.warnings import cautions
from schoolpeers.publish.build import load_site
from tests.pages import all_pages
from tests.reading import slips, text_of
from tests.whole.state import LATEST, YEARS, make_state, years_up_to

pytestmark = pytest.mark.filterwarnings("error")

ELEMENTARY = "schools/0002/index.html"
MEMO = "methodology/index.html"


@pytest.fixture
def pages_of(tmp_path):
    return lambda state, draft=False: all_pages(load_site(state.save(tmp_path / "data"), draft))


def test_no_official_figure_is_called_validated_until_the_folder_says_so(tmp_path):
    state = make_state()
    folder = state.save(tmp_path / "data")
    rows = state.attendance[state.attendance["year"] == LATEST]
    rate = (100 * rows["chronically_absent"] / rows["students"]).round(1)
    rows.assign(grades="all", pct_chronically_absent=rate, pct_comparison=rate[::-1].values).drop(
        columns="chronically_absent"
    ).to_csv(folder / "benchmark.csv", index=False)
    site = load_site(folder, draft=False)
    pages = all_pages(site)
    assert "not_validated" in [each.kind for each in cautions(site, "absence")["0002", LATEST]]
    assert "validated" in text_of(pages[ELEMENTARY](), "#official")
    assert "No scored year has usable figures that are marked as validated" in pages[MEMO]()
    assert any("[years] benchmark" in notice for notice in site.shown.dataset.notices)


def test_race_is_no_choice_where_only_a_robustness_year_can_fit_it(pages_of):
    state = make_state(120, years_up_to(LATEST, 4))
    closed = (state.attendance["school_id"] > "0035") & (state.attendance["year"] > "2021-22")
    state.attendance = state.attendance[~closed]
    state.settings["method"] = {"schools_per_coefficient": 6}
    pages = pages_of(state, draft=True)
    assert slips(text_of(pages[MEMO]())) == []
    assert "this data allows no model with race" in pages["checkpoint/index.html"]()


def test_the_peak_is_said_to_be_of_the_years_in_which_it_was_looked_for(pages_of):
    state = make_state(years=("2018-19", "2021-22", *YEARS[1:]))
    state.demographics = state.demographics[state.demographics["year"] != "2021-22"]
    recovery = text_of(pages_of(state)[ELEMENTARY](), "#recovery")
    assert "2022-23" in recovery
    assert "2021-22" not in recovery


def test_a_list_that_cannot_be_made_is_not_said_to_be_empty(pages_of):
    pages = pages_of(make_state(years=YEARS[2:]), draft=True)
    assert "This list cannot be made" in pages["lists/status/index.html"]()
    assert "This list cannot be made" not in pages["lists/trend/index.html"]()
    assert pages["lists/index.html"]().count("This list cannot be made") == 3


def test_composition_is_not_measured_from_one_of_the_years_that_it_ends_on(tmp_path):
    state = make_state(3)
    state.settings["years"] = {"scored": list(YEARS[2:]), "composition_start": YEARS[2]}
    dataset = read_folder(state.save(tmp_path / "data"))
    assert dataset.config.years.composition_start is None
    assert any("composition_start: ignored" in notice for notice in dataset.notices)


def test_the_guide_gives_each_threshold_as_it_was_set(pages_of):
    state = make_state(12)
    state.settings["method"] = {
        "composition_points": 2.5,
        "range_coverage": 97.5,
        "loose_points": 20.5,
        "min_surge": 4.5,
    }
    guide = text_of(pages_of(state)["guide/index.html"]())
    assert all(each in guide for each in ("2.5 points", "97.5%", "20.5 points", "4.5 points"))


@pytest.mark.parametrize("path", ["lists/flips/flips.csv", "data/schools.csv", "data/measures.csv"])
def test_every_row_that_could_rank_a_school_says_that_it_is_preliminary(example_preview, path):
    text = all_pages(example_preview)[path]().removeprefix("\ufeff")
    caveats = {row["caveats"] for row in csv.DictReader(text.splitlines())}
    warned = "Preliminary: not for publication. These schools are fictional."
    assert {text[: len(warned)] for text in caveats} == {warned}
