import io
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser
from threadpoolctl import threadpool_limits

from analysis.clusters.study import NoClusters, study_clusters
from analysis.settings import Method
from schoolpeers.pages.clusters import pages
from schoolpeers.pages.clusters.map import cluster_map
from schoolpeers.pages.clusters.series import Series
from schoolpeers.pages.site import Site

OVERVIEW = "clusters/index.html"


def with_clusters(site, clusters):
    return lambda: replace(site.shown.studies(), clusters=clusters)


def read(site, path=OVERVIEW):
    return LexborHTMLParser(pages(site)[path]())


def words(page):
    text = " ".join(page.css_first("main").text(separator=" ").split())
    assert not re.search(r"\b(nan|None|inf|1 schools)\b|[-−]0\.0\b|[{}\ue000]", text)
    return text


def altered(site, panel=None, schools=None, **method):
    """The same site after a change to its schools or its settings."""
    shown = site.shown
    method = Method(cluster_starts=5, cluster_check_seeds=1, cluster_check_starts=1, **method)
    tables = shown.facts.tables
    facts = replace(
        shown.facts,
        method=method,
        panel=shown.facts.panel if panel is None else panel,
        tables=tables if schools is None else replace(tables, schools=schools),
    )
    with threadpool_limits(1):
        clusters = study_clusters(replace(shown.preview.results, facts=facts))
    config = site.config.model_copy(update={"method": method})
    dataset = replace(shown.dataset, config=config)
    return Site(replace(shown, dataset=dataset, facts=facts, studies=with_clusters(site, clusters)))


def test_only_the_preview_has_the_table(example_site, example_preview):
    assert set(pages(example_preview)) - set(pages(example_site)) == {"data/clusters.csv"}


def test_the_table_has_the_weighted_means_under_the_folders_names(example_preview):
    table = pd.read_csv(io.StringIO(pages(example_preview)["data/clusters.csv"]()))
    assert list(table.columns[:3]) == ["cluster", "year", "schools"]
    assert len(table) == 3 * 7
    own = example_preview.shown.studies().clusters.members.query(
        "cluster == 2 and year == '2022-23'"
    )
    row = table.set_index(["cluster", "year"]).loc[(2, "2022-23")]
    for column in ("pct_poverty", "pct_black", "graduation", "pct_chronically_absent"):
        assert row[column] == pytest.approx(np.average(own[column], weights=own["enrollment"]))


def test_a_clusters_page_links_each_of_its_schools(example_site):
    members = example_site.shown.studies().clusters.members
    for number, own in members.groupby("cluster"):
        page = read(example_site, f"clusters/{number}/index.html")
        linked = {a.attributes["href"] for a in page.css("main a[href*='/schools/']")}
        assert linked == {f"../../schools/{school}/index.html" for school in own["school_id"]}
        assert f"had {(own['year'] == '2024-25').sum()} schools" in words(page)


def test_maps_cover_the_first_the_latest_and_the_named_years(example_preview):
    page = read(altered(example_preview, cluster_map_years=("2021-22", "1999-00")))
    maps = page.css("svg[aria-label^='Map for']")
    assert [svg.attributes["aria-label"][8:15] for svg in maps] == ["2018-19", "2021-22", "2024-25"]
    assert "Not drawn: 1 school without coordinates" in words(page)
    assert "a map of 1999-00, but that year has no clusters" in words(page)
    shapes = {path.attributes["d"] for path in maps[0].css(".role-mark.mark-symbol path")}
    assert len(shapes) == 3


