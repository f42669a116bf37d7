"""Schools and folders on which a sentence that is usually true would be false."""

import pytest

from analysis.names import cut_names
from schoolpeers.figures.dots import Dots, Marker
from schoolpeers.figures.lettering import width_of
from schoolpeers.pages import school
from schoolpeers.pages.school.answer import answer, digits_to_tell
from schoolpeers.pages.school.page import school_page
from schoolpeers.pages.school.records import outcomes_of
from schoolpeers.publish.build import load_site
from tests.pages import all_pages
from tests.reading import slips, text_of
from tests.whole.state import LATEST, YEARS, make_state

NEXT = "2025-26"


def site_of(state, folder, **tables):
    folder = state.save(folder / "data")
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    return load_site(folder, draft=False)


def first_page(site, key):
    return school_page(site, key, "absence")


def text(site, key, selector="main", file="index.html"):
    words = text_of(all_pages(site, school)[f"schools/{key}/{file}"](), selector)
    assert slips(words) == []
    return words


@pytest.fixture(scope="module")
def bent(tmp_path_factory):
    """One state, with one oddity for each of several schools, and an outcome of its own."""
    state = make_state()
    rates, makeups = state.attendance, state.demographics

    def rows(table, key, *years):
        return (table["school_id"] == key) & table["year"].isin(years or YEARS)

    counts = ["students", "chronically_absent"]
    rates.loc[rows(rates, "0002", YEARS[-2]), counts] = 1000, 245
    rates.loc[rows(rates, "0002", LATEST), counts] = 1000, 244
    makeups.loc[rows(makeups, "0003"), "enrollment"] = [900, 900, 900, 400]
    makeups.loc[rows(makeups, "0005"), "enrollment"] = [300, 300, 560, 240]
    makeups.loc[rows(makeups, "0006"), "pct_disabilities"] = 10.5
    makeups["pct_disabilities"] = makeups["pct_disabilities"].astype(str)
    makeups.loc[rows(makeups, "0006", *YEARS[:2]), "pct_disabilities"] = "<10"
    rates["source"] = rows(rates, "0008", YEARS[0]).map({True: "old", False: "new"})
    state.attendance = rates[~rows(rates, "0009", LATEST)]
    state.demographics = makeups[~rows(makeups, "0009", LATEST)]
    state.schools.loc[10, "sector"] = "charter"
    state.schools["admission"] = state.schools["grade_band"].map({"high": "open"})
    state.settings |= {
        "years": {"scored": list(YEARS[1:]), "baseline": YEARS[0], "composition_start": YEARS[1]},
        "sources": {
            "new": {"title": "The census", "publisher": "The state"},
            "old": {"title": "The old survey", "publisher": "The county"},
        },
        "outcomes": {
            "absence": {"definition": "missing 15 days or more"},
            "suspensions": {"noun": "the suspension rate", "phrase": "were suspended"},
        },
    }
    own = state.attendance[state.attendance["school_id"] != "0012"]
    outcomes = own[["school_id", "year", "students"]].assign(
        measure="suspensions", pct=(20 * own["chronically_absent"] / own["students"]).round(1)
    )
    return site_of(state, tmp_path_factory.mktemp("bent"), outcomes=outcomes)


def test_a_tenth_of_a_point_across_a_half_is_no_change(bent):
    assert answer(bent, "0002", "absence").change == (YEARS[-2], 24.5, "")


def test_a_jump_goes_with_every_change_that_spans_it(bent):
    page = first_page(bent, "0003")
    assert [alert.kind for alert in page.answer.doubts] == ["enrollment_jump"]
    (sentence,) = page.recovery.jumps
    assert sentence in page.doubts
    assert sentence in page.over_time.note
    assert page.years.trend.jumps == [sentence]


def test_a_move_that_the_latest_year_undid_or_that_rests_on_a_bound_is_marked(bent):
    def moves(key):
        return {
            move.name: move[1:]
            for move in first_page(bent, key).profile.composition.steadiness.moves
        }

    assert moves("0005")["enrollment"] == ("higher", True, False)
    assert moves("0006")["students with disabilities"] == ("higher", False, True)


def test_a_copied_rate_has_its_own_source_and_no_change_is_taken_between_two(bent):
    page = first_page(bent, "0008")
    assert "old survey" not in page.source_line
    assert "The county" in page.over_time.source
    assert page.over_time.drawing.breaks == [YEARS[1]]
    assert list(page.over_time.drawing.printed) == [YEARS[1], LATEST]


def test_a_closed_school_is_about_its_last_year_and_says_what_it_lacks(bent):
    page = first_page(bent, "0009")
    assert (page.answer.rate.year, page.answer.is_current) == (YEARS[-2], False)
    assert page.answer.may_have_closed
    assert page.recovery.lacking == [LATEST]
    assert page.profile.composition.why_not == "missing_year"
    assert YEARS[-2] in text(bent, "0009", "#reading")


def test_a_lone_charter_has_a_reason_for_each_measure_that_it_lacks(bent):
    page = first_page(bent, "0011")
    assert page.answer.no_reading == page.profile.composition.why_not == "sector"
    assert (page.among_others, page.grades.why_not) == (None, "sector")
    assert text(bent, "0011", ".six dd").count("charter") == 4


def test_a_band_without_admissions_is_not_said_to_have_one(bent):
    assert [first_page(bent, key).others.admission for key in ("0001", "0002")] == ["open", ""]


def test_a_folders_own_words_state_its_outcomes(bent):
    assert "15 days" in text(bent, "0001", ".sentences")
    assert "tenth of their" not in text(bent, "0001", "body")
    assert "were suspended" in text(bent, "0001", ".sentences", "suspensions.html")
    assert answer(bent, "0001", "suspensions").reading.kind == "higher"
    assert outcomes_of(bent, "0012") == ["absence"]
    assert first_page(bent, "0012").heading.tabs == []


