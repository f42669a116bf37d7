import pandas as pd
import pytest

from analysis.nearby import nearby_gaps, nearby_test, shared_with_nearby
from analysis.settings import Method


def nearby(places, count):
    """Each school's gap is its place in the list."""
    schools = pd.DataFrame(places, columns=["school_id", "latitude", "longitude"])
    scores = schools[["school_id"]].assign(year="2024-25", gap=range(len(schools)))
    return nearby_gaps(scores, schools, Method(nearby_schools=count)).fillna(-1).tolist()


def test_distance_is_over_the_globe_and_across_the_date_line():
    # At 60 degrees north, 1.5 degrees of longitude are less than one of latitude.
    assert nearby([("a", 60, 179), ("b", 61, 179), ("c", 60, -179.5)], 1)[0] == 2


def test_schools_in_one_building_tie_by_id_and_none_is_its_own_neighbour():
    assert nearby([(key, 40, -73) for key in "dcba"], 2) == [2.5, 2.5, 2, 1.5]


def test_a_school_without_a_place_has_no_nearby_gap_and_is_in_none():
    places = [("a", 40, -73), ("b", None, None), ("c", 41, -73)]
    assert nearby(places, 1) == [2, -1, 0]
    assert nearby(places, 2) == [-1, -1, -1]


@pytest.mark.parametrize(("nearby_gap", "helps"), [(0.21, True), (0.19, False), (-3, False)])
def test_it_is_used_where_it_lowers_the_gaps_by_two_percent(nearby_gap, helps):
    rows = pd.DataFrame({"gap": [10, -10], "nearby_gap": [nearby_gap, -nearby_gap]})
    assert nearby_test(rows, Method()).helps == helps


def test_an_area_shares_no_more_than_the_whole_gap_and_none_of_an_opposite_one():
    rows = pd.DataFrame({"gap": [10, 10, 10, -10, -10], "nearby_gap": [4, 12, -3, -4, 3]})
    assert shared_with_nearby(rows).tolist() == [4, 10, 0, -4, 0]
