import numpy as np
import pandas as pd
import pytest

from analysis.breaks import Break
from analysis.clusters.findings import course, fell_most, standing_apart
from analysis.clusters.grouping import CLUSTER_SHARES
from analysis.clusters.nearness import nearness
from analysis.clusters.profiles import name_clusters
from analysis.clusters.trends import poverty_pace
from analysis.clusters.trends import trends as trends_of
from analysis.clusters.turnover import matches, moves
from analysis.settings import Method
from tests.measures.paper import YEARS

SETTINGS = Method()
ANY_SCHOOLS = Method(same_schools=0)
FIRST, LAST = "2018-19", "2019-20"


def members_of(rows):
    columns = ["school_id", "year", "cluster", "enrollment", "pct_poverty", "college"]
    table = pd.DataFrame(rows, columns=columns)
    return table.assign(**{name: 0.0 for name in CLUSTER_SHARES if name not in table})


def trends(members, years, settings):
    return trends_of(members, members[["pct_poverty", "college"]], years, settings)


@pytest.fixture
def members():
    """No school changes, but b moves to the other cluster and d closes."""
    return members_of(
        [
            ("a", FIRST, 1, 300, 20, 80),
            ("a", LAST, 1, 300, 20, 80),
            ("b", FIRST, 1, 100, 60, np.nan),
            ("b", LAST, 2, 100, 60, np.nan),
            ("c", FIRST, 2, 100, 90, 50),
            ("c", LAST, 2, 100, 90, 50),
            ("d", FIRST, 2, 100, 100, 40),
        ]
    )


def cell(table, *key):
    return table.set_index(["membership", "measure", "cluster", "year"]).loc[key]


def test_means_are_weighted_by_enrollment(members):
    assert cell(trends(members, YEARS, SETTINGS), "yearly", "pct_poverty", 1, FIRST)["value"] == 30


def test_a_missing_outcome_is_left_out_and_a_thin_mean_is_marked(members):
    row = cell(trends(members, YEARS, SETTINGS), "yearly", "college", 1, FIRST)
    assert list(row[["value", "schools", "reporting", "partial"]]) == [80, 1, 75, True]


def test_a_change_of_members_moves_the_yearly_trend_but_not_the_fixed_one(members):
    table = trends(members, YEARS, ANY_SCHOOLS)
    yearly = cell(table, "yearly", "pct_poverty", 1, LAST)
    assert list(yearly[["change", "relative_change", "step"]]) == pytest.approx(
        [-10, -100 / 3, -10]
    )
    assert (table.loc[table["membership"] == "fixed", "change"] == 0).all()
    assert cell(table, "fixed", "pct_poverty", 2, FIRST)["value"] == 90


def test_a_step_never_skips_a_year_in_which_other_clusters_have_a_figure():
    years = (FIRST, LAST, "2020-21")
    rows = [("a", year, 1, 1, 50, 70 + at) for at, year in enumerate(years)]
    rows += [("b", year, 2, 1, 50, np.nan if year == LAST else 60) for year in years]
    table = trends(members_of(rows), YEARS, ANY_SCHOOLS)
    assert cell(table, "yearly", "college", 1, "2020-21")["step"] == 1
    assert np.isnan(cell(table, "yearly", "college", 2, "2020-21")["step"])


@pytest.mark.parametrize(
    ("others_end", "times", "relative_times"),
    [(76, 2.5, 5), (79, 10, 20), (79.5, np.nan, np.nan), (84, np.nan, np.nan)],
)
def test_pace_is_a_ratio_only_where_both_sides_clearly_move_one_way(
    others_end, times, relative_times
):
    rows = [("a", FIRST, 2, 1, 40, 0), ("a", LAST, 2, 1, 30, 0)]
    rows += [("b", FIRST, 1, 1, 80, 0), ("b", LAST, 1, 1, others_end, 0)]
    pace = poverty_pace(trends(members_of(rows), YEARS, SETTINGS), SETTINGS).iloc[0]
    assert pace["cluster"] == 2
    assert [pace["times"], pace["relative_times"]] == pytest.approx(
        [times, relative_times], nan_ok=True
    )


