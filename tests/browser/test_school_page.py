"""A school's page fits a minute, a phone's first screen and two sheets of paper."""

from dataclasses import astuple
from statistics import median

import pytest
from playwright.sync_api import expect

from schoolpeers.simulate import simulate_city
from schoolpeers.views.links import outcome_path, school_path
from tests.browser.measuring import OPEN_DETAILS, OVERFLOW
from tests.browser.test_reporting import MARK, sheets_of

PHONE = {"width": 390, "height": 844}
MOST_WORDS = 450
ANSWER_ENDS = """() => (document.querySelector('.lead svg') ?? document.querySelector('.lead'))
    .getBoundingClientRect().bottom"""


@pytest.fixture(scope="module")
def city():
    return simulate_city()


def only(publish, name, site, paths):
    return publish(name, site.shown, lambda path: path in paths or path.startswith("assets/"))


@pytest.fixture(scope="module")
def awkward(publish, example_preview, city):
    """A preview, whose two banners leave the least room."""
    paths = [school_path(ids[0]) for ids in (*astuple(city.cases), city.truths.higher)]
    paths.append(outcome_path(city.truths.math_higher[0], "math"))
    return only(publish, "awkward", example_preview, paths).url, paths


def test_the_answer_is_on_a_phones_first_screen(awkward, open_tab):
    url, paths = awkward
    tab = open_tab(url, viewport=PHONE)
    for path in paths:
        tab.goto(url + path)
        assert tab.evaluate(ANSWER_ENDS) <= PHONE["height"], path


def test_the_fact_sheet_is_two_sheets_that_each_name_the_school(awkward, open_tab):
    url, paths = awkward
    tab = open_tab(url)
    for path in paths[:2] + paths[-2:]:
        tab.goto(url + path)
        sheets = sheets_of(tab)
        assert len(sheets) == 2, path
        assert all(tab.inner_text("h1") in sheet and MARK in sheet for sheet in sheets)
        assert "year by year" in sheets[1]
        assert "Copy with source" not in sheets[0]
        expect(tab.locator("details[open]")).to_have_count(0)


def test_with_its_folds_open_it_is_accessible_and_no_wider_than_a_phone(
    awkward, open_tab, violations
):
    url, paths = awkward
    tab = open_tab(url)
    for path in paths[1:2] + paths[-2:]:
        tab.goto(url + path)
        tab.evaluate(OPEN_DETAILS)
        assert (violations(tab), tab.evaluate(OVERFLOW)) == ([], 0)


def test_a_link_opens_its_fold_and_a_chart_saves_the_table_there(awkward, open_tab):
    url, paths = awkward
    tab = open_tab(url)
    tab.goto(url + paths[0])
    tab.locator(".more a").click()
    expect(tab.locator(".beside")).to_be_visible()
    tab.locator(".lead .use summary").click()
    with tab.expect_download() as saved:
        tab.locator(".lead").get_by_role("button", name="CSV").click()
    rows = saved.value.path().read_text("utf-8-sig").splitlines()
    assert len(rows) == tab.locator(".beside tr").count() > 10


def test_the_median_new_york_page_takes_a_minute(publish, nyc_preview, open_tab):
    paths = list(map(school_path, nyc_preview.shown.facts.tables.schools["school_id"][::45]))
    url = only(publish, "nyc-words", nyc_preview, paths).url
    tab, words = open_tab(url, viewport=PHONE), []
    for path in paths:
        tab.goto(url + path)
        words.append(len(tab.inner_text("body").split()))
        assert tab.evaluate(ANSWER_ENDS) <= PHONE["height"], path
    assert median(words) <= MOST_WORDS
