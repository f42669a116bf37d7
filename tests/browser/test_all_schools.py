"""All schools: filters, sorting, the address, the map, the CSV and the printout."""

import re
from dataclasses import replace
from itertools import combinations
from math import dist

import pandas as pd
import pytest
from playwright.sync_api import expect

from schoolpeers.pages import directory
from tests.browser.measuring import CUT_OFF, OPEN_DETAILS, OVERFLOW, OVERLAPS

PATH = directory.PATH
DESKTOP = {"width": 1280, "height": 800}
RATE = "pct_chronically_absent_2024-25"


def is_ours(path):
    return path.startswith("assets/") or path in (PATH, directory.MAP_EMBED, "404.html")


@pytest.fixture(scope="module")
def site(publish, example_site):
    return publish("all", example_site.shown, is_ours)


@pytest.fixture(scope="module")
def draft(publish, example_preview):
    return publish("all-draft", example_preview.shown, is_ours)


@pytest.fixture
def visit(open_tab, site):
    def visit(query="", built=site, **options):
        tab = open_tab(built.url, **{"viewport": DESKTOP, **options})
        tab.goto(f"{built.url}{PATH}{query and '?'}{query}")
        expect(tab.locator("#directory")).to_be_visible()
        return tab

    return visit


@pytest.fixture(scope="module")
def latest(example_site):
    facts = example_site.shown.facts
    rows = facts.panel.query("year == '2024-25'").set_index("school_id")
    deciles = facts.standing.query("year == '2024-25'").set_index("school_id")["decile"]
    changes = facts.changes.query("year == '2024-25' and since == '2023-24'").set_index("school_id")
    rows = rows.rename(columns={"pct_chronically_absent": "pct"})
    return rows.assign(decile=deciles, gap=facts.recovery["gap"]).join(changes[["change", "clear"]])


def saved(tab, button):
    with tab.expect_download() as download:
        tab.get_by_role("button", name=button, exact=True).click()
    return download.value.path()


def downloaded(tab):
    return pd.read_csv(saved(tab, "Download as CSV"), dtype={"school_id": str})


def ids_shown(tab):
    links = tab.locator("tbody a").evaluate_all("links => links.map((link) => link.href)")
    return [link.split("/")[-2] for link in links]


def dots(tab):
    """The centre of each shaded dot, by shade, and their width."""
    _, outline, *shades = tab.locator("#map .dots path").all()
    found = [re.findall(r"M([\d.]+) ([\d.]+)", path.get_attribute("d")) for path in shades]
    centres = [[(float(x), float(y)) for x, y in shade] for shade in found]
    return centres, float(outline.get_attribute("stroke-width"))


def test_the_download_is_marked_preliminary_in_a_preview_alone(visit, draft):
    assert downloaded(visit(built=draft))["notes"].str.startswith("Preliminary").all()
    rows = downloaded(visit())
    assert rows["notes"].str.startswith("These schools are fictional").all()
    years = [f"pct_chronically_absent_{year}" for year in ("2024-25", "2023-24", "2018-19")]
    assert list(rows)[:15] == [
        *("school_id", "name", "sector", "grade_band", "district", "region", *years),
        *("students_2024-25", "need_decile_2024-25", "two_year_average", "against_baseline"),
        *("cautions", "notes"),
    ]


def test_choices_survive_a_reload_and_are_in_the_download(visit, latest):
    wanted = "region == 'Quayside' and gap <= 0 and grade_band in ('middle', 'high')"
    back = sorted(latest.query(wanted).index)
    tab = visit()
    tab.get_by_label("Borough").select_option("Quayside")
    for name in ("Middle", "High", "Back, or under"):
        tab.get_by_role("checkbox", name=name, exact=True).check()
    query = "?band=middle,high&region=Quayside&recovery=back"
    tab.wait_for_url(lambda url: url.endswith(query))
    tab.reload()
    expect(tab.get_by_role("checkbox", checked=True)).to_have_count(3)
    assert back and sorted(ids_shown(tab)) == back
    rows = downloaded(tab).set_index("school_id")
    assert rows.index.tolist() == ids_shown(tab)
    assert rows[RATE].tolist() == pytest.approx(latest["rate"][rows.index].tolist(), abs=0.051)
    assert set(rows["address"]) == {tab.url} and rows["selection"].str.contains("Quayside").all()


@pytest.mark.parametrize(
    ("query", "condition"),
    [
        ("district=03&band=Elementary", "district == '3' and grade_band == 'elementary'"),
        ("region=quayside&decile=9,10", "region == 'Quayside' and decile >= 9"),
        ("sector=district,charter&max=100", "sector in ('district', 'charter') and pct >= 0"),
        ("min=40&max=45.5", "39.95 <= rate < 45.55"),
        ("poverty_min=90", "pct_poverty_given >= 89.95"),
        ("moved=fell&students_min=400", "change < 0 and clear == True and students >= 400"),
        ("q=district 3", "district == '3'"),
    ],
)
def test_an_address_gives_just_the_schools_that_match(visit, latest, query, condition):
    tab = visit(query)
    wanted = set(latest.query(condition).index)
    assert wanted and set(downloaded(tab)["school_id"]) & set(latest.index) == wanted
    expect(tab.locator("#notice")).to_be_hidden()


