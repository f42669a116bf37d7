"""Two stories, from the home page to their figures, their schools and an embedded chart."""

import re

import pytest
from playwright.sync_api import expect

from schoolpeers.pages import city
from tests.browser.measuring import CUT_OFF, OPEN_DETAILS, OVERFLOW, OVERLAPS

CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture(scope="module")
def site(publish, example_site):
    ours = {*city.pages(example_site), "schools/index.html", "404.html"}
    return publish("stories", example_site.shown, lambda p: p in ours or p.startswith("assets/"))


@pytest.fixture
def home(site, open_tab):
    tab = open_tab(site.url, permissions=CLIPBOARD)
    tab.goto(site.url + "index.html")
    return tab


def finding(tab, name):
    return tab.locator(".findings > div", has=tab.locator(f"figure[data-name='{name}']"))


def copy_and_embed(tab, found, embed_in):
    """The copied sentence. Its chart must fit a narrow article."""
    found.get_by_role("button", name="Copy with source").click()
    warnings, sentence, source = tab.evaluate("navigator.clipboard.readText()").splitlines()
    assert "fictional" in warnings
    assert "Port Larkspur" in sentence
    assert source == found.locator("figure .source").inner_text()
    found.get_by_text("Use this chart").click()
    frame = embed_in(found.locator("textarea").input_value())
    assert frame.inner_text("figcaption") == found.locator("figcaption").inner_text()
    assert frame.fits()
    return sentence


def names_three_schools(tab):
    expect(tab.locator("tbody a").nth(2)).to_be_visible()
    expect(tab.locator("#notice")).to_be_hidden()
    return [
        link.split("/")[-2]
        for link in tab.locator("tbody a").evaluate_all("l => l.map(a => a.href)")[:3]
    ]


def test_where_absence_has_not_recovered(home, site, embed_in):
    home.get_by_role("navigation").get_by_role("link", name="Breakdowns").click()
    sentence = copy_and_embed(home, finding(home, "absence-recovery-by-band"), embed_in)
    recovery = site.site.shown.facts.recovery.query("adjusted_sector")
    bands = recovery.groupby("grade_band")["back"].agg(["sum", "size", "mean"])
    least = bands["mean"].idxmin()
    assert f"Larkspur, {bands.loc[least, 'sum']} of {bands.loc[least, 'size']} " in sentence

    home.get_by_role("link", name="Furthest above").first.click()
    own = recovery[recovery["grade_band"] == least]
    assert set(names_three_schools(home)) <= set(own["gap_later"].nlargest(5).index)


def test_one_student_group(home, site, embed_in):
    home.locator(".chips").get_by_role("link", name="Black students").click()
    sentence = copy_and_embed(home, finding(home, "absence-of-black-by-district"), embed_in)
    assert "Black students" in sentence

    home.get_by_role("link", name="rate is highest").click()
    rows = site.site.shown.groups.schools.query("group == 'black' and year == '2024-25'")
    rates = rows.set_index("school_id")["rate"]
    assert rates[names_three_schools(home)].min() >= rates.quantile(0.9)


def test_a_count_of_schools_that_are_back_opens_just_those_schools(home):
    count = home.get_by_role("link", name=re.compile(r"^[1-9]\d* of \d+$")).first
    back = int(count.inner_text().split()[0])
    count.click()
    expect(home.locator("tbody a")).to_have_count(back)


def test_all_schools_can_apply_every_kind_of_link(site, home):
    kinds = {}
    for path in city.pages(site.site):
        html = (site.folder / path).read_text(encoding="utf-8").replace("&amp;", "&")
        for query in re.findall(r'schools/index.html\?([^"]+)', html):
            kinds[re.sub(r"(district|region|band|decile|sector)=[^&]*", r"\1", query)] = query
    for query in kinds.values():
        home.goto(f"{site.url}schools/index.html?{query}")
        expect(home.locator("#directory")).to_be_visible()
        expect(home.locator("#notice"), query).to_be_hidden()


@pytest.mark.parametrize(
    "path",
    [
        "index.html",
        "breakdowns/index.html",
        "breakdowns/groups/black/index.html",
        "regions/marshgate/index.html",
    ],
)
def test_a_page_fits_a_phone_and_its_labels_keep_apart(site, home, violations, path):
    home.goto(site.url + path)
    home.evaluate(OPEN_DETAILS)
    assert [home.evaluate(script) for script in (OVERFLOW, CUT_OFF, OVERLAPS)] == [0, [], []]
    assert violations(home) == []
