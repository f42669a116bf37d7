import pandas as pd
import pytest

from analysis.breaks import Break
from analysis.reading import readings
from analysis.track_record import official_agreement, track_record
from tests.measures.paper import METHOD

YEARS = ("2021-22", "2022-23", "2023-24", "2024-25")


def read(rate=40, expected=30, students=400, quarter="higher", lower=30, tied=0, count=30, **peers):
    """By default a school that is 10 points over expected, and higher than all 30 of its peers."""
    key = {"school_id": "a", "year": "2024-25"}
    score = {"rate": rate, "expected": expected, "gap": rate - expected, "students": students}
    percentile = 100 * (count - lower - tied / 2) / count if count >= 10 else None
    standing = {"peers_lower": lower, "peers_tied": tied, "peer_count": count, "loose": False}
    standing |= {"peer_percentile": percentile, "peer_mean": 30} | peers
    standing = pd.DataFrame([key | standing]).astype({"peer_percentile": float, "peer_mean": float})
    return readings(pd.DataFrame([key | score | {"quarter": quarter}]), standing, METHOD).iloc[0]


@pytest.mark.parametrize(
    ("school", "reading", "why_mixed"),
    [
        ({}, "higher", ""),
        ({"rate": 20, "quarter": "lower", "lower": 9}, "lower", ""),
        ({"rate": 20, "quarter": "lower", "lower": 10}, "mixed", "peers_unclear"),
        ({"lower": 20}, "mixed", "peers_unclear"),
        ({"lower": 20, "tied": 1}, "higher", ""),
        ({"lower": 9}, "mixed", "peers_oppose"),
        ({"peer_mean": 40}, "mixed", "peer_mean"),
        ({"lower": 9, "loose": True}, "higher", ""),
        ({"loose": True, "peer_mean": 41}, "mixed", "peer_mean"),
        ({"count": 0, "lower": 0, "peer_mean": None}, "higher", ""),
        ({"quarter": "", "lower": 27}, "mixed", "peers_only"),
        ({"quarter": "", "lower": 3}, "mixed", "peers_only"),
        ({"quarter": "", "lower": 26}, "no_clear_difference", ""),
        ({"quarter": "", "loose": True}, "no_clear_difference", ""),
        ({"rate": 20, "lower": 15}, "no_clear_difference", ""),
    ],
)
def test_each_reading_at_its_boundary(school, reading, why_mixed):
    assert read(**school)[["reading", "why_mixed"]].tolist() == [reading, why_mixed]


@pytest.mark.parametrize(("students", "within"), [(100, True), (101, False)])
def test_chance_is_judged_at_whichever_rate_is_nearer_50(students, within):
    # Twice the sampling error of 50% of 100 students is 10 points.
    assert read(50, 40, students)["within_chance"] == within
    assert read(60, 50, students)["within_chance"] == within


def test_a_small_class_at_100_percent_is_within_chance():
    assert read(100, 92, 40, lower=20)[["reading", "within_chance"]].tolist() == [
        "no_clear_difference",
        True,
    ]


def test_peers_are_not_usable_when_few_or_loose():
    schools = [read(), read(loose=True), read(count=9, lower=9)]
    assert [school["peers_usable"] for school in schools] == [True, False, False]


def test_a_run_ends_with_another_reading_a_missed_year_or_another_school():
    gaps = {"a": [9, 9, -9, -9], "b": [-9, None, -9, 0], "c": [9, 9, 9, 9]}
    scores = pd.DataFrame(
        [(key, year, gaps[key][at]) for at, year in enumerate(YEARS) for key in gaps],
        columns=["school_id", "year", "gap"],
    ).dropna()
    scores = scores.assign(rate=30 + scores["gap"], expected=30, students=900)
    scores["quarter"] = scores["gap"].map({9: "higher", -9: "lower", 0: ""})
    standing = scores[["school_id", "year"]].assign(loose=False, peer_count=0, peers_lower=0)
    standing = standing.assign(peers_tied=0, peer_percentile=float("nan"), peer_mean=float("nan"))
    runs = readings(scores, standing, METHOD)["run"].groupby(scores["school_id"]).agg(list)
    assert runs.to_dict() == {"a": [1, 2, 1, 2], "b": [1, 1, 0], "c": [1, 2, 3, 4]}


def two_years(*after):
    """Schools that were all `higher`, and their (reading, gap) a year later."""
    rows = [(str(n), "2023-24", "higher", 9) for n in range(len(after) + 1)]
    rows += [(str(n), "2024-25", *each) for n, each in enumerate(after)]
    return pd.DataFrame(rows, columns=["school_id", "year", "reading", "gap"])


def test_the_track_record_counts_schools_with_a_direction_that_were_compared_again():
    after = [("higher", 8), ("mixed", 3), ("no_clear_difference", 1), ("lower", -9)]
    record = track_record(two_years(*after), METHOD)
    assert (record.cases, record.same_side, record.same_reading, record.reversed) == (4, 75, 25, 25)
    assert not record.often_changes
    assert track_record(two_years(*after[1:]), METHOD).often_changes
    assert track_record(two_years(), METHOD) is None


def test_the_track_record_follows_no_school_across_a_break():
    rows = two_years(("lower", -9), ("higher", 8))
    record = track_record(rows, METHOD, [Break("absence", "2024-25", frozenset("0"))])
    assert (record.cases, record.same_side) == (1, 100)


def test_only_usable_and_validated_official_figures_are_set_against_readings():
    rows = two_years(("higher", 9), ("higher", 9))
    official = rows[["school_id", "year"]].assign(gap=[1, -1, 1, 1, 1], usable=True)
    official.loc[2, "usable"] = False
    agreement = official_agreement(rows, official, ("2023-24",))
    assert (agreement.cases, agreement.same_side) == (2, 50)
    assert official_agreement(rows, official, ()) is None
