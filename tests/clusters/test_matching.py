from itertools import permutations, product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from analysis.clusters.grouping import placed_alike
from analysis.clusters.matching import follow, stable_matching

# So few values that most tables have ties.
tied_distances = st.integers(1, 6).flatmap(
    lambda size: arrays(int, (size, size), elements=st.integers(0, 3), fill=st.nothing())
)


def blocking_pairs(distances, match):
    holder = np.argsort(match)
    return [
        (row, column)
        for row, column in product(range(len(match)), repeat=2)
        if distances[row, column] < distances[row, match[row]]
        and distances[row, column] < distances[holder[column], column]
    ]


@settings(max_examples=200)
@given(tied_distances)
def test_a_matching_is_one_to_one_and_has_no_blocking_pair_even_with_ties(distances):
    match = stable_matching(distances)
    assert sorted(match) == list(range(len(distances)))
    assert blocking_pairs(distances, match) == []


@given(st.permutations(range(16)))
def test_without_ties_it_is_the_only_stable_matching_that_brute_force_finds(order):
    distances = np.reshape(order, (4, 4))
    stable = [match for match in permutations(range(4)) if not blocking_pairs(distances, match)]
    assert stable == [tuple(stable_matching(distances))]


def test_a_refused_cluster_moves_on_though_another_pairing_is_nearer_in_total():
    assert list(stable_matching(np.array([[1, 2], [2, 100]]))) == [0, 1]


@st.composite
def years_of_clusters(draw):
    """Three years of a school per cluster, on a grid so coarse that distances often tie."""
    count = draw(st.integers(2, 5))
    spots = st.lists(
        st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=count, max_size=count, unique=True
    )
    points = [np.array(draw(spots), dtype=float) for _ in range(3)]
    return points, [np.array(draw(st.permutations(range(count)))) for _ in points]


@settings(max_examples=100)
@given(years_of_clusters())
def test_relabelling_any_year_changes_nothing(years):
    points, relabelled = years
    in_order = [np.arange(len(year)) for year in points]
    np.testing.assert_array_equal(follow(points, relabelled), follow(points, in_order))


def test_a_cluster_is_matched_to_the_year_before_and_not_to_the_first_year():
    # The two pass each other on the second axis, then trade places on the first.
    path = [[[0, 0], [10, 0]], [[3, 5], [7, -5]], [[7, 5], [3, -5]], [[10, 1], [0, -1]]]
    followed = follow([np.array(year, float) for year in path], [np.array([0, 1])] * 4)
    assert [list(year) for year in followed] == [[0, 1]] * 4


def test_agreement_counts_schools_placed_alike_whatever_the_labels():
    assert placed_alike(np.array([0, 0, 1, 1, 2]), np.array([2, 2, 0, 1, 1])) == 80
