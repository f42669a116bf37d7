"""The views of the home page, the area pages, Breakdowns and the groups' pages."""

from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest

from schoolpeers.pages import city
from schoolpeers.pages.city.breakdowns_page import PATH as BREAKDOWNS
from schoolpeers.views.figure import Figure
from tests.pages import all_pages, view_of
from tests.reading import slips, text_of
from tests.whole.state import LATEST, YEARS, make_state

HOME, BEFORE = "index.html", YEARS[-2]


def view(site, path=HOME):
    return view_of(site, city, path)


def area(site, kind, name):
    return view(site, site.areas[kind][name])


def bars(figure):
    return {bar.name: bar for bar in figure.drawing.rows}


def lines(figure):
    return {line.name: line for line in figure.drawing.series}


def filters(path):
    return dict(parse_qsl(urlsplit(path).query))


def rate_of(rows):
    return 100 * rows["chronically_absent"].sum() / rows["students"].sum()


def every_figure(site):
    made = (make().view for make in city.pages(site).values())
    return [each for each in made if isinstance(each, Figure)]


@pytest.mark.parametrize("name", ["example_site", "nyc_preview", "chicago_preview"])
def test_no_page_has_a_slip_of_wording(name, request):
    for path, render in all_pages(request.getfixturevalue(name), city).items():
        assert slips(text_of(render())) == [], path


def test_every_figure_has_a_table_a_source_and_an_embed_of_its_own(example_site):
    made = city.pages(example_site)
    views = [make().view for path, make in made.items() if not path.startswith("embed/")]
    figures = [figure for each in views for figure in each.figures()]
    assert len(figures) > 100
    for figure in figures:
        assert figure.table.rows
        assert figure.source
        assert repr(made[figure.embed]().view) == repr(figure)


def test_new_york_leads_with_its_own_figure_and_keeps_the_sum_apart(nyc_preview):
    home = view(nyc_preview)
    official, summed = home.summary.rates
    assert (official.is_official, official.rate) == (True, 33.3)
    assert (summed.is_official, round(summed.rate, 1)) == (False, 32.3)
    assert "33.3%" in home.summary.sentence.text
    assert "32.3" not in home.summary.sentence.text
    trend = lines(home.section("over-time").figures[0])
    assert trend["Official"].rates["2018-19"] == 26.5
    assert trend["Sum of schools"].rates["2024-25"] == summed.rate


def test_new_yorks_elementary_schools_are_less_recovered_than_its_high_schools(nyc_preview):
    finding = view(nyc_preview, BREAKDOWNS).section("band").findings[1]
    drawn = bars(finding.figure)
    assert (drawn["Elementary"].cells, drawn["High"].cells) == (["75", "659"], ["114", "331"])
    assert all(each in finding.sentence.text for each in ("75 of 659", "114 of 331"))


def test_one_figure_has_each_districts_homeless_students_against_the_others(nyc_preview, real_data):
    rows = pd.read_csv(real_data / "nyc/group_totals.csv", na_values="s").query("year == '2022-23'")
    rates = rows.dropna(subset="students").groupby(["area", "group"]).apply(rate_of)
    page = view(nyc_preview, "breakdowns/groups/temp_housing/index.html")
    drawn = bars(page.section("district").figures[0])
    assert len(drawn) == 32
    for name, bar in drawn.items():
        own = rates[name.removeprefix("District ")]
        assert bar.value == pytest.approx(own["temp_housing"], abs=0.5)
        assert bar.mark == pytest.approx(own["not_temp_housing"], abs=0.5)


def test_each_figure_credits_the_source_of_its_own_rows(nyc_preview):
    quality, infohub = (nyc_preview.credit(key) for key in ("quality", "attendance"))
    charter, bronx = area(nyc_preview, "sector", "charter"), area(nyc_preview, "region", "Bronx")
    assert charter.summary.sentence.source == quality
    assert {each.source for each in charter.section("band").figures} == {quality}
    assert bronx.section("over-time").figures[0].source == infohub
    assert {each.source for each in bronx.section("groups").figures} == {quality}


def test_new_yorks_pre_k_line_does_not_join_one_school_to_eighteen(nyc_preview):
    trend = area(nyc_preview, "sector", "pre-k").section("over-time").figures[0]
    schools = dict(zip(trend.table.column("Year"), trend.table.column("Schools"), strict=True))
    grew = min(year for year, count in schools.items() if count > 1)
    assert grew in lines(trend)["Sum of schools"].breaks
    assert min(schools) not in trend.headline


