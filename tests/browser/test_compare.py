"""Schools side by side."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from schoolpeers.formats import percent
from schoolpeers.pages.school.answer import answer

PATH = "compare/index.html"


@pytest.fixture(scope="module")
def scores(example_site):
    return example_site.shown.model.scores.query("year == '2024-25'").head(5)


def test_a_shared_address_shows_each_schools_own_figures(public, tab, scores, violations):
    four = scores.head(4)
    tab.goto(f"{public.url}{PATH}?schools={','.join(four['school_id'])}")
    answers = [answer(public.site, school_id, "absence") for school_id in four["school_id"]]
    cells = tab.locator("td[data-row=outcome-absence]")
    for column in ("rate", "expected"):
        values = zip(four[column], answers, strict=True)
        expect(cells).to_contain_text([percent(value, own.digits) for value, own in values])
    expect(tab.locator("#charts svg")).to_have_count(4)
    axes = tab.locator("#charts svg g[text-anchor=end]").all_text_contents()
    assert len(set(axes)) == 1
    expect(tab.locator("#mixed")).to_be_hidden()
    expect(tab.get_by_text("Most of 2020-21 was remote")).to_have_count(1)
    assert violations(tab) == []
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_schools_are_added_and_removed_by_keyboard_from_disk(public, open_tab, scores):
    top, ids = public.folder.as_uri() + "/", scores["school_id"].tolist()
    tab = open_tab(top)
    tab.goto(f"{top}schools/{ids[0]}/index.html")
    tab.locator("main a[href*='compare/']").first.press("Enter")
    for count, school_id in enumerate(ids[1:], start=2):
        tab.get_by_role("combobox", name="Add a school").fill(school_id)
        tab.keyboard.press("Enter")
        said = f"{count} of 4" if count <= 4 else "Remove one to add another"
        expect(tab.locator("#said")).to_contain_text(said)
    tab.get_by_role("button", name="Remove").first.press("Enter")
    expect(tab.locator("#readings thead th")).to_have_count(3)
    assert tab.url.endswith(f"?schools={','.join(ids[1:4])}")


def test_a_schools_chart_can_be_saved_and_embedded(public, tab, scores):
    first, second = scores["school_id"].head(2)
    tab.goto(f"{public.url}{PATH}?schools={first},{second}")
    figure = tab.locator("#charts figure").last
    expect(figure.locator("table")).to_be_hidden()
    figure.get_by_text("Use this chart").click()
    assert f"embed/index.html?school={second}" in figure.locator("textarea").input_value()
    with tab.expect_download() as download:
        figure.get_by_role("button", name="CSV").click()
    saved = pd.read_csv(download.value.path(), index_col="Year")
    assert saved.loc["2024-25", "Rate (%)"] == pytest.approx(scores["rate"].iloc[1], abs=0.051)
    assert saved.loc["2020-21", "Note"] == "not comparable"
    name = answer(public.site, second, "absence").name
    assert saved["Headline"].iloc[0].startswith(f"{name}: Chronic absence")


def test_unlike_sectors_get_a_warning_and_a_reason(public, tab):
    tab.goto(f"{public.url}{PATH}?schools=01Q006,01Q020")
    expect(tab.locator("#mixed")).to_be_visible()
    expect(tab.locator("td[data-row=gap]").last).to_contain_text("charter schools")


def forgive_failed_requests(tab):
    tab.faults[:] = [fault for fault in tab.faults if "Failed to load resource" not in fault]


def test_an_id_is_taken_in_any_case_and_an_unknown_one_is_named(public, tab):
    tab.goto(f"{public.url}{PATH}?schools=01q006,01Q006,99Z999,01q020")
    expect(tab.locator("#said")).to_contain_text("99Z999")
    expect(tab.locator("#readings thead th")).to_have_count(2)
    assert tab.url.endswith("?schools=01Q006,01Q020")
    forgive_failed_requests(tab)


def test_a_school_whose_file_fails_to_load_stays_in_the_address(public, tab):
    tab.route("**/01Q006.js", lambda route: route.abort())
    tab.goto(f"{public.url}{PATH}?schools=01Q006,01Q020")
    expect(tab.locator("#said")).to_contain_text("01Q006")
    expect(tab.locator("#readings thead th")).to_have_count(1)
    assert tab.url.endswith("?schools=01Q006,01Q020")
    tab.unroute("**/01Q006.js")
    tab.reload()
    expect(tab.locator("#readings thead th")).to_have_count(2)
    forgive_failed_requests(tab)


def test_a_double_click_removes_one_school(public, tab, scores):
    ids = scores["school_id"].tolist()[:3]
    tab.goto(f"{public.url}{PATH}?schools={','.join(ids)}")
    tab.locator("#chosen button").first.dblclick(position={"x": 12, "y": 12})
    assert tab.url.endswith(f"?schools={','.join(ids[1:])}")
