"""The publishers' own files give the values of folders that were put together by other means."""

import pandas as pd
import pytest

from analysis.panel import build_panel
from analysis.settings import Method, Years
from schoolpeers.folder.read import read_folder
from schoolpeers.importers.catalogue import find_source
from schoolpeers.importers.run import import_files

KEY = ["school_id", "year"]
ILLINOIS_FILE = "illinois-report-card-2018-general.csv"


def imported(city, reference, real_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp(city)
    report = import_files(find_source(city), real_data / "publishers", folder)
    return report, read_folder(folder).tables, read_folder(real_data / reference).tables


@pytest.fixture(scope="module")
def new_york(real_data, tmp_path_factory):
    return imported("nyc", "nyc", real_data, tmp_path_factory)


@pytest.fixture(scope="module")
def chicago(real_data, tmp_path_factory):
    return imported("illinois", "chicago", real_data, tmp_path_factory)


def files(lines):
    return {line.split(":")[0].split(", sheet")[0] for line in lines}


def assert_agree(ours, theirs, key, columns, at_least, within=0.0):
    both = ours.merge(theirs, on=key)
    assert len(both) >= at_least
    for column in columns:
        pd.testing.assert_series_equal(
            both[f"{column}_x"], both[f"{column}_y"], check_names=False, atol=within, rtol=0
        )


def test_each_import_reads_its_own_files_and_names_the_others(real_data, new_york, chicago):
    theirs = {path.name for path in (real_data / "publishers").iterdir()} - {ILLINOIS_FILE}
    assert (files(new_york[0].read), files(new_york[0].passed_over)) == (theirs, {ILLINOIS_FILE})
    assert (files(chicago[0].read), files(chicago[0].passed_over)) == ({ILLINOIS_FILE}, theirs)


def test_new_yorks_counts_totals_and_benchmark_agree(new_york):
    _, ours, theirs = new_york
    counts = ["students", "chronically_absent"]
    assert_agree(ours.attendance, theirs.attendance, [*KEY, "grade"], counts, 4500)
    assert_agree(ours.totals, theirs.totals, ["area", "year"], counts, 128)
    columns = ["students", "pct_chronically_absent", "pct_comparison"]
    published = ours.benchmark.dropna(subset="pct_chronically_absent")
    assert_agree(published, theirs.benchmark, [*KEY, "grades"], columns, 480, within=0.051)


def test_new_yorks_groups_agree(new_york):
    _, ours, theirs = new_york
    counts = ["students", "chronically_absent"]
    assert_agree(ours.group_totals, theirs.group_totals, ["area", "year", "group"], counts, 1900)
    # Only the high schools' workbook is here, and a few also have a report for lower grades.
    lower = theirs.benchmark["school_id"][theirs.benchmark["grades"] != "high"]
    high = ours.groups[~ours.groups["school_id"].isin(lower) & (ours.groups["school_id"] < "84")]
    columns = ["students", "pct_chronically_absent"]
    assert_agree(high, theirs.groups, [*KEY, "group"], columns, 2500, within=0.051)


def test_new_yorks_demographics_agree_except_in_the_editions_provisional_year(new_york):
    _, ours, theirs = new_york
    final = ours.demographics[ours.demographics["year"] < "2022-23"]
    columns = [name for name in final if name not in KEY and "housing" not in name]
    assert_agree(final, theirs.demographics, KEY, columns, 7300, within=0.011)
    housing = final[(final["year"] == "2020-21") & (final["pct_temp_housing_mark"] == "")]
    assert_agree(housing, theirs.demographics, KEY, ["pct_temp_housing"], 1400, within=0.06)


def test_new_yorks_sectors_admission_and_topics_agree(new_york):
    _, ours, theirs = new_york
    assert_agree(ours.schools, theirs.schools, "school_id", ["sector", "region"], 1880)
    listed = ours.schools[ours.schools["admission"] != ""]
    known = theirs.schools[theirs.schools["admission"] != ""]
    assert_agree(listed, known, "school_id", ["admission", "topics"], 1450)
    # The other folder's bands are from a later Snapshot, and a few schools have changed grades.
    both = listed.merge(known, on="school_id")
    assert (both["grade_band_x"] == both["grade_band_y"]).mean() > 0.99


def test_chicagos_high_schools_agree(chicago):
    _, ours, theirs = chicago
    # This copy of the file has lost its ids, and some schools have been renamed since.
    # Three of their figures together tell the high schools apart.
    high = ours.schools.query("sector == 'district' and grade_band == 'high'")["school_id"]
    described = ours.demographics[ours.demographics["school_id"].isin(high)]
    pairs = described.merge(theirs.demographics, on=["year", "enrollment", "pct_poverty"])
    pairs = pairs[(pairs["pct_temp_housing_x"] - pairs["pct_temp_housing_y"]).abs() < 1]
    ids = pairs.set_index("school_id_x")["school_id_y"]
    assert len(ids) == ids.nunique() == len(high) == 91

    def renumbered(table):
        return table.assign(school_id=table["school_id"].map(ids)).dropna(subset="school_id")

    shares = [name for name in described if name.startswith("pct") and "economic" not in name]
    assert_agree(renumbered(described), theirs.demographics, KEY, shares, 91, within=0.101)
    rates = ["students", "pct_chronically_absent"]
    # Their folder has enrollment written in as students. Ours leaves that to the analysis.
    panel = build_panel(ours, Years(scored=("2024-25",)), Method()).query("students_filled")
    assert_agree(renumbered(panel), theirs.attendance, KEY, rates, 91)
    assert_agree(renumbered(ours.outcomes), theirs.outcomes, [*KEY, "measure"], ["pct"], 340)
