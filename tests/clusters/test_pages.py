import io
import pickle
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser
from threadpoolctl import threadpool_limits

from analysis.breaks import Break
from analysis.clusters.study import NoClusters, study_clusters
from analysis.outcome import BUILT_IN, Outcome
from analysis.settings import Method
from schoolpeers.pages import clusters as section
from schoolpeers.pages.clusters import PATH
from schoolpeers.pages.clusters.charts import cluster_map
from schoolpeers.pages.site import Site
from schoolpeers.render.renderer import Renderer
from tests.pages import all_pages, view_of

ONE, TABLE = "clusters/1/index.html", "data/clusters.csv"


def read(site, path=PATH):
    """The view, once it has proved plain and has rendered with no slip."""
    page = section.pages(site)[path]()
    assert not re.search(b"numpy|pandas", pickle.dumps(page))
    html = LexborHTMLParser(Renderer(site.view()).render(path, page))
    slips = r"\b(nan|None|inf|1 schools)\b|[-−]0\.0\b|[{}\ue000]"
    assert not re.search(slips, html.css_first("main").text(separator=" "))
    return page.view


def csv_of(site):
    return pd.read_csv(io.BytesIO(section.pages(site)[TABLE]())).set_index(["cluster", "year"])


def with_clusters(site, clusters, **changes):
    studies = replace(site.shown.studies(), clusters=clusters)
    return Site(replace(site.shown, studies=lambda: studies, **changes))


def altered(site, method=None, outcomes=BUILT_IN, **facts):
    """The same site after a change to its settings, outcomes or facts."""
    quick = {"cluster_starts": 5, "cluster_check_seeds": 1, "cluster_check_starts": 1}
    method = Method(**quick, **method or {})
    facts = replace(site.shown.facts, method=method, **facts)
    with threadpool_limits(1):
        found = study_clusters(replace(site.shown.preview.results, facts=facts, present=outcomes))
    config = site.config.model_copy(update={"method": method, "outcomes": outcomes})
    return with_clusters(
        site, found, dataset=replace(site.shown.dataset, config=config), facts=facts
    )


def trend_of(view, key):
    return next(trend for trend in view.outcomes if trend.outcome.key == key)


def test_only_the_preview_has_the_table(example_site, example_preview):
    assert set(section.pages(example_preview)) - set(section.pages(example_site)) == {TABLE}


def test_the_table_has_the_weighted_means_and_is_marked(example_preview):
    table, members = csv_of(example_preview), example_preview.shown.studies().clusters.members
    assert len(table) == 3 * 7 and table["caveats"].str.startswith("Preliminary").all()
    assert all(map(section.keys(example_preview)[0].explains, table.reset_index()))
    own = members.query("cluster == 2 and year == '2022-23'")
    for column, given in (("pct_poverty", "pct_poverty"), ("pct_chronically_absent", "rate")):
        mean = np.average(own[given], weights=own["enrollment"])
        assert table.at[(2, "2022-23"), column] == pytest.approx(mean)


def test_the_table_names_a_cluster_as_the_page_does_though_its_makeup_changed(example_preview):
    panel = example_preview.shown.facts.panel.query("year >= '2023-24'").copy()
    panel.loc[panel["year"] == "2024-25", "pct_black"] = 0
    site = altered(example_preview, {"cluster_min_carried": 90}, panel=panel)
    view, table = read(site), csv_of(site)
    assert list(table["name"]) == [size.link.text for size in view.sizes for _ in range(2)]
    assert (table["name"] != table["name_that_year"]).any()
    assert view.changes.renamed and view.changes.weak


def test_a_clusters_page_links_each_of_its_schools(example_site):
    for number, own in example_site.shown.studies().clusters.members.groupby("cluster"):
        view = read(example_site, f"clusters/{number}/index.html")
        linked = [row[0].path for row in [*view.members.rows, *view.former]]
        assert sorted(linked) == [f"schools/{key}/index.html" for key in own["school_id"].unique()]
        assert view.size.schools == len(view.members.rows) == (own["year"] == "2024-25").sum()


def test_every_chart_has_its_numbers_and_an_embed(example_site):
    pages = all_pages(example_site, section)
    figures = LexborHTMLParser(pages[PATH]()).css("figure")
    embeds = {figure.attributes["data-embed"].removeprefix("../") for figure in figures}
    assert embeds == {path for path in pages if path.startswith("embed/")}
    assert all("<svg" in html and "<table" in html for html in (pages[p]() for p in embeds))


def test_maps_cover_the_first_the_latest_and_the_named_years(example_preview):
    view = read(altered(example_preview, {"cluster_map_years": ("2021-22", "1999-00")}))
    assert [each.name[-7:] for each in view.maps] == ["2018-19", "2021-22", "2024-25"]
    assert view.unmapped == ["1999-00"]
    assert sum(view.maps[-1].table.column("Not drawn")) == 1
    marks = LexborHTMLParser(f"<svg>{view.maps[0].drawing.marks}</svg>")
    assert len({path.attributes["d"] for path in marks.css(".role-mark.mark-symbol path")}) == 3


