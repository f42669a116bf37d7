"""Schools side by side."""

import pytest
from playwright.sync_api import expect

from schoolpeers.formats import percent

PATH = "compare/index.html"


@pytest.fixture(scope="module")
def scores(example_site):
    return example_site.shown.model.scores.query("year == '2024-25'").head(5)


def test_a_shared_address_shows_each_schools_own_figures(public, tab, scores, violations):
    four = scores.head(4)
    tab.goto(f"{public.url}{PATH}?schools={','.join(four['school_id'])}")
    for column in ("rate", "expected"):
        cells = tab.locator(f"td[data-row={column}]")
        expect(cells).to_contain_text([percent(value, 1) for value in four[column]])
    expect(tab.locator("#lines path:not(.bridge)")).to_have_count(4)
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
    expect(tab.locator("thead th")).to_have_count(3)
    assert tab.url.endswith(f"?schools={','.join(ids[1:4])}")


def test_unlike_sectors_get_a_warning_and_a_reason(public, tab):
    tab.goto(f"{public.url}{PATH}?schools=01Q006,01Q020")
    expect(tab.locator("#mixed")).to_be_visible()
    expect(tab.locator("td[data-row=expected]").last).to_contain_text("Charter schools")


def test_an_unknown_id_is_named_and_the_rest_are_shown(public, tab):
    tab.goto(f"{public.url}{PATH}?schools=01Q006,01Q006,99Z999")
    expect(tab.locator("#said")).to_contain_text("No school could be loaded for 99Z999")
    expect(tab.locator("thead th")).to_have_count(1)
    tab.faults[:] = [fault for fault in tab.faults if "404" not in fault]