def test_a_provisional_year_is_called_so_wherever_it_is_printed(tmp_path):
    state = make_state()
    state.demographics = state.demographics[state.demographics["year"] != LATEST]
    site = site_of(state, tmp_path)
    assert answer(site, "0002", "absence").provisional
    for part in (".big", ".sentences", ".lead figure", "#over-time figure", ".yearly", "#recovery"):
        assert "provisional" in text(site, "0002", part), part
    files = all_pages(site, school)
    assert "provisional" in files["schools/0002/chart.svg"]()
    assert "provisional" in files["schools/0002/numbers.csv"]().splitlines()[-1]


def test_with_a_newer_unscored_year_the_answer_and_the_chart_keep_to_one_year(tmp_path):
    state = make_state(years=(*YEARS, NEXT))
    state.settings["years"] = {"scored": list(YEARS[1:]), "baseline": YEARS[0]}
    site = site_of(state, tmp_path)
    page = first_page(site, "0002")
    assert (page.answer.rate.year, page.answer.newer.year) == (LATEST, NEXT)
    assert list(page.over_time.drawing.printed) == [YEARS[0], LATEST]
    assert NEXT not in page.over_time.headline
    assert NEXT in page.over_time.note
    assert NEXT in text(site, "0002", ".sentences")


def test_no_change_is_given_across_an_accepted_break_and_its_reason_is(tmp_path):
    state = make_state(120)
    is_latest = state.attendance["year"] == LATEST
    state.attendance.loc[is_latest, "chronically_absent"] //= 4
    reason = "The state stopped counting excused days."
    state.settings["accepted"] = [
        {"findings": [f"changed definition: absence, {LATEST}"], "reason": reason}
    ]
    site = site_of(state, tmp_path)
    page = first_page(site, "0002")
    assert (page.answer.change, page.years.trend, page.recovery.why_not) == (None, None, "break")
    assert page.over_time.drawing.breaks == [LATEST]
    assert list(page.over_time.drawing.printed) == [LATEST]
    assert reason in " ".join(page.before.cautions)
    assert reason in page.source_line
    assert reason in page.over_time.unseen_note


def test_enrollment_that_stands_in_is_never_said_to_be_counted(tmp_path):
    state = make_state()
    rate = state.attendance.eval("100 * chronically_absent / students").round(1)
    state.attendance = state.attendance[["school_id", "year"]].assign(pct_chronically_absent=rate)
    state.demographics.loc[state.demographics["school_id"] == "0002", "enrollment"] = 25
    site = site_of(state, tmp_path)
    found = answer(site, "0002", "absence")
    assert (found.no_reading, found.students, found.students_filled) == ("too_small", 25, True)
    assert "counted" not in text(site, "0002", ".sentences, .yearly, .sums")


@pytest.mark.parametrize(
    ("rate", "other", "digits"), [(41, 49.1, 0), (49.4, 49.1, 1), (4.13, 4.1, 2)]
)
def test_decimals_appear_only_where_whole_numbers_would_hide_a_difference(rate, other, digits):
    assert digits_to_tell(rate, [other]) == digits


def test_a_name_is_taken_for_cut_only_at_a_length_where_many_end_in_part_of_a_word():
    trees = ("Ash", "Aspen", "Willow", "Hawthorn", "Birchwood", "Sycamorewoods", "Oaks")
    whole = [f"{tree} International Preparatory Academy of Arts" for tree in trees]
    cut = [name[:34] for name in whole]
    short = ["International Preparatory Academy West", "Juniper International Prep"]
    assert cut_names(whole + short) == set()
    assert cut_names(cut + short) == {
        name for name in cut if name.split()[-1] not in short[0].split()
    }


def test_one_high_rate_alone_still_has_an_axis():
    assert len(Dots([80]).layout().ticks) > 1


def test_a_dot_is_drawn_on_its_true_side_of_the_schools_line():
    at = Dots([29.0, 29.0, 29.4, 80], Marker(29.2, "Here")).layout()
    places = [float(dot.split()[0]) for dot in at.dots.split("M")[1:]]
    assert [place < at.own.x for place in places] == [True, True, False, False]
    assert len(set(at.dots.split("M")[1:])) == 4


@pytest.mark.parametrize("own", range(1, 50, 3))
def test_the_averages_label_never_crosses_the_schools_line(own):
    label = "Their average, 33%"
    for average in range(1, 50, 2):
        at = Dots([0, 50], Marker(own, "Here"), Marker(average, label)).layout()
        half = width_of(label) / 2
        assert abs(at.average.label_x - at.own.x) > half
        assert half <= at.average.label_x <= 360 - half


def test_new_yorks_named_schools(nyc_preview):
    def page(key):
        return first_page(nyc_preview, key)

    clinton, top = page("10X440"), page("12X479").answer
    assert (clinton.answer.reading[:2], clinton.answer.peers.higher) == (("lower", 3), 38)
    assert ("Black students", "29%", 48) in [row[:3] for row in clinton.groups.table.rows]
    assert (top.reading.kind, top.peers.lower) == ("higher", 40)
    widest = page("02M116").answer.peers.widest
    assert (widest.share, round(widest.own), round(widest.peers)) == ("pct_temp_housing", 44, 12)
    assert page("02M116").doubts
    assert page("20K105").answer.change.direction == ""
    assert page("21K559").recovery.measure.progress == "relapsed"
    assert not page("02M529").recovery.measure.has_peak
    assert page("84K733").answer.name.endswith("Hig…")
    assert not page("02M615").answer.name.endswith("…")
    assert "Quality Reports" in page("84K733").source_line