def test_a_map_is_the_same_whichever_way_its_rings_are_wound(example_site):
    ring, palette = [[0, 50], [1, 50], [1, 51], [0, 51], [0, 50]], example_site.palette
    school = pd.DataFrame({"name": ["Mixed"], "longitude": [0.5], "latitude": [50.5]})

    def corners(ring):
        area = {"features": [{"geometry": {"type": "MultiPolygon", "coordinates": [[ring]]}}]}
        marks = cluster_map("map", school, ["Mixed"], area, palette).marks
        outline = LexborHTMLParser(f"<svg>{marks}</svg>").css_first(".mark-shape path")
        points = re.findall(r"([\d.]+),([\d.]+)", outline.attributes["d"])
        return np.unique(np.array(points, float), axis=0)

    np.testing.assert_allclose(corners(ring), corners(ring[::-1]))
    width, height = np.ptp(corners(ring), axis=0)
    assert width / height == pytest.approx(np.cos(np.radians(50.5)), abs=0.001)


def test_one_year_without_coordinates_still_has_a_page(example_preview):
    facts = example_preview.shown.facts
    tables = replace(facts.tables, schools=facts.tables.schools.assign(latitude=np.nan))
    view = read(
        altered(example_preview, panel=facts.panel.query("year == '2024-25'"), tables=tables)
    )
    assert (view.maps, view.unmapped, view.changes) == ([], ["2024-25"], None)


def test_names_stay_text_and_a_city_may_have_no_lasting_school(example_preview):
    facts = example_preview.shown.facts
    panel = facts.panel[facts.panel["year"] >= "2022-23"]
    panel = panel[panel.groupby("school_id").cumcount() != panel["school_id"].factorize()[0] % 3]
    tables = replace(facts.tables, schools=facts.tables.schools.assign(name="<script>*x*]("))
    site = altered(example_preview, panel=panel, tables=tables)
    assert read(site).changes.fixed_schools == 0
    page = LexborHTMLParser(all_pages(site, section)[ONE]())
    assert page.css_first("main li a[href*=schools]").text() == "<script>*x*]("
    assert not page.css("main script, main em")


@pytest.mark.parametrize("reason", NoClusters)
def test_without_clusters_the_page_has_the_reason(example_preview, reason):
    site = with_clusters(example_preview, reason)
    assert read(site) == (reason, "district high schools", 15)
    assert csv_of(site).empty


def test_a_tests_level_is_shown_only_for_the_years_that_are_comparable(example_preview):
    math = BUILT_IN["math"].model_copy(update={"comparable_since": "2023-24"})
    method = {"cluster_grade_band": "elementary", "cluster_count": 6}
    site = altered(example_preview, method, {**BUILT_IN, "math": math})
    view = read(site)
    english = trend_of(view, "ela")
    assert (english.years, english.figure, english.steps) == (["2024-25"], None, [])
    assert trend_of(view, "math").figure.table.column("Year") == ["2023-24", "2024-25"]
    assert set(read(site, ONE).outcomes.column("English")[:-1]) == {"–"}


def test_no_change_is_stated_across_a_break(example_preview):
    breaks = [Break("pct_poverty", "2019-20"), Break("absence", "2024-25")]
    view = read(altered(example_preview, years=example_preview.config.years.with_breaks(breaks)))
    assert (view.changes.income_ends, view.changes.pace) == ([], None)
    assert view.changes.income.drawing.breaks == ["2019-20"]
    assert trend_of(view, "absence").steps == [] != trend_of(view, "graduation").steps


def test_a_newsrooms_own_outcome_is_followed_whatever_its_key(example_preview):
    own = Outcome(key="year", name="Finished the year", noun="finishing", phrase="finished")
    tables = example_preview.shown.facts.tables
    tables = replace(tables, outcomes=tables.outcomes.replace({"measure": {"graduation": "year"}}))
    site = altered(example_preview, outcomes={**BUILT_IN, "year": own}, tables=tables)
    assert len(trend_of(read(site), "year").steps) == 3
    assert list(csv_of(site)["outcome_year"].dropna()) == pytest.approx(
        list(csv_of(example_preview)["graduation"].dropna()), abs=3
    )


def test_chicagos_page_has_what_it_takes_to_judge_the_claims_about_it(chicago_preview):
    view = read(chicago_preview)
    pace = {year: rest for year, *rest in view.changes.pace.tables[0].rows}
    assert pace["2019-20"] == pytest.approx([-13.6, -6.0, 2.3, -20.0, -6.5, 3.1], abs=0.05)
    assert trend_of(view, "college").fell_most == "the mostly Black cluster"
    assert view.unplaced == 2
    assert view.maps[0].table.rows[1] == ("Mostly Black", 41, 10)


def test_new_york_leaves_out_the_tests_that_few_high_schools_give(nyc_preview):
    view = view_of(nyc_preview, section, PATH)
    assert [trend.outcome.key for trend in view.outcomes] == ["absence", "graduation"]
    assert len(view.scarce) == 2
