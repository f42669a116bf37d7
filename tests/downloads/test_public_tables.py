"""The files that hold many schools: right, with their warnings, and with nothing gated in them."""

import csv
from dataclasses import replace

import pytest

from schoolpeers.pages import approaches, corrections, downloads, methodology
from schoolpeers.pages.downloads.areas import PARTED
from schoolpeers.pages.downloads.warnings import NOT_COMPARABLE
from schoolpeers.pages.site import Site
from schoolpeers.pages.warnings import provisional_sentence
from schoolpeers.pages.words import EXACTLY_EXTREME
from schoolpeers.release.paths import PRELIMINARY
from tests.pages import all_pages

RATE = "pct_chronically_absent"
FIRST_RELEASE = {
    "absence-by-school": "school_id name sector grade_band district region year year_use students"
    f" students_is_enrollment chronically_absent {RATE} not_exact need_decile source notes",
    "absence-by-area": "kind name year year_use schools students pct_sum_of_schools pct_official"
    " notes",
    "school-directory": "school_id name sector grade_band grades admission district region address"
    " building phone latitude longitude notes",
}


def csv_files(site):
    return {path: make() for path, make in all_pages(site, downloads).items() if ".csv" in path}


def having(column, text):
    return set(column.index[column.str.contains(text, regex=False)])


@pytest.fixture(scope="module")
def absence(town, read):
    return read(town, "absence-by-school", "school_id", "year")


@pytest.mark.parametrize("name", FIRST_RELEASE)
def test_a_file_starts_with_the_columns_of_the_first_release(town, read, name):
    assert " ".join(read(town, name)).startswith(FIRST_RELEASE[name])


def test_the_rates_are_the_folders(example_site, read):
    given = example_site.shown.facts.tables.attendance.query(f"grade == 'all' & {RATE}_mark == ''")
    rates = read(example_site, "absence-by-school", "school_id", "year")[RATE]
    assert rates[rates != ""].astype(float).to_dict() == pytest.approx(
        given.set_index(["school_id", "year"])[RATE].to_dict(), abs=1e-4
    )


def test_a_bound_is_never_given_as_a_rate(absence):
    rows = absence.loc[[("S4", "2023-24"), ("S5", "2023-24")], [RATE, "not_exact"]]
    assert rows.to_numpy().tolist() == [["", "under 5%"], ["", "suppressed"]]


def test_a_rate_of_exactly_zero_carries_a_caution(absence):
    assert having(absence["cautions"], EXACTLY_EXTREME) == {("S3", "2023-24")}


def test_every_row_of_a_provisional_year_says_so(town, read, absence):
    for rows in (absence, read(town, "absence-by-area", "name", "year")):
        latest = {key for key in rows.index if key[1] == "2024-25"}
        assert having(rows["cautions"], provisional_sentence("2024-25")) == latest


def test_the_studies_and_the_record_mark_a_provisional_year(town_preview):
    files = all_pages(town_preview, approaches, methodology, corrections)
    marked = provisional_sentence("2024-25")
    for name, years in {"bakeoff": {"", "2024-25"}, "approaches": {"2024-25"}}.items():
        rows = list(csv.DictReader(files[f"data/{name}.csv"]().splitlines()))
        assert {row["year"] for row in rows if marked in row["caveats"]} == years
    for path in ("embed/charts/method-coverage.html", corrections.PATH):
        assert marked in files[path]()


def test_a_note_is_on_just_the_rows_that_it_matches(absence):
    notes = absence["notes"]
    assert having(notes, "On charters.") == {("S56", "2023-24")}
    assert {school for school, _ in having(notes, "We call home.")} == {"S1"}
    assert {year for _, year in having(notes, "Half days count.")} == {"2024-25"}
    assert not any(having(notes, text) for text in ("On math.", "On poverty.", "Not yet public."))


def test_a_name_stays_text(town, read, absence):
    for names in (absence["name"], read(town, "school-directory")["name"]):
        assert "'=1+1 <b>Academy</b>" in set(names)