def test_a_map_is_the_same_whichever_way_its_rings_are_wound(example_site):
    ring = [[0, 50], [1, 50], [1, 51], [0, 51], [0, 50]]
    school = pd.DataFrame({"name": ["Mixed"], "longitude": [0.5], "latitude": [50.5]})

    def corners(ring):
        area = {"features": [{"geometry": {"type": "MultiPolygon", "coordinates": [[ring]]}}]}
        svg = example_site.chart(cluster_map(school, ["Mixed"], area, example_site.palette), "", "")
        outline = LexborHTMLParser(svg).css_first(".mark-shape path").attributes["d"]
        return np.unique(np.array(re.findall(r"([\d.]+),([\d.]+)", outline), float), axis=0)

    np.testing.assert_allclose(corners(ring), corners(ring[::-1]))
    width, height = np.ptp(corners(ring), axis=0)
    assert width / height == pytest.approx(np.cos(np.radians(50.5)), abs=0.001)


def test_one_year_without_coordinates_still_has_a_page(example_preview):
    facts = example_preview.shown.facts
    one_year = facts.panel[facts.panel["year"] == "2024-25"]
    site = altered(example_preview, one_year, facts.tables.schools.assign(latitude=np.nan))
    text = words(read(site))
    assert "There is no map for 2024-25" in text
    assert "no trends or matches to show" in text


def test_names_stay_text_and_a_city_with_no_lasting_school_says_so(example_preview):
    facts = example_preview.shown.facts
    panel = facts.panel[facts.panel["year"] >= "2022-23"]
    panel = panel[panel.groupby("school_id").cumcount() != panel["school_id"].factorize()[0] % 3]
    site = altered(example_preview, panel, facts.tables.schools.assign(name="<script>*x*"))
    assert "No school is present in every year" in words(read(site))
    page = read(site, "clusters/1/index.html")
    assert "<script>*x*" in words(page) and not page.css("main script, main em")


@pytest.mark.parametrize(
    ("reason", "cause"),
    [
        ("no_schools", "no district high schools"),
        ("no_shares", "all five"),
        ("too_few", "least 15"),
    ],
)
def test_without_clusters_the_page_says_why(example_preview, reason, cause):
    site = Site(
        replace(example_preview.shown, studies=with_clusters(example_preview, NoClusters(reason)))
    )
    assert cause in words(read(site))
    assert pages(site)["data/clusters.csv"]() == "cluster,year,schools\n"


@pytest.mark.parametrize(
    ("values", "apart", "fell_most"),
    [
        ([48, 63.7, 64], ("lowest", 1), None),
        ([-1, -4.5, -0.5], ("lowest", 2), 2),
        ([-3, -3.4, 2], ("highest", 3), None),
        ([-3, 1, 1], ("lowest", 1), None),
        ([5, 5.5, 6], None, None),
    ],
)
def test_a_cluster_is_singled_out_only_by_a_clear_lead(values, apart, fell_most):
    rows = pd.DataFrame({"cluster": [1, 2, 3], "year": "y", "value": values, "step": values})
    assert (Series(rows).apart("y", 1), Series(rows).fell_most("y", 1)) == (apart, fell_most)


def test_chicagos_page_has_what_it_takes_to_judge_the_claims_about_it(chicago_preview):
    text = words(read(chicago_preview))
    assert "2019-20 −13.6 −6.0 2.3 −20.0 −6.5 3.1" in text
    assert "fell 4.5 points in the mostly Black cluster" in text
    assert "It fell most in the mostly Black cluster" in text
    assert "should not be put down to the pandemic" in text
    assert "Another 2 schools could not be placed" in text
    assert "Not drawn: 10 schools without coordinates" in text


def test_new_york_leaves_out_the_tests_that_few_high_schools_give(nyc_preview):
    page = read(nyc_preview)
    assert "Too few of these schools report English proficiency or math" in words(page)
    assert [h.text() for h in page.css("h3")][1:3] == ["Chronic absence", "Graduation"]


def test_a_weak_match_is_named(example_preview):
    facts = example_preview.shown.facts
    two_years = facts.panel[facts.panel["year"] >= "2023-24"].copy()
    two_years.loc[two_years["year"] == "2024-25", "pct_black"] = 0
    text = words(read(altered(example_preview, two_years, cluster_min_carried=90)))
    assert re.search("Some matches are weak, .* cluster in 2024-25", text)
