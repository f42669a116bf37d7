"""The Quality Reports, tests and graduation. Each has its own way of naming a year."""

import pytest

from schoolpeers.importers.nyc import scan
from tests.importers.layouts import (
    CHARTER,
    FIRST,
    SCHOOLS,
    SECOND,
    quality_row,
    quality_workbook,
    renamed,
)

RATE = "pct_chronically_absent"


def test_the_quality_table_is_turned_round_and_its_year_is_the_autumn(nyc):
    other = quality_row(FIRST, 2023, 0.93, metric="attendance_k8_all")
    nyc.put("quality.csv", [quality_row(FIRST, 2023, 0.8, 0.705, 190), other])
    nyc.imports()
    row = list(nyc.row("benchmark").values())
    assert row == [FIRST, "2023-24", "elementary-middle", "190", "20", "29.5"]


def test_an_export_that_formats_its_numbers_gives_the_same_row(nyc):
    nyc.put("quality.csv", [quality_row(FIRST, 2023, 0.8, 0.7, "1,190") | {"School Year": "2,023"}])
    nyc.imports()
    assert list(nyc.row("benchmark").values())[1:4] == ["2023-24", "elementary-middle", "1190"]


def test_only_the_year_that_was_checked_is_marked_as_validated(nyc):
    nyc.put("quality.csv", [quality_row(FIRST, year, 0.8, 0.705, 190) for year in (2022, 2023)])
    nyc.imports()
    dataset = nyc.dataset()
    assert set(dataset.tables.benchmark["year"]) == {"2022-23", "2023-24"}
    assert dataset.config.years.benchmark == ("2022-23",)


def test_a_years_workbook_is_turned_round_with_its_bounds(nyc):
    cells = {0.75: "25", "> 95%": "<5", "N<15": "s", 1: "0"}
    schools = [(dbn, "K-8", 190, cell, 0.6) for dbn, cell in zip(SCHOOLS, cells, strict=False)]
    nyc.put("202324-ems-sqr-results.xlsx", quality_workbook(*schools))
    nyc.imports()
    rows = nyc.rows("benchmark", year="2023-24", grades="elementary-middle", pct_comparison="40")
    assert [row[RATE] for row in rows] == list(cells.values())


@pytest.mark.parametrize("name", ["sqr.xlsx", "2024-sqr.xlsx"])
def test_a_workbook_whose_name_leaves_its_year_in_doubt_is_refused(nyc, name):
    nyc.put(name, quality_workbook((FIRST, "Middle", 190, 0.8, 0.6)))
    assert "does not give one school year" in nyc.fails()


def test_quality_reports_that_someone_has_already_turned_round_are_refused(nyc):
    nyc.put("quality.csv", [quality_row(dbn, 2023, 0.21) for dbn in SCHOOLS])
    assert "2023-24 run the other way" in nyc.fails()


def test_an_odd_comparison_value_is_left_for_the_analysis_to_catch(nyc):
    nyc.put("quality.csv", [quality_row(dbn, 2023, 0.8, 0.62) for dbn in SCHOOLS])
    nyc.imports()
    assert {row["pct_comparison"] for row in nyc.rows("benchmark")} == {"38"}


def test_only_charters_take_their_rate_from_the_quality_reports(nyc):
    rows = [
        quality_row(FIRST, 2023, 0.5),
        quality_row(CHARTER, 2022, 1),
        quality_row(CHARTER, 2023, 0.9, students=300),
        quality_row(CHARTER, 2023, 0.5, students=100, metric="chronic_absent_hs_all"),
        quality_row(CHARTER, 2025, 0.7),
    ]
    nyc.put("quality.csv", rows)
    output = nyc.imports()
    rates = [(r["year"], r["students"], r[RATE]) for r in nyc.rows("attendance", source="quality")]
    assert rates == [("2022-23", "100", "0"), ("2023-24", "400", "20")]
    assert nyc.row("schools", school_id=CHARTER)["sector"] == "charter"
    assert f"nobody was chronically absent, in one year or more: {CHARTER}" in output
    assert "charter rates for 2025-26" in output


def test_quality_rows_that_contradict_each_other_are_both_dropped(nyc):
    rows = [
        quality_row(dbn, 2023, share) for dbn, share in ((FIRST, 0.8), (FIRST, 0.7), (SECOND, 0.8))
    ]
    nyc.put("quality.csv", rows)
    assert f"contradict each other, for {FIRST}" in nyc.imports()
    assert nyc.row("benchmark")["school_id"] == SECOND