def test_an_area_is_the_sum_of_its_compared_schools(town, read, absence):
    areas = read(town, "absence-by-area")
    assert areas["name"].unique().tolist() == ["9", "10", "charter", "district", "special", "Town"]
    row = areas.set_index(["name", "year"]).loc["9", "2022-23"]
    schools = absence.query("district == '9' & year == '2022-23' & sector == 'district'")
    assert (row["schools"], row["students"]) == ("29", "5800")
    mean = schools[RATE].astype(float).mean()
    assert float(row["pct_sum_of_schools"]) == pytest.approx(mean, abs=1e-4)


def test_an_area_has_its_schools_notes_and_is_not_joined_across_a_break(town, read):
    areas = read(town, "absence-by-area", "name", "year")
    assert having(areas["notes"], "On charters.") == {("charter", "2023-24")}
    assert ("Town", "2024-25") in having(areas["cautions"], PARTED)
    assert ("special", "2023-24") not in having(areas["cautions"], PARTED)


@pytest.mark.parametrize("name", ["outcomes-by-school", "outcomes-by-area"])
def test_a_tests_rows_have_its_own_notes_and_are_not_comparable_across_years(town, read, name):
    rows = read(town, name)
    assert set(zip(rows["outcome"], rows["notes"], strict=True)) == {("math", "On math.")}
    assert having(rows["cautions"], NOT_COMPARABLE) == set(rows.index)


def test_an_outcome_has_the_folders_rates_and_no_stand_in_for_a_count(town, read):
    rows = read(town, "outcomes-by-school")
    assert rows["pct"].astype(float).tolist() == town.shown.facts.tables.outcomes["pct"].tolist()
    assert set(rows["students"]) == {""}


def test_a_schools_groups_are_rounded_and_none_is_under_ten(town, read):
    rows = read(town, "groups-by-school", "group")
    assert rows[["students", RATE, "notes"]].T.to_dict("list") == {
        "all": ["200", "13", ""],
        "poverty": ["80", "23", "On poverty."],
        "not_poverty": ["120", "6", "On poverty."],
    }


def test_an_areas_groups_give_the_publishers_figure_and_no_sum_of_too_few(town, read):
    rows = read(town, "groups-by-area", "name", "basis", "group")[["students", RATE, "not_exact"]]
    students, rate, _ = rows.loc["10", "publisher", "poverty"]
    assert (students, float(rate)) == ("2000", pytest.approx(100 * 627 / 2003, abs=0.5))
    assert rows.loc["9", "sum", "poverty"].tolist()[1:] == ["", "too few covered"]


def test_every_row_is_marked_in_a_preview_and_none_in_public(town, town_preview):
    for path, text in csv_files(town_preview).items():
        assert text.count(PRELIMINARY) == text.count("\n") - 1 > 0, path
    assert not any(PRELIMINARY in text for text in csv_files(town).values())


def test_no_public_table_depends_on_an_adjusted_measure(example_site):
    def altered(own):
        return replace(
            own,
            scores=None,
            readings=None,
            standing=own.standing.assign(loose=False, peer_mean=0, peer_percentile=0),
            alerts=own.alerts.query("kind != 'far_under'"),
        )

    shown, groups = example_site.shown, example_site.shown.groups
    absence = shown.outcomes["absence"]
    assert absence.standing["loose"].any() and "far_under" in set(absence.alerts["kind"])
    without = replace(
        shown,
        model=replace(shown.model, scores=None, lagged=None, trend=None),
        outcomes={key: altered(own) for key, own in shown.outcomes.items()},
        groups=replace(groups, schools=groups.schools.assign(peer_rate=0)),
    )
    assert csv_files(Site(without)) == csv_files(example_site)


@pytest.mark.parametrize("name", ["absence-by-school", "absence-by-area", "outcomes-by-school"])
def test_our_own_cautions_give_no_file_a_byte_order_mark(town, read, name):
    """A program that reads plain UTF-8 would take it for part of the first column's name."""
    assert "".join(read(town, name)["cautions"]).isascii()