@pytest.mark.parametrize(
    "typed", ["region=Nowhere", "reading=lower", "sort=gap", "group=martian", "year=1999", "min=x"]
)
def test_what_cannot_be_applied_is_named(visit, typed):
    tab = visit(f"{typed}&utm_source=mail")
    expect(tab.locator("#tally")).to_have_text("300 schools")
    expect(tab.locator("#notice")).to_contain_text(f": {typed}.")


def test_sorting_keeps_sectors_apart_and_puts_missing_rates_last(visit):
    tab = visit()
    for ascending, order in ((False, "descending"), (True, "ascending")):
        tab.get_by_role("button", name="Rate, 2024-25").press("Enter")
        expect(tab.locator(f"[aria-sort={order}] button")).to_be_focused()
        rows = downloaded(tab)
        assert len(rows) == 300
        assert (rows["sector"] != rows["sector"].shift()).sum() == rows["sector"].nunique()
        rates = pd.to_numeric(rows.loc[rows["sector"] == "district", RATE], errors="coerce")
        assert rates.isna().any()
        assert rates.dropna().is_monotonic_increasing == ascending
        assert rates.dropna().is_monotonic_decreasing != ascending
    assert ids_shown(visit("sort=2024-25&order=desc")) == ids_shown(visit("sort=-rate"))


def test_the_schools_that_moved_most_come_first_whichever_way_they_moved(visit, latest):
    moves = latest.query("sector == 'district'")["change"]
    first = moves[ids_shown(visit("sort=-move"))]
    assert first.min() < 0 < first.max()
    assert first.abs().tolist() == pytest.approx(moves.abs().nlargest(50).tolist(), abs=0.2)


def test_a_table_is_loaded_when_it_is_chosen_even_from_disk(site, open_tab, example_site):
    tab, loaded = open_tab("file:"), []
    tab.on(
        "request", lambda request: loaded.extend(re.findall("assets/directory/(.*)", request.url))
    )
    tab.goto((site.folder / PATH).as_uri())
    tab.get_by_label("Students").first.select_option("poverty")
    expect(tab.locator("caption")).to_contain_text("low-income")
    tab.get_by_label("Outcome").select_option("graduation")
    expect(tab.locator("tbody a").first).to_have_attribute("href", re.compile("graduation.html$"))
    assert tab.url.endswith("?outcome=graduation")
    tables = ["absence/", "needs-", "absence/poverty/", "graduation/"]
    assert loaded == [f"{table}2024-25.js" for table in tables]
    history = example_site.shown.outcomes["graduation"].history
    wanted = history.query("year == '2024-25' and rate_mark != 'missing'")["school_id"]
    assert sorted(downloaded(tab)["school_id"]) == wanted.tolist()


def test_the_preview_finds_the_schools_that_beat_the_odds(visit, draft, example_preview):
    readings = example_preview.shown.outcomes["absence"].readings
    wanted = readings.query("year == '2024-25' and reading == 'lower' and run >= 3")
    shown = ids_shown(visit("reading=lower&run_min=3&sort=gap", draft))
    assert sorted(shown) == sorted(wanted["school_id"])
    assert shown[0] == wanted.sort_values("gap")["school_id"].iloc[0]


def test_more_rows_come_on_request_and_filters_clear(visit, site):
    tab = visit("q=zzzzqq&band=high")
    expect(tab.locator("#tally")).to_have_text("No school matches these filters")
    tab.get_by_role("button", name="Clear filters").click()
    expect(tab.locator("tbody a")).to_have_count(50)
    tab.get_by_role("button", name="Show more").click()
    expect(tab.locator("tbody a")).to_have_count(200)
    expect(tab.locator("tbody a").nth(50)).to_be_focused()
    assert tab.url == site.url + PATH


def test_back_returns_to_the_same_row(visit):
    tab = visit("sort=-rate")
    tab.route("**/schools/*/index.html", lambda route: route.fulfill(body="A school"))
    tab.get_by_role("button", name="Show more").click()
    link = tab.locator("tbody a").nth(150)
    link.scroll_into_view_if_needed()
    name, top = link.inner_text(), link.bounding_box()["y"]
    with tab.expect_navigation(url=re.compile(r"schools/\w+/index.html")):
        link.click()
    tab.go_back()
    expect(link).to_have_text(name)
    expect(link).to_be_in_viewport()
    assert link.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_printout_has_its_filters_its_count_and_word_of_the_rest(visit):
    tab = visit("sector=district&min=10")
    total = len(downloaded(tab))
    tab.emulate_media(media="print")
    text = tab.inner_text("#directory")
    for words in (f"{total} schools", f"50 of {total}", "District schools", "least 10%", tab.url):
        assert words in text