def test_only_a_school_that_changes_cluster_has_moved(members):
    members["pct_asian"] = np.where(members["year"] == LAST, 1, 4)
    assert moves(members).to_numpy().tolist() == [["b", LAST, 2, 1, "pct_asian", -3]]


def test_nearness_looks_past_a_schools_own_building_and_skips_the_unplaced():
    spots = [(0, 1), (0, 2), (1, 1), (5, 2), (np.nan, 1)]
    schools = pd.DataFrame(spots, columns=["longitude", "cluster"]).assign(latitude=0, year=LAST)
    # The first matches its neighbour; the third matches half of the shared building.
    assert nearness(schools).to_numpy().tolist() == [[LAST, 100 * 1.5 / 4, pytest.approx(100 / 3)]]
    assert nearness(schools[:2]).empty


def test_a_match_gives_its_distance_and_shared_schools_and_is_weak_under_half(members):
    table = matches(members, SETTINGS).set_index(["cluster_before", "cluster"])
    assert table["schools"].to_dict() == {(1, 1): 1, (1, 2): 1, (2, 1): 0, (2, 2): 1}
    assert table.at[(1, 1), "distance"] == 20
    assert not table["weak"].any()
    stricter = matches(members, Method(cluster_min_carried=51))
    assert list(stricter["weak"]) == list(stricter["matched"])


def test_a_name_needs_over_sixty_percent_and_repeats_are_told_apart():
    shares = [(60.1, 90), (60, 80), (30, 40.2), (30, 39.8)]
    table = pd.DataFrame(shares, columns=["pct_black", "pct_poverty"]).assign(
        pct_white=10, pct_hispanic=10, pct_asian=10, year=FIRST, cluster=[1, 2, 3, 4]
    )
    assert list(name_clusters(table, SETTINGS)["name"]) == [
        "Mostly Black",
        "Mixed, 80% low-income",
        "Mixed, 40% low-income (no. 3)",
        "Mixed, 40% low-income (no. 4)",
    ]


def two_years(later_college):
    rows = [(key, FIRST, 1, 100, 50, college) for key, college in (("a", 20), ("b", 80))]
    return members_of(
        rows + [(k, LAST, 1, 100, 40, c) for k, c in zip("ab", later_college, strict=True)]
    )


@pytest.mark.parametrize(("later", "step"), [((19, 79), -1), ((np.nan, 79), np.nan)])
def test_no_step_is_taken_between_figures_of_different_schools(later, step):
    row = cell(trends(two_years(later), YEARS, SETTINGS), "yearly", "college", 1, LAST)
    assert row["step"] == pytest.approx(step, nan_ok=True)


def test_no_change_of_a_cluster_crosses_a_break():
    table = trends(two_years((19, 79)), YEARS.with_breaks([Break("pct_poverty", LAST)]), SETTINGS)
    assert cell(table, "yearly", "pct_poverty", 1, LAST)[["change", "step"]].isna().all()
    assert cell(table, "yearly", "college", 1, LAST)["change"] == -1
    assert poverty_pace(table, SETTINGS).empty


def test_a_move_is_not_put_down_to_a_share_that_broke(members):
    members["pct_asian"] = np.where(members["year"] == LAST, 1, 40)
    members["pct_white"] = np.where(members["year"] == LAST, 2, 0)
    assert moves(members, [Break("pct_asian", LAST)])["share"].tolist() == ["pct_white"]


@pytest.mark.parametrize(
    ("values", "apart", "steepest", "overall"),
    [
        ([48, 63.7, 64], ("lowest", 1), None, "rose"),
        ([-1, -4.5, -1.5], ("lowest", 2), 2, "fell"),
        ([-3, -3.4, 2], ("highest", 3), None, "uneven"),
        ([-3, 1, 1], ("lowest", 1), None, "uneven"),
        ([-0.5, 0, 0.5], None, None, "flat"),
    ],
)
def test_a_cluster_is_singled_out_only_by_a_clear_lead(values, apart, steepest, overall):
    by_cluster = dict(enumerate(values, 1))
    assert (standing_apart(by_cluster, 1), fell_most(by_cluster, 1)) == (apart, steepest)
    assert course(values, 1) == overall
