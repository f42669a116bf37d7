import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.peers import find_peers, peer_standing
from analysis.settings import Method
from analysis.tables import PEER_SHARES
from tests.measures.paper import row, schools


def peers_of_first(rows, **settings):
    method = Method(**settings)
    table = schools(rows, method)
    links = find_peers(table, method)
    own = links[links["row"] == 0]
    return own.assign(id=table["school_id"].to_numpy()[own["peer_row"]]).set_index("id")


def standing_of_first(rows, **settings):
    method = Method(**settings)
    table = schools(rows, method)
    return peer_standing(table["rate"], find_peers(table, method), method).iloc[0]


def test_distance_is_euclidean_plus_fifteen_times_the_topics_jaccard_distance():
    rows = [
        row("a", topics="Art; Law"),
        row("b", poverty=13, black=14, topics="law;art"),
        row("c", topics="Art; Music"),
        row("d", poverty=11),
    ]
    assert list(peers_of_first(rows).index) == ["b", "c", "d"]
    # They are 5, 10 and 16 away: a school with a's topics falls between them by its poverty alone.
    for place, distance in enumerate([5, 10, 16]):
        for by, expected in ((-1e-8, place), (0, place + 1)):
            ruler = row("e", poverty=10 + distance + by, topics="Art; Law")
            assert list(peers_of_first([*rows, ruler]).index).index("e") == expected


def test_equally_near_peers_are_taken_by_id():
    rows = [row("a"), row("d", poverty=10.3), row("c", poverty=9.7), row("b", black=10.3)]
    assert list(peers_of_first(rows, peers=2).index) == ["b", "c"]


def test_a_small_group_is_made_up_from_its_band_and_never_from_another():
    rows = [
        row("a", admission="screened"),
        row("b", admission="screened", poverty=90),
        *(row(key, poverty=poverty) for key, poverty in (("c", 11), ("d", 12), ("e", 13))),
        row("f", admission="screened", grade_band="high"),
    ]
    widened = peers_of_first(rows, widen_peers_to=3)["widened"]
    assert widened.to_dict() == {"c": True, "d": True, "b": False}


def test_the_percentile_counts_higher_peers_and_half_the_ties():
    rates = [10, 20, 20, 30, 30, 40, 40, 50, 60, 70]
    standing = standing_of_first([row("a"), *(row(f"b{n}", rate=r) for n, r in enumerate(rates))])
    assert (standing["peer_percentile"], standing["peer_mean"]) == (60, 37)


def test_nine_peers_give_no_percentile():
    assert math.isnan(standing_of_first([row(str(n)) for n in range(10)])["peer_percentile"])


@pytest.mark.parametrize(("rate", "side"), [(29, "lower"), (30, ""), (31, "higher")])
def test_a_school_beyond_every_peer_is_flagged(rate, side):
    rows = [row("a", rate=rate), *(row(f"b{n}") for n in range(10))]
    assert standing_of_first(rows)["peer_side"] == side


@pytest.mark.parametrize(("poverty", "loose"), [(35.3, False), (35.4, True)])
def test_a_match_is_loose_when_half_the_peers_differ_by_over_25_points(poverty, loose):
    rows = [row("a", poverty=10.3), row("b"), row("c", poverty=poverty)]
    assert standing_of_first(rows)["loose"] == loose


coarse = st.sampled_from([0, 3, 4, 10, 60])
school = st.fixed_dictionaries(
    {
        "poverty": coarse,
        "black": coarse,
        "topics": st.sampled_from(["", "A", "B", "A; B", "A; C"]),
        "admission": st.sampled_from(["open", "open", "screened"]),
    }
)


cities = st.lists(school, min_size=2, max_size=40).map(
    lambda values: schools([row(f"{n:02}", **each) for n, each in enumerate(values)])
)


def distance(a, b):
    own, theirs = (set(each["topics"].split("; ")) - {""} for each in (a, b))
    topics = len(own ^ theirs) / len(own | theirs) if own | theirs else 0
    shares = math.dist(*([each[share] for share in PEER_SHARES] for each in (a, b)))
    return round(shares + 15 * topics, 9)


@given(cities, st.none() | cities, st.integers(1, 6), st.integers(1, 6))
def test_the_tree_finds_the_same_peers_as_measuring_every_pair(table, among, count, widen_to):
    links = find_peers(table, Method(peers=count, widen_peers_to=widen_to), among)
    offered = (table if among is None else among).to_dict("records")
    for n, own in enumerate(table.to_dict("records")):
        ranked = sorted(
            (other["admission"] != own["admission"], distance(own, other), m)
            for m, other in enumerate(offered)
            if other["school_id"] != own["school_id"]
        )
        alike = sum(not widened for widened, *_ in ranked)
        chosen = sorted(ranked[: min(count, max(alike, widen_to))], key=lambda each: each[1:])
        found = links[links["row"] == n]
        assert found["peer_row"].tolist() == [m for *_, m in chosen]
        assert found["widened"].tolist() == [widened for widened, *_ in chosen]