def test_the_map_names_a_school_until_the_filters_change(visit):
    tab = visit("q=01Q006")
    tab.locator("#map .sheet").click(position={"x": 200, "y": 178})
    expect(tab.locator("#pointed a")).to_have_text("M.S. 6 Ironwood Creek")
    tab.get_by_label("Name, number or ID").fill("high")
    expect(tab.locator("#pointed a")).to_have_count(0)


def test_the_map_is_saved_and_embedded_as_it_is_filtered(visit, latest, embed_in):
    tab = visit("region=Quayside")
    tab.get_by_label("Shade by").select_option("change")
    expect(tab.locator("#map figcaption")).to_contain_text("2023-24")
    rows = downloaded(tab).query("sector == 'district'").dropna(subset="change_since_2023-24")
    changes = latest["change"][rows["school_id"]].dropna()
    shades, _ = dots(tab)
    assert sum(map(len, shades)) == rows["latitude"].count()
    headline = tab.inner_text("#map figcaption").strip()
    step, rose, total, fell = map(int, re.findall(r"(?<![\d-])\d+(?![\d-])", headline))
    printed = rows["change_since_2023-24"]
    assert (rose, fell, total) == (sum(printed >= step), sum(printed <= -step), len(changes))

    tab.get_by_text("Use this chart").click()
    image = saved(tab, "SVG").read_text("utf-8")
    assert "<title>Quayside, " in image and headline in image and "Source: " in image
    assert saved(tab, "PNG").read_bytes().startswith(b"\x89PNG")
    assert set(pd.read_csv(saved(tab, "CSV"))["region"]) == {"Quayside"}
    frame = embed_in(tab.locator("#map textarea").input_value())
    expect(frame.locator("figcaption")).to_have_text(headline)
    frame.fits()


@pytest.fixture(scope="module")
def odd(publish, example_site):
    """Every school is in one building and no district, and one has a hostile name."""
    shown = example_site.shown
    schools = shown.facts.tables.schools.assign(district="", latitude=40.0, longitude=-70.0)
    schools["region"] = schools["region"].replace("Quayside", "Quay, East")
    schools.loc[schools["school_id"] == "01Q006", "name"] = '=1+1, "Peña" <img src=x>'
    facts = replace(shown.facts, tables=replace(shown.facts.tables, schools=schools))
    return publish("odd", replace(shown, facts=facts), is_ours)


def test_every_school_of_a_building_has_a_dot_of_its_own(visit, odd, latest):
    shades, width = dots(visit("sector=district", odd))
    centres = [centre for shade in shades for centre in shade]
    assert len(centres) == len(latest.query("sector == 'district' and 0 < pct < 100"))
    assert min(dist(*pair) for pair in combinations(centres, 2)) > 0.98 * width


def test_a_name_stays_text_and_a_place_may_have_a_comma(visit, odd):
    tab = visit("q=pena", odd)
    tab.get_by_label("Borough").select_option("Quay, East")
    tab.wait_for_url(re.compile("region="))
    tab.reload()
    expect(tab.get_by_label("Borough")).to_have_value("Quay, East")
    expect(tab.locator("tbody a")).to_have_text('=1+1, "Peña" <img src=x>')
    assert downloaded(tab)["name"].tolist() == ['\'=1+1, "Peña" <img src=x>']


@pytest.mark.parametrize(
    ("file", "query"), [("search-data.js", "q=alder"), ("math/*", "outcome=math")]
)
def test_a_file_that_cannot_load_is_not_taken_for_no_schools(site, open_tab, file, query):
    tab = open_tab(site.url)
    tab.route(f"**/{file}", lambda route: route.fulfill(content_type="text/javascript"))
    tab.goto(f"{site.url}{PATH}?{query}")
    expect(tab.locator("#notice")).to_contain_text("could not load")
    expect(tab.locator("#directory")).to_be_hidden()


@pytest.mark.parametrize("viewport", [{"width": 360, "height": 740}, DESKTOP])
def test_it_is_accessible_with_every_fold_open(visit, draft, violations, viewport):
    tab = visit("poverty_min=50&recovery=higher&sort=-move&map=gap", draft, viewport=viewport)
    tab.evaluate(OPEN_DETAILS)
    assert violations(tab) == []
    assert not any(map(tab.evaluate, (OVERFLOW, CUT_OFF, OVERLAPS)))


def test_the_filters_do_not_bury_the_results(visit):
    phone = visit("band=high", viewport={"width": 390, "height": 844})
    expect(phone.locator("#tally")).to_be_in_viewport()
    expect(visit("sort=-since").locator("tbody a").first).to_be_in_viewport()
