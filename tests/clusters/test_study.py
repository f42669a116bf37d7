from dataclasses import replace

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from analysis.clusters.grouping import CLUSTER_SHARES
from analysis.clusters.study import NoClusters, study_clusters
from analysis.settings import Method
from analysis.tables import RACE_SHARES


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    with threadpool_limits(1):
        yield


@pytest.fixture
def example(example_preview):
    return example_preview.shown.preview.results


@pytest.fixture
def chicago(chicago_preview):
    return chicago_preview.shown.studies().clusters


def study(results, panel=None, **method):
    quick = Method(cluster_starts=10, cluster_check_seeds=1, cluster_check_starts=2, **method)
    facts = replace(results.facts, method=quick, panel=results.panel if panel is None else panel)
    return study_clusters(replace(results, facts=facts))


def by_name(clusters, table):
    return table.assign(name=table["cluster"].map(clusters.names)).set_index(["name", "year"])


def test_the_example_has_the_three_kinds_of_neighbourhood_that_were_drawn(example):
    clusters = study(example)
    assert sorted(clusters.names.values()) == ["Mixed", "Mostly Black", "Mostly Hispanic"]
    assert set(clusters.members["sector"]) == {"district"}
    assert len(clusters.years) == 7
    assert clusters.silhouettes.mean().idxmax() == 3


def test_every_school_is_nearest_to_its_own_centroid_in_unscaled_points(example):
    for _, year in study(example).members.groupby("year"):
        centres = year.groupby("cluster")[CLUSTER_SHARES].mean()
        offsets = year[CLUSTER_SHARES].to_numpy()[:, None] - centres.to_numpy()
        assert list(centres.index[(offsets**2).sum(axis=2).argmin(axis=1)]) == list(year["cluster"])


def test_the_number_of_clusters_and_the_band_are_settings(example):
    clusters = study(example, cluster_count=5, cluster_grade_band="elementary")
    assert len(set(clusters.names.values())) == 5
    assert set(clusters.members["grade_band"]) == {"elementary"}
    assert "ela" in clusters.by_measure and "graduation" not in clusters.by_measure


def test_a_folder_that_cannot_be_clustered_says_why(example):
    assert study(example, cluster_grade_band="college") is NoClusters.NO_SCHOOLS
    assert study(example, example.panel.assign(pct_asian=np.nan)) is NoClusters.NO_SHARES
    assert study(example, cluster_grade_band="middle-high") is NoClusters.TOO_FEW
    all_alike = example.panel.assign(**dict.fromkeys(CLUSTER_SHARES, 20.0))
    assert study(example, all_alike) is NoClusters.TOO_FEW


def test_one_year_is_clustered_with_nothing_to_follow(example):
    clusters = study(example, example.panel[example.panel["year"] == "2024-25"])
    assert len(clusters.profiles) == 3
    assert clusters.matches.empty and clusters.moves.empty and clusters.poverty_pace.empty


def test_a_year_without_the_shares_is_bridged_and_its_schools_counted(example):
    panel = example.panel
    clusters = study(
        example, panel.assign(pct_white=panel["pct_white"].mask(panel["year"] == "2020-21"))
    )
    assert set(clusters.left_out["year"]) == {"2020-21"}
    assert sorted(set(clusters.matches["year"])) == list(clusters.years[1:])


@pytest.mark.parametrize(
    ("mark", "hispanic", "is_left_out"),
    [("below", 49, True), ("suppressed", 49, True), ("below", 50, False), ("", 5, False)],
)
def test_a_school_whose_main_group_is_hidden_is_not_placed(example, mark, hispanic, is_left_out):
    panel, school = example.panel.copy(), example.panel.query("grade_band == 'high' and adjusted")
    row = school.index[0]
    panel.loc[row, list(RACE_SHARES)] = 0
    panel.loc[row, ["pct_hispanic", "pct_black_mark"]] = [hispanic, mark]
    assert len(study(example, panel).left_out) == is_left_out


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [("Mostly Black", 90.9, 84.5), ("Mostly Hispanic", 94.8, 89.2), ("Mixed", 67.9, 54.3)],
)
def test_chicago_has_the_known_low_income_shares(chicago, name, start, end):
    poverty = by_name(chicago, chicago.profiles).loc[name, "pct_poverty"].round(1)
    assert (poverty["2014-15"], poverty["2019-20"]) == (start, end)
    assert poverty.index[-1] == "2024-25"


def test_chicago_has_the_published_profile_of_its_mixed_cluster(chicago):
    published = {
        **{"pct_white": 28.25, "pct_black": 17.06, "pct_hispanic": 38.19, "pct_asian": 11.95},
        **{"attendance": 94.63, "dropout": 2.24, "graduation": 91.25, "college": 81.36},
    }
    means = by_name(chicago, chicago.trends.query("membership == 'yearly'")).sort_index()
    mixed = means.loc[("Mixed", "2019-20")].set_index("measure")["value"]
    assert mixed[list(published)].to_dict() == pytest.approx(published, abs=0.005)


def test_another_seed_gives_chicago_the_very_same_clusters(chicago, chicago_preview):
    results = chicago_preview.shown.preview.results
    reseeded = replace(results.facts, method=Method(cluster_seed=99))
    again = study_clusters(replace(results, facts=reseeded))
    assert again.members["cluster"].equals(chicago.members["cluster"])
