from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from schoolpeers.commands.simulate import command
from schoolpeers.folder.read import read_folder
from schoolpeers.simulate import simulate_city, write_city

EXAMPLE = Path(__file__).resolve().parents[2] / "data" / "example"


@pytest.fixture(scope="module")
def city():
    return simulate_city()


@pytest.fixture(scope="module")
def example():
    return read_folder(EXAMPLE)


def texts(folder):
    return {path.name: path.read_text("utf-8") for path in folder.glob("[!_]*")}


def totals_of(attendance):
    return attendance[attendance["grade"] == "all"].set_index(["school_id", "year"])


def test_the_example_city_is_what_the_simulator_writes(city, tmp_path):
    write_city(city, tmp_path)
    written, committed = texts(tmp_path), texts(EXAMPLE)
    assert sorted(written) == sorted(committed)
    assert [name for name in written if written[name] != committed[name]] == []


def test_the_example_is_fictional_and_has_every_table_and_a_response(example):
    assert example.config.fictional
    assert all(len(table) for table in vars(example.tables).values())
    assert "response" in {note.kind for note in example.config.notes}


def test_every_truth_and_awkward_case_has_schools_of_its_own(city):
    roles = asdict(city.truths) | asdict(city.cases)
    assert all(roles.values())
    ids = [school for schools in roles.values() for school in schools]
    assert len(ids) == len(set(ids))


def test_the_awkward_cases_are_awkward_once_read(city, example):
    cases, tables = city.cases, example.tables
    rates = totals_of(tables.attendance)
    latest = rates.xs("2024-25", level="year")
    schools = tables.schools.set_index("school_id")
    assert latest.at[cases.suppressed[0], "pct_chronically_absent_mark"] == "suppressed"
    assert latest.at[cases.bounded_rate[0], "pct_chronically_absent_mark"] == "below"
    assert latest.at[cases.zero_rate[0], "pct_chronically_absent"] == 0
    assert latest.at[cases.tiny[0], "students"] < 30
    assert rates.loc[cases.closed[0]].index.max() == "2022-23"
    assert rates.loc[cases.new[0]].index.min() == "2023-24"
    assert np.isnan(schools.at[cases.no_coordinates[0], "latitude"])
    assert schools.loc[list(cases.shared_name), "name"].nunique() == 1
    assert schools.at[cases.plain[0], "name"] == "P.S. 15 Alder Street"
    assert schools["building"][schools["building"] != ""].duplicated().any()
    assert not schools.index[schools["sector"] == "transfer"].isin(latest.index).any()
    assert "above" in set(tables.demographics["pct_poverty_mark"])
    assert "below" in set(tables.demographics["pct_temp_housing_mark"])


def test_grade_rows_sum_to_the_totals_unless_one_is_suppressed(example):
    attendance = example.tables.attendance
    counts = ["students", "chronically_absent"]
    by_grade = attendance[attendance["grade"] != "all"].groupby(["school_id", "year"])
    sums = by_grade[counts].sum(skipna=False).dropna()
    assert len(sums) > 900
    pd.testing.assert_frame_equal(sums, totals_of(attendance).loc[sums.index, counts])


def test_the_groups_add_up_to_the_school_and_the_small_ones_are_hidden(example):
    groups, counts = example.tables.groups, ["students", "chronically_absent"]
    genders = groups[groups["group"].isin(["female", "male"])].groupby(["school_id", "year"])
    sums = genders[counts].sum(skipna=False).dropna()
    assert len(sums) > 700
    pd.testing.assert_frame_equal(
        sums, totals_of(example.tables.attendance).loc[sums.index, counts]
    )
    is_hidden = groups["pct_chronically_absent_mark"] == "suppressed"
    assert is_hidden.any() and is_hidden.equals(groups["students"] < 10)
    assert groups["group"].nunique() == 11


def test_a_new_test_lifts_math_and_the_settings_say_so(example):
    level = example.tables.outcomes.groupby(["measure", "year"])["pct"].mean()
    rise = level.xs("2023-24", level="year") - level.xs("2022-23", level="year")
    assert rise["math"] > 10 and abs(rise["ela"]) < 3
    math = example.config.outcomes["math"]
    assert math.is_comparable("2023-24") and not math.is_comparable("2022-23")


@pytest.mark.parametrize(
    ("options", "measures", "has_groups"),
    [
        (["--outcomes", "ela,math,graduation"], {"ela", "math", "graduation"}, True),
        (["--outcomes", "absence", "--no-groups"], set(), False),
    ],
)
def test_outcomes_and_groups_can_be_left_out(example, tmp_path, options, measures, has_groups):
    assert CliRunner().invoke(command, [str(tmp_path), *options]).exit_code == 0
    dataset = read_folder(tmp_path)
    assert set(dataset.tables.outcomes["measure"]) == measures
    assert dataset.tables.groups.empty != has_groups
    assert dataset.notices == example.notices
    pd.testing.assert_frame_equal(dataset.tables.attendance, example.tables.attendance)


def test_an_unknown_outcome_is_refused(tmp_path):
    result = CliRunner().invoke(command, [str(tmp_path / "city"), "--outcomes", "maths"])
    assert result.exit_code == 2 and "there is no maths" in result.output


def test_absence_surges_in_the_pandemic_and_partly_recovers(example):
    rate = totals_of(example.tables.attendance)["pct_chronically_absent"].groupby("year").mean()
    assert rate["2018-19"] + 4 < rate["2024-25"] < rate["2021-22"] - 4


def test_one_band_of_the_benchmark_is_broken_in_one_unscored_year(example):
    rows = example.tables.benchmark.merge(example.tables.schools[["school_id", "grade_band"]])
    gap = rows["pct_chronically_absent"] - rows["pct_comparison"]
    by_band = gap.groupby([rows["grade_band"], rows["year"]]).mean().dropna()
    assert list(by_band.index[by_band.abs() > 5]) == [("middle", "2023-24")]


def test_each_school_lies_within_its_district(example):
    schools = example.tables.schools.dropna(subset="latitude")
    for feature in example.boundaries["features"]:
        ring = np.array(feature["geometry"]["coordinates"][0]) @ [1, 1j]
        spots = (schools["longitude"] + 1j * schools["latitude"]).to_numpy()[:, None]
        turns = np.angle((ring[1:] - spots) / (ring[:-1] - spots)).sum(axis=1) / (2 * np.pi)
        assert list(turns > 0.5) == list(schools["district"] == feature["properties"]["name"])


@pytest.mark.parametrize(("schools", "seed"), [(25, 0), (26, 7), (61, 2), (1000, 3)])
def test_a_city_of_any_size_is_a_valid_folder(schools, seed, tmp_path):
    arguments = [str(tmp_path / "city"), "--schools", str(schools), "--seed", str(seed)]
    assert CliRunner().invoke(command, arguments).exit_code == 0
    assert len(read_folder(tmp_path / "city").tables.schools) == schools


def test_another_seed_gives_another_city(city):
    assert simulate_city(seed=2).truths != city.truths


def test_a_folder_with_files_is_left_alone(tmp_path):
    (tmp_path / "schools.csv").write_text("mine", encoding="utf-8")
    result = CliRunner().invoke(command, [str(tmp_path)])
    assert result.exit_code == 1
    assert "already has files" in result.output
    assert texts(tmp_path) == {"schools.csv": "mine"}
