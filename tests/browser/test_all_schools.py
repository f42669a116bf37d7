"""The list of all schools: filters, sorting, the address, the map and the CSV."""

from dataclasses import replace

import pandas as pd
import pytest
from playwright.sync_api import expect

PATH = "schools/index.html"


def downloaded(tab):
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download as CSV").click()
    return pd.read_csv(download.value.path(), dtype={"school_id": str})


def ids_shown(tab):
    links = tab.locator("tbody a").evaluate_all("links => links.map((link) => link.href)")
    return [link.split("/")[-2] for link in links]


@pytest.fixture(scope="module")
def latest(example_site):
    facts = example_site.shown.facts
    rows = facts.panel.query("year == '2024-25'").set_index("school_id")
    deciles = facts.standing.query("year == '2024-25'").set_index("school_id")["decile"]
    return rows.assign(decile=deciles, gap=facts.recovery["gap"])


def test_the_download_is_marked_preliminary_in_a_preview_alone(preview, public, open_tab):
    for built, is_marked in ((preview, True), (public, False)):
        tab = open_tab(built.url)
        tab.goto(built.url + PATH)
        assert set(downloaded(tab)["notes"].str.startswith("Preliminary")) == {is_marked}


def test_the_schools_of_a_place_that_are_back_survive_a_reload_and_download(public, tab, latest):
    back = sorted(latest.query("region == 'Quayside' and gap <= 0").index)
    tab.goto(public.url + PATH)
    tab.get_by_label("Borough").select_option("Quayside")
    tab.get_by_label("Against 2018-19").select_option("back")
    assert tab.url.endswith("?region=Quayside&recovery=back")
    tab.reload()
    expect(tab.locator("#tally")).to_have_text(f"{len(back)} schools")
    assert sorted(ids_shown(tab)) == back
    rows = downloaded(tab).set_index("school_id")
    assert rows.index.tolist() == ids_shown(tab)
    rates = latest["rate"][rows.index].tolist()
    assert rows["pct_chronically_absent_2024-25"].tolist() == pytest.approx(rates, abs=0.051)


@pytest.mark.parametrize(
    ("query", "condition"),
    [
        ("district=3&band=elementary", "district == '3' and grade_band == 'elementary'"),
        ("decile=10", "decile == 10"),
        ("sector=charter&max=100", "sector == 'charter' and rate >= 0"),
        ("min=40&max=45.5", "39.95 <= rate < 45.55"),
    ],
)
def test_an_address_gives_just_the_schools_that_match(public, tab, latest, query, condition):
    tab.goto(f"{public.url}{PATH}?{query}")
    wanted = sorted(latest.query(condition).index)
    assert wanted and sorted(ids_shown(tab)) == wanted


def test_sorting_keeps_sectors_apart_and_puts_missing_rates_last(public, tab):
    tab.goto(public.url + PATH)
    for ascending in (False, True):
        tab.get_by_role("button", name="2024-25", exact=True).press("Enter")
        rows = downloaded(tab)
        assert len(rows) == 300
        assert (rows["sector"] != rows["sector"].shift()).sum() == rows["sector"].nunique()
        rates = rows.loc[rows["sector"] == "district", "pct_chronically_absent_2024-25"]
        rates = pd.to_numeric(rates, errors="coerce")
        assert rates.isna().any()
        assert rates.equals(rates.sort_values(ascending=ascending, kind="stable"))
    expect(tab.locator("[aria-sort=ascending]")).to_have_text("2024-25")


def test_more_rows_come_on_request_and_filters_clear(public, tab):
    tab.goto(f"{public.url}{PATH}?q=zzzzqq&region=Nowhere&sort=nonsense")
    expect(tab.locator("#tally")).to_have_text("No school matches these filters")
    tab.get_by_role("button", name="Clear filters").click()
    expect(tab.locator("tbody a")).to_have_count(100)
    tab.get_by_role("button", name="Show more").click()
    expect(tab.locator("tbody a")).to_have_count(300)
    expect(tab.locator("tbody a").nth(100)).to_be_focused()
    assert tab.url == public.url + PATH


def test_a_dot_on_the_map_names_its_school(public, tab):
    tab.goto(f"{public.url}{PATH}?q=01Q006")
    expect(tab.locator("#map figcaption")).to_contain_text("shaded by their rate")
    tab.locator("canvas").click()
    tab.locator("#pointed a").click()
    expect(tab.locator("h1")).to_have_text("M.S. 6 Ironwood Creek")


def test_a_name_stays_text_and_a_folder_without_places_still_works(publish, example_site, open_tab):
    name, shown = '=1+1, "Peña" <img src=x>', example_site.shown
    schools = shown.facts.tables.schools.assign(district="", region="", latitude=float("nan"))
    schools.loc[schools["school_id"] == "01Q006", "name"] = name
    facts = replace(shown.facts, tables=replace(shown.facts.tables, schools=schools))
    wanted = ("assets/", PATH, "compare/index", "compare/schools/01Q006")
    odd = publish("odd", replace(shown, facts=facts), lambda path: path.startswith(wanted))
    tab = open_tab(odd.url)
    tab.goto(f"{odd.url}{PATH}?q=pena")
    expect(tab.locator("tbody a")).to_have_text(name)
    assert downloaded(tab)["name"].tolist() == [f"'{name}"]
    tab.goto(f"{odd.url}compare/index.html?schools=01Q006")
    expect(tab.locator("thead a")).to_have_text(name)
    tab.get_by_role("combobox", name="Find a school").fill("pena")
    expect(tab.get_by_role("option")).to_contain_text(name)


def test_a_search_that_cannot_load_says_so(public, tab):
    tab.route("**/search-data.js", lambda route: route.fulfill(content_type="text/javascript"))
    tab.goto(f"{public.url}{PATH}?q=alder")
    expect(tab.locator("#tally")).to_contain_text("Search could not load")
