"""The search box, as people type."""

import pytest
from playwright.sync_api import expect

NEW_YORK = {
    "ps 15 manhattan": "01M015",
    "ps15 manhattan": "01M015",
    "P.S. 015 Roberto": "01M015",
    "p s 15 clemente": "01M015",
    "01m015": "01M015",
    "m015": "01M015",
    "ps 15 brooklyn": "15K015",
    "ps 15 district 29": "29Q015",
    "stuyvesant": "02M475",
    "stuyvesent": "02M475",
    "stuyvesant hs": "02M475",
    "stuy": "02M475",
    "sutyvesant": "02M475",
    "laguardia": "03M485",
    "la guardia": "03M485",
    "ms 104 baruch": "02M104",
    "bronx science": "10X445",
    "brooklyn tech": "13K430",
    "rafael hernández dual": "09X218",
    "333 east 4 street": "01M015",
    "P.S. 9 in Brooklyn": "13K009",
    "PS 8 Brooklyn": "13K008",
    "PS 7 Bronx": "10X007",
    "PS 276 Manhattan": "02M276",
    "PS 20K": "13K020",
    "PS 3M": "02M003",
    "DBN 01M015": "01M015",
    "bronx": "479 schools",
    "district 7": "76 schools",
}


@pytest.fixture(scope="module")
def new_york(publish, nyc_preview):
    return publish("nyc", nyc_preview.shown, lambda path: path.startswith(("assets/", "guide/")))


def test_the_right_new_york_school_comes_first(new_york, open_tab):
    tab = open_tab(new_york.url)
    tab.goto(new_york.url + "guide/index.html")
    for query, wanted in NEW_YORK.items():
        tab.get_by_role("combobox").fill("")
        expect(tab.get_by_role("option")).to_have_count(0)
        tab.get_by_role("combobox").fill(query)
        expect(tab.get_by_role("option").first, query).to_contain_text(wanted)


def test_every_new_york_school_is_found_first_by_its_id_and_by_its_name(new_york, open_tab):
    tab = open_tab(new_york.url)
    tab.goto(new_york.url + "guide/index.html")
    lost = tab.evaluate("""async () => {
      const find = await schoolpeers.finder();
      const letters = (name) => name.toLowerCase().replace(/\\W/g, '');
      return searchRows.filter(([id, name]) =>
        id && (find(id)[0].id !== id || letters(find(name)[0].name) !== letters(name)));
    }""")
    assert lost == []


def test_every_new_york_school_is_found_first_by_its_number_and_borough(new_york, open_tab):
    tab = open_tab(new_york.url)
    tab.goto(new_york.url + "guide/index.html")
    tried, lost = tab.evaluate("""async () => {
      const find = await schoolpeers.finder();
      const boroughs = {M: 'Manhattan', X: 'Bronx', K: 'Brooklyn', Q: 'Queens', R: 'Staten Island'};
      const ids = searchRows.map(([id]) => id).filter(Boolean);
      const ways = (letter, n) => [`PS ${n} ${boroughs[letter]}`, `PS ${n}${letter}`];
      return [ids.length, ids.filter((id) =>
        ways(id[2], Number(id.slice(3))).some((query) => find(query)[0]?.id !== id))];
    }""")
    assert (tried, lost) == (1919, [])


def test_the_data_waits_for_the_first_use(public, tab):
    tab.goto(public.url + "index.html")
    assert tab.evaluate("window.searchRows") is None
    tab.get_by_role("combobox").focus()
    tab.wait_for_function("window.searchRows")


def test_the_keys_move_through_the_matches_and_escape_closes_them(public, tab, violations):
    tab.goto(public.url + "guide/index.html")
    box, options = tab.get_by_role("combobox"), tab.get_by_role("option")
    box.fill("high school")
    expect(box).to_have_attribute("aria-expanded", "true")
    assert violations(tab) == []
    box.press("ArrowDown")
    expect(options.nth(1)).to_have_attribute("aria-selected", "true")
    expect(box).to_have_attribute("aria-activedescendant", options.nth(1).get_attribute("id"))
    box.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    expect(box).to_have_value("high school")
    box.press("ArrowDown")
    box.press("ArrowUp")
    box.press("Enter")
    expect(tab.get_by_label("Name, number or ID")).to_have_value("high school")


def test_a_tap_opens_a_place(public, open_tab):
    tab = open_tab(public.url, has_touch=True)
    tab.goto(public.url + "index.html")
    tab.get_by_role("combobox").fill("quayside")
    tab.get_by_role("option").first.tap()
    expect(tab.locator("h1")).to_have_text("Quayside")


@pytest.mark.parametrize("query", ["zzzzqq", "<img src=x>", "constructor", "((("])
def test_it_says_so_when_nothing_matches(public, tab, query):
    tab.goto(public.url + "index.html")
    tab.get_by_role("combobox").fill(query)
    status = tab.get_by_role("search").get_by_role("status")
    expect(status).to_have_text("No school matches. Try fewer words.")


def test_without_javascript_it_opens_the_list_of_every_school(public, open_tab):
    tab = open_tab(public.url, java_script_enabled=False)
    tab.goto(public.url + "index.html")
    tab.get_by_label("Find a school").last.fill("ironwood")
    tab.keyboard.press("Enter")
    expect(tab.locator(".plain a")).to_have_count(300)
    expect(tab.locator(".plain a").first).to_be_visible()
