"""What each school brings to Compare."""

import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from schoolpeers.pages import compare, school
from schoolpeers.pages.school.page import school_page
from schoolpeers.pages.site import once_per_site
from schoolpeers.publish.build import load_site
from schoolpeers.views.links import COMPARE, column_path
from tests.pages import all_pages, view_of
from tests.reading import slips
from tests.whole.state import LATEST, YEARS, make_state


def site_of(state, folder, **tables):
    folder = state.save(folder / "data")
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    return load_site(folder, draft=False)


files = once_per_site(lambda site: all_pages(site, school))


def column(site, key):
    return school.pages(site, [key])[column_path(key)]().view


def cells(site, key):
    """The text of each, by its row."""
    script = files(site)[column_path(key)]()
    html = json.loads(script.partition("=")[2].strip().removesuffix(";"))["cells"]
    found = LexborHTMLParser(f"<table><tr>{html}").css("th, td")
    return {
        cell.attrs.get("data-row"): " ".join(cell.text(separator=" ").split()) for cell in found
    }


def test_a_column_says_what_the_schools_own_pages_do(example_preview):
    site = example_preview
    for key in site.shown.facts.tables.schools["school_id"]:
        own = column(site, key)
        for result in own.results:
            page = school_page(site, key, result.answer.outcome.key)
            assert repr(result.answer) == repr(page.answer)
            assert set(page.doubts) <= set(result.doubts)
        printed = cells(site, key)
        assert slips(" ".join(printed.values())) == []
        assert all(printed[row] for row in ("peers", "gap", "need", "recovery", "makeup", "grades"))


def test_the_page_names_no_school(example_preview):
    page = all_pages(example_preview, compare)[COMPARE]()
    assert not any(key in page for key in example_preview.shown.facts.tables.schools["school_id"])


def test_every_schools_chart_has_the_same_axes_for_the_same_top(example_site):
    axes = {}
    for key in example_site.shown.facts.tables.schools["school_id"]:
        if chart := column(example_site, key).chart:
            assert 100 in chart.drawings
            for top, drawing in chart.drawings.items():
                at = drawing.layout()
                assert axes.setdefault(top, (at.ticks, at.years)) == (at.ticks, at.years)
                assert at.ticks[-1][1] == top


@pytest.fixture(scope="module")
def state_site(tmp_path_factory):
    """0002 is from another publisher, 0003 has closed, and 0004 has no math."""
    state = make_state()
    for name in ("attendance", "demographics"):
        table = getattr(state, name)
        setattr(state, name, table.query("school_id != '0003' or year != @LATEST").copy())
    rates = state.attendance
    rates["source"] = (rates["school_id"] == "0002").map({True: "county", False: "state"})
    state.schools.loc[state.schools["school_id"] == "0002", "name"] = "</script><b>Elm"
    state.settings["sources"] = {
        "state": {"title": "The census", "publisher": "The state"},
        "county": {"title": "The survey", "publisher": "The county"},
    }
    tested = rates[rates["school_id"] != "0004"]
    math = tested[["school_id", "year", "students"]].assign(
        measure="math", pct=100 - 100 * tested["chronically_absent"] / tested["students"]
    )
    return site_of(state, tmp_path_factory.mktemp("state"), outcomes=math)


def test_each_schools_rates_are_credited_to_its_own_source(state_site):
    for key, publisher in {"0002": "The county", "0004": "The state"}.items():
        own = column(state_site, key)
        assert [source.publisher for source in own.sources] == [publisher]
        assert own.chart.source.endswith(publisher)


def test_a_name_stays_text(state_site):
    assert cells(state_site, "0002")[None].startswith("</script><b>Elm")


def test_a_school_has_a_result_for_each_outcome_that_it_has_a_page_for(state_site):
    paths = [
        [result.path for result in column(state_site, key).results] for key in ("0002", "0004")
    ]
    assert paths == [
        ["schools/0002/index.html", "schools/0002/math.html"],
        ["schools/0004/index.html"],
    ]


def test_a_closed_school_is_marked_and_its_older_test_level_is_withheld(state_site):
    absence, math = column(state_site, "0003").results
    assert absence.answer.may_have_closed
    assert (absence.is_comparable, math.is_comparable) == (True, False)
    printed = cells(state_site, "0003")
    assert LATEST in printed[None]
    assert YEARS[-2] in printed["outcome-absence"]
    assert "%" not in printed["outcome-math"]
    assert "%" in cells(state_site, "0002")["outcome-math"]


def test_a_provisional_years_students_are_labelled_with_their_own_year(tmp_path):
    state = make_state()
    state.demographics = state.demographics[state.demographics["year"] != LATEST]
    site = site_of(state, tmp_path)
    own = column(site, "0002")
    assert own.students.year == YEARS[-2]
    assert [each.rate.year for each in own.rates if each.provisional] == [LATEST]
    assert "provisional" in cells(site, "0002")["outcome-absence"]
    assert [each.key for each in view_of(site, compare, COMPARE).outcomes] == ["absence"]


def test_an_accepted_break_parts_the_line_and_the_years(tmp_path):
    state = make_state(120)
    state.attendance.loc[state.attendance["year"] == LATEST, "chronically_absent"] //= 4
    reason = "The state stopped counting excused days."
    state.settings["accepted"] = [
        {"findings": [f"changed definition: absence, {LATEST}"], "reason": reason}
    ]
    own = column(site_of(state, tmp_path), "0002")
    assert [each.rate.year for each in own.rates if each.after_break] == [LATEST]
    line = own.chart.drawings[100].layout().lines[0]
    (before, *_), (latest, *_) = line.dots[-2:]
    assert f"L{before} " in line.solid
    assert f"L{latest} " not in line.solid + line.dotted
    assert reason in " ".join(own.notes)
