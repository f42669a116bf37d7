"""The home page and the area pages."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from schoolpeers.formats import percent
from schoolpeers.pages import city
from schoolpeers.pages.city.trend_chart import LINE_HEIGHT, trend_chart
from tests.reading import slips, text_of


def schools_linked(html):
    links = [node.attrs["href"].split("/") for node in LexborHTMLParser(html).css("main a")]
    return sorted(parts[-2] for parts in links if parts[-3:-2] == ["schools"])


@pytest.fixture(scope="module")
def pages(example_site):
    return {path: render() for path, render in city.pages(example_site).items()}


@pytest.mark.parametrize("name", ["example_site", "nyc_preview", "chicago_preview"])
def test_no_group_page_has_a_slip_of_wording(name, request):
    for path, render in city.pages(request.getfixturevalue(name)).items():
        assert slips(text_of(render())) == [], path


def test_an_area_lists_its_own_schools_and_no_others(example_site, pages):
    schools = example_site.shown.facts.tables.schools
    for kind, paths in example_site.areas.items():
        for name, path in paths.items():
            own = schools.loc[schools[kind] == name, "school_id"].tolist()
            assert schools_linked(pages[path]) == own, path


def test_the_home_page_gives_the_sum_and_the_official_total_apart(example_site, pages):
    facts = example_site.shown.facts
    total = facts.tables.totals.query("area == 'Port Larkspur'").iloc[-1]
    official = percent(100 * total["chronically_absent"] / total["students"], 1)
    summed = percent(facts.sectors.query("sector == 'district'")["rate"].iloc[-1], 1)
    words = text_of(pages["index.html"])
    assert official != summed
    assert f"Chronically absent, 2024-25 {summed}" in words
    assert f"Official total, 2024-25 {official}" in words
    assert official not in text_of(pages["index.html"], "svg.trend")


def test_another_sector_is_not_drawn_beside_the_city(example_site, pages):
    charter = pages[example_site.areas["sector"]["charter"]]
    assert "All areas" not in charter
    assert "report their own rates" in charter
    assert "All areas" in pages[example_site.areas["district"]["1"]]


def test_a_sector_without_rates_says_so(example_site, pages):
    words = text_of(pages[example_site.areas["sector"]["transfer"]])
    assert "No transfer school here has both a rate" in words


def test_a_line_breaks_at_an_excluded_or_missing_year():
    rates = {"2018-19": 20, "2019-20": 5, "2020-21": 30, "2021-22": 30, "2023-24": 25}
    path = trend_chart(rates, {}, ["2019-20"]).own.path
    assert [letter for letter in path if letter.isalpha()] == ["M", "M", "L", "M"]


def test_labels_keep_apart_over_thirty_years_and_where_two_lines_meet():
    rates = {f"{year}-{(year + 1) % 100:02d}": 30.0 for year in range(1995, 2025)}
    chart = trend_chart(rates, rates, [])
    assert len(chart.year_labels) <= 7
    assert chart.year_labels[-1][1] == "’24-25"
    assert abs(chart.own.name_y - chart.city.name_y) >= LINE_HEIGHT