def test_a_band_has_the_rate_and_the_changes_of_its_schools_counts(site_of):
    state = make_state()
    rows = state.attendance.merge(state.schools).query("grade_band == 'high'")
    rates = {year: round(rate_of(own), 1) for year, own in rows.groupby("year")}
    section = view(site_of(state), BREAKDOWNS).section("band")
    table = section.figures[0].table
    (high,) = (row for row in table.rows if row[0].text == "High")
    changes = [rates[LATEST] - rates[year] for year in (BEFORE, YEARS[0])]
    assert high[1:5] == pytest.approx([rates[LATEST], *changes, 20], abs=0.051)
    assert filters(high[0].path) == {"sector": "district", "band": "high", "sort": "-rate"}


def test_the_schools_that_moved_this_year_are_counted_by_their_own_change(site_of):
    state = make_state()
    rows = state.attendance.assign(rate=lambda own: 100 * own.eval("chronically_absent / students"))
    rates = rows.pivot(index="school_id", columns="year", values="rate")
    change = rates[LATEST] - rates[BEFORE]
    counts = view(site_of(state)).section("changed").figures[0].table.column("Schools")
    assert (sum(counts[:2]), sum(counts[3:])) == ((change <= -0.5).sum(), (change >= 0.5).sum())
    assert sum(counts) == 60


def test_with_one_district_in_the_latest_year_nothing_is_said_to_have_risen(site_of):
    state = make_state(120)
    rows = state.attendance
    in_east = rows["school_id"].isin(state.schools.query("district == 'East'")["school_id"])
    extra = 0.15 * in_east - 0.03 * (rows["year"] == LATEST)
    rows["chronically_absent"] += (extra * rows["students"]).round().astype(int)
    state.attendance = rows = rows[in_east | (rows["year"] != LATEST)]
    assert rate_of(rows[rows["year"] == LATEST]) > rate_of(rows[rows["year"] == BEFORE])

    site = site_of(state)
    home = view(site)
    assert home.summary.is_partial
    assert f"lower than in {BEFORE}" in home.summary.sentence.text
    assert "60 schools with a comparable rate" in home.summary.sentence.text
    assert LATEST in lines(home.section("over-time").figures[0])["Sum of schools"].breaks
    for figure in every_figure(site):
        assert f"higher than in {BEFORE}" not in figure.headline or figure.place.startswith("West")
        if f"Points from {BEFORE}" in [column.heading for column in figure.table.columns]:
            assert max(figure.table.column(f"Points from {BEFORE}")) < 0
    east = area(site, "district", "East").section("over-time").figures[0]
    assert LATEST not in lines(east)["Riverton"].rates
    assert not area(site, "district", "West").summary.has_latest


def test_an_accepted_break_stops_every_change_across_it_and_gives_its_reason(site_of):
    state = make_state()
    state.attendance.loc[state.attendance["year"] >= BEFORE, "chronically_absent"] //= 4
    findings = [f"changed definition: absence, {BEFORE}"]
    state.settings["accepted"] = [{"findings": findings, "reason": "Half days no longer count."}]
    totals = pd.DataFrame({"area": "Riverton", "year": YEARS})
    site = site_of(state, totals=totals.assign(pct_chronically_absent=[22, 30, 8, 7]))
    home = view(site)
    assert home.summary.recovery is None
    assert f"1.0 points lower than in {BEFORE}" in home.summary.sentence.text
    assert f"than in {YEARS[0]}" not in home.summary.sentence.text
    assert "Half days" in home.summary.sentence.doubts
    assert all(
        BEFORE in line.breaks for line in home.section("over-time").figures[0].drawing.series
    )
    band = view(site, BREAKDOWNS).section("band").figures[0]
    assert len(band.drawing.cell_headings) == 1
    assert "Half days" in band.note


def test_a_year_without_demographics_is_provisional_wherever_it_is_printed(site_of):
    state = make_state()
    state.demographics = state.demographics.query("year != @LATEST")
    site = site_of(state)
    home = view(site)
    assert home.summary.provisional == home.summary.rates[0].year == LATEST
    assert home.section("changed").figures
    assert all("provisional" in figure.note for figure in every_figure(site))
    assert "provisional" in area(site, "district", "East").summary.sentence.doubts


