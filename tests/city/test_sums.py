"""Sums of schools, worked out on paper and against the published counts."""

from dataclasses import replace

import pandas as pd
import pytest

from analysis.areas import sum_areas
from analysis.sums import SchoolSets, gap_counts, rates_by_decile, summed_rates, summed_recovery


def gaps(**by_school):
    return pd.DataFrame({"gap": by_school}).eval("back = gap <= 0")


def test_a_sum_weights_each_school_by_its_students_and_skips_a_missing_rate():
    panel = pd.DataFrame({"year": "2024-25", "rate": [10, 50, None], "students": [300, 100, 900]})
    members = pd.DataFrame({"school_id": list("abcb"), "area": ["all", "all", "all", "one"]})
    sums = summed_rates(panel.assign(school_id=list("abc")), SchoolSets(members))
    found = sums[["area", "schools", "students", "rate"]].to_numpy().tolist()
    assert found == [["all", 2, 400, 20], ["one", 1, 100, 50]]


def test_a_school_in_no_set_is_in_no_sum():
    rows = pd.DataFrame({"school_id": ["a", "z"], "year": "2024-25", "students": [10, 99]})
    sets = SchoolSets(pd.DataFrame({"school_id": ["a", "b"], "area": ["near", "far"]}))
    sums = sets.add_up(rows, ["year"], students=rows["students"])
    assert sums.to_numpy().tolist() == [["near", "2024-25", 1, 10]]


def test_a_school_exactly_at_its_baseline_is_back():
    members = pd.DataFrame({"school_id": list("abcde"), "side": list("nnnsw")})
    summary = summed_recovery(gaps(a=0, b=0.01, c=9, d=-3), members, ["side"])
    assert summary.to_numpy().tolist() == [["n", 3, 1, 0.01], ["s", 1, 1, -3]]


def test_no_bar_of_the_recovery_chart_mixes_schools_that_are_back_with_others():
    assert gap_counts(gaps(a=-5, b=-0.1, c=0, d=0.1, e=5, f=5.1), [-5, 0, 5]) == [1, 2, 2, 1]


def test_a_decile_gives_its_median_and_its_middle_eighty_percent():
    standing = pd.DataFrame(
        {"year": ["2024-25"] * 11 + ["2023-24"], "decile": 3, "rate": [*range(0, 101, 10), 99]}
    )
    assert rates_by_decile(standing, "2024-25").to_numpy().tolist() == [[3, 11, 10, 50, 90]]


def test_a_total_is_left_out_where_its_name_could_mean_two_areas(example_site):
    facts = example_site.shown.facts
    schools = facts.tables.schools.replace({"district": {"1": "Quayside"}})
    facts = replace(facts, tables=replace(facts.tables, schools=schools))
    rates = sum_areas(facts, "City", example_site.shown.outcomes["absence"]).rates
    official = rates.dropna(subset="official")
    assert "Quayside" not in set(official["name"])
    assert "Marshgate" in set(official["name"])


def test_new_yorks_sums_are_those_of_its_published_counts(nyc_preview, real_data):
    read = {"dtype": {"district": str}, "na_values": "s"}
    schools = pd.read_csv(real_data / "nyc/schools.csv", **read)
    counts = pd.read_csv(real_data / "nyc/attendance.csv", **read).merge(schools, on="school_id")
    counts = counts.query("grade == 'all' and sector == 'district'")
    counts = counts.dropna(subset="chronically_absent").groupby(["district", "year"])
    expected = 100 * counts["chronically_absent"].sum() / counts["students"].sum()

    shown = nyc_preview.shown
    sums = sum_areas(shown.facts, "New York City", shown.outcomes["absence"])
    districts = sums.rates.query("kind == 'district'").set_index(["name", "year"])
    assert districts["rate"].to_dict() == pytest.approx(expected.to_dict())
    assert districts.loc[("1", "2018-19"), "official"] == pytest.approx(100 * 3394 / 11643)
    city = sums.recovery.query("kind == 'city'").iloc[0]
    assert (city["schools"], city["back"], round(city["median_gap"], 1)) == (1450, 240, 7.9)
