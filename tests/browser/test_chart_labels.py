"""Labels stay apart and whole on the charts that are hardest to draw."""

from dataclasses import astuple

import pytest

from schoolpeers.simulate import simulate_city
from schoolpeers.views.links import school_path
from tests.browser.measuring import CUT_OFF, OPEN_DETAILS, OVERFLOW, OVERLAPS

CITY_PAGES = ["index.html", "methodology/index.html", "clusters/index.html"]


def faults_on(tab, built, paths):
    faults = []
    for path in paths:
        tab.goto(built.url + path)
        tab.evaluate(OPEN_DETAILS)
        for width in (360, 1280):
            tab.set_viewport_size({"width": width, "height": 800})
            found = [tab.evaluate(script) for script in (OVERLAPS, CUT_OFF, OVERFLOW)]
            faults += [(path, width, fault) for fault in found if fault]
    return faults


def test_the_check_sees_a_label_moved_onto_another(public, tab):
    tab.goto(public.url + school_path(simulate_city().cases.plain[0]))
    tab.evaluate("""() => {
      const label = document.querySelector('.lead svg text');
      label.after(Object.assign(label.cloneNode(), { textContent: 'intruder' }));
    }""")
    assert tab.evaluate(OVERLAPS) == ["0% / intruder"]


def test_on_every_awkward_case_of_the_example_city(public, tab):
    cases = astuple(simulate_city().cases)
    assert all(cases)
    assert faults_on(tab, public, [school_path(key) for keys in cases for key in keys]) == []


def test_on_the_longest_names_of_lines_and_headings_of_keys(public, tab):
    paths = ["breakdowns/groups/temp_housing/index.html", "lists/coherence/index.html"]
    assert faults_on(tab, public, paths) == []


def test_on_a_comparison_of_schools_with_the_lowest_rates(public, tab):
    facts = public.site.shown.facts
    latest = facts.adjusted[facts.years.latest]
    ids = ",".join(latest.nsmallest(4, "rate")["school_id"])
    tab.goto(f"{public.url}compare/index.html?schools={ids}")
    tab.locator("#charts svg").nth(3).wait_for()
    assert tab.evaluate(OVERLAPS) + tab.evaluate(CUT_OFF) == []


@pytest.mark.parametrize("city", ["nyc", "chicago"])
def test_on_a_real_citys_highest_and_lowest_rates(city, request, publish, open_tab):
    shown = request.getfixturevalue(f"{city}_preview").shown
    rated = shown.facts.panel.dropna(subset="rate").sort_values("rate")
    by_year = rated[rated["year"].isin(shown.facts.years.scored)].groupby("year")["school_id"]
    # A rate just over zero is printed with a decimal, which makes the widest label.
    slight = rated.loc[rated["rate"].between(0, 0.5, inclusive="neither"), "school_id"]
    ids = {*by_year.head(2), *by_year.tail(2), *slight[slight.duplicated()]}
    paths = [*CITY_PAGES, *map(school_path, sorted(ids))]
    built = publish(f"{city}-ends", shown, lambda path: path in paths or "assets/" in path)
    assert faults_on(open_tab(built.url), built, paths) == []