def test_a_huge_table_is_sieved_without_losing_its_row_numbers(nyc, monkeypatch):
    monkeypatch.setattr(scan, "SIEVE_OVER_BYTES", 0)
    others = [quality_row(FIRST, 2023, 0.9, metric=f"other_{n}") for n in range(60)]
    nyc.put("quality.csv", [*others, quality_row(FIRST, 2023, "many")])
    assert 'quality.csv, row 62, column "Metric Value"' in nyc.fails()
    nyc.put("quality.csv", [*others, quality_row(FIRST, 2023, 0.8)])
    nyc.imports()
    assert nyc.row("benchmark")[RATE] == "20"


def results(share, grade="All Grades", category="All Students", year=2024):
    row = {"DBN": FIRST, "Grade": grade, "Year": year, "Category": category, "Number Tested": 80}
    return row | {"# Level 3+4": 33, "% Level 3+4": share}


def test_a_tests_year_is_the_spring_and_its_subject_is_the_sheets(nyc):
    ela = [results(41.25), results(9, grade=3), results(9, category="SWD"), results(5, year=2013)]
    nyc.put("one.xlsx", {"ELA - All": ela})
    nyc.put("two.xlsx", {"Math - All": [results("s")]})
    nyc.imports()
    read = [(row["year"], row["measure"], row["pct"]) for row in nyc.rows("outcomes")]
    assert read == [("2023-24", "ela", "41.25"), ("2023-24", "math", "s")]


def test_results_of_no_named_subject_are_refused(nyc):
    nyc.put("results.csv", [results(41)])
    assert 'Put "ela" or "math" in its name' in nyc.fails()


def test_a_cohort_graduates_four_years_after_it_entered(nyc):
    row = {"DBN": FIRST, "Category": "All Students", "Cohort Year": 2021, "# Total Cohort": 90}
    cohorts = {"4 year June": 70, "4 year August": 75.5, "5 year August": 80}
    nyc.put("g.xlsx", {"All": [row | {"Cohort": c, "% Grads": pct} for c, pct in cohorts.items()]})
    nyc.imports()
    assert list(nyc.row("outcomes").values()) == [FIRST, "2024-25", "graduation", "75.5", "90"]


def older_workbook(dbn, kind, enrollment, absent):
    """As up to 2018-19: the rate is the right way round on the first sheet, and has no count."""
    school = {"DBN": dbn, "School Type": kind}
    attending = {"Metric Value - Percentage of Students with 90%+ Attendance": 1 - absent}
    summary = {"Enrollment": enrollment, "Percent of Students Chronically Absent": absent}
    return {"Summary": [school | summary], "Targets": [school | attending]}


@pytest.mark.parametrize("name", ["202223_{}_sqr.xlsx", "2022_2023_{}_sqr_2024_04_08.xlsx"])
def test_older_workbooks_give_rates_without_counts_pooled_by_enrollment(nyc, name):
    nyc.put(name.format("ems"), older_workbook(CHARTER, "K-8", 300, 0.1))
    nyc.put(name.format("hs"), older_workbook(CHARTER, "High School", 100, 0.5))
    nyc.imports()
    row = nyc.row("attendance", school_id=CHARTER)
    assert (row["year"], row["students"], row[RATE]) == ("2022-23", "", "20")


def test_a_row_with_its_count_and_comparison_wins_over_a_summarys(nyc):
    nyc.put("202223_ems_sqr.xlsx", older_workbook(FIRST, "K-8", 300, 0.1))
    nyc.put("1.csv", [quality_row(FIRST, 2022, 0.8, 0.7, 190)])
    nyc.imports()
    assert list(nyc.row("benchmark").values())[3:] == ["190", "20", "30"]


@pytest.mark.parametrize("area", [{"District": 1}, {"Borough": "BRONX"}, {}])
def test_results_for_areas_are_passed_over_by_name(nyc, area):
    row = area | {name: cell for name, cell in results(41).items() if name != "DBN"}
    nyc.put("area-ela.xlsx", {"All": [row], "SWD": [row]})
    assert "area-ela.xlsx: test results, but not by school" in nyc.imports()


def test_results_by_school_whose_id_was_renamed_stop_the_import(nyc):
    nyc.put("ela.csv", renamed([results(41)], {"DBN": "School Code"}))
    assert "has no column dbn" in nyc.fails()