def test_an_area_states_its_place_and_the_states_own_definition(site_of):
    state = make_state()
    state.settings["outcomes"] = {"absence": {"definition": "missing 15 days or more"}}
    site = site_of(state)
    east = area(site, "district", "East")
    found = [each.sentence for section in east.sections for each in section.findings]
    for sentence in filter(None, [east.summary.sentence, *found]):
        assert "East (Riverton)" in sentence.text
        assert "15 days" in sentence.text
    assert not any("a tenth" in text_of(render()) for render in all_pages(site, city).values())
    assert [section.anchor for section in east.sections] == ["schools", "over-time", "band"]


def test_the_link_to_the_schools_that_are_back_keeps_to_the_sectors_counted(site_of):
    state = make_state()
    state.schools["sector"] = ["district", "charter", "virtual"] * 20
    state.settings["method"] = {"adjusted_sectors": ["district", "charter"]}
    recovery = view(site_of(state)).summary.recovery
    assert recovery.schools == 40
    assert filters(recovery.path) == {"sector": "district,charter", "recovery": "back"}


def test_a_state_of_small_districts_gets_few_figures_and_every_district_a_link(site_of):
    state = make_state(300)
    state.schools["district"] = [f"D{n // 5 if n < 250 else n}" for n in range(300)]
    site = site_of(state)
    section = view(site, BREAKDOWNS).section("district")
    assert len(bars(section.figures[0])) == 25
    assert "largest" in section.figures[0].headline
    assert {row[0].path for row in section.tables[0].rows} == set(site.areas["district"].values())
    small = area(site, "district", "D299")
    assert [link.path for link in small.section("schools").links] == ["schools/0300/index.html"]
    assert len(list(small.figures())) == 1


def test_a_test_that_may_have_changed_has_a_level_alone_and_graduation_a_trend(nyc_preview):
    outcomes = area(nyc_preview, "region", "Bronx").section("outcomes")
    assert [figure.name for figure in outcomes.figures] == ["region-bronx--graduation-over-time"]
    english, math, graduation = (finding.sentence.text for finding in outcomes.findings)
    assert [" than in " in text for text in (english, math, graduation)] == [False, False, True]
    by_band = view(nyc_preview, "breakdowns/math.html").section("band").figures[0]
    assert not by_band.drawing.cell_headings


def test_a_test_is_drawn_from_the_year_since_which_it_is_the_same(example_site):
    figures = area(example_site, "region", "Marshgate").section("outcomes").figures
    (math,) = (figure for figure in figures if figure.name.endswith("math-over-time"))
    assert math.table.column("Year")[0] == example_site.config.outcomes["math"].comparable_since


def test_another_sector_is_not_drawn_beside_the_city(example_site):
    charter, first = area(example_site, "sector", "charter"), area(example_site, "district", "1")
    assert list(lines(charter.section("over-time").figures[0])) == ["Sum of schools"]
    assert example_site.config.name in lines(first.section("over-time").figures[0])


def test_a_sector_without_rates_says_so_and_has_no_sentence(example_site):
    transfer = area(example_site, "sector", "transfer")
    assert not transfer.summary.has_latest
    assert transfer.summary.sentence is None
    assert transfer.section("over-time").missing


def test_a_groups_sum_is_the_public_one_and_is_printed_with_its_coverage(example_site):
    public = example_site.shown.groups.areas
    rows = public.query("kind == 'sector' and name == 'district' and year == '2024-25'")
    rows = rows.dropna(subset="rate").set_index("group")
    figure = area(example_site, "sector", "district").section("groups").figures[0]
    black = bars(figure)["Black students"]
    assert black.value == rows.loc["black", "rate"]
    assert black.cells == [f"{rows.loc['black', 'coverage']:.0f}%"]
    assert all(size % 10 == 0 for size in figure.table.column("Students, to the nearest ten"))


def test_a_sentence_says_the_bronx_and_a_heading_does_not(nyc_preview):
    bronx, home = area(nyc_preview, "region", "Bronx"), view(nyc_preview)
    assert " in the Bronx (New York City) " in bronx.summary.sentence.text
    assert "Bronx" in [place.text for place in home.section("areas").tables[0].column("Borough")]
    assert "in Bronx" not in repr([bronx, view(nyc_preview, BREAKDOWNS)])
