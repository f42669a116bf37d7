"""The example city with part of its latest year taken away, against the same city whole."""

from dataclasses import replace

import pytest

from analysis.areas import sum_areas
from analysis.findings import find_all
from analysis.results import analyse


@pytest.fixture(scope="module")
def whole(example_preview):
    return example_preview.shown.facts


def sums_of(tables, like):
    results = analyse(tables, like.years, like.method)
    return sum_areas(results.facts, "City", results.outcome("absence", False))


def test_with_one_region_in_the_latest_year_the_city_changes_as_that_region_does(whole):
    tables, (before, latest) = whole.tables, whole.years.endpoint
    rates = sums_of(whole.tables, whole).rates.query("kind == 'region' and year == @latest")
    highest = rates.set_index("name")["rate"].idxmax()
    kept = tables.schools.loc[tables.schools["region"] == highest, "school_id"]
    rows = tables.attendance
    part = replace(tables, attendance=rows[(rows["year"] != latest) | rows["school_id"].isin(kept)])
    sums = sums_of(part, whole)

    city_rates = sums.rates.query("kind == 'city'").set_index("year")["rate"]
    changes = sums.changes.set_index(["since", "year", "name"]).sort_index().loc[before, latest]
    assert city_rates[latest] > city_rates[before]
    assert changes.loc["City", "like_for_like"]
    assert changes.loc["City", "change"] == pytest.approx(changes.loc[highest, "change"], abs=0.3)
    assert changes.loc["City", "change"] < 0


def test_a_year_without_demographics_is_scored_but_claims_no_change_in_students(whole):
    rows, latest = whole.tables.demographics, whole.years.latest
    early = replace(whole.tables, demographics=rows[rows["year"] != latest])
    findings = find_all(early, whole.years, whole.method)
    facts = findings.results.facts
    assert (facts.provisional_year, whole.provisional_year) == (latest, None)
    assert len(facts.adjusted[latest]) > 0.95 * len(whole.adjusted[latest])
    assert facts.stable.empty
    assert latest not in findings.clusters.years
