"""The analysis finds what the simulator planted, on the right side, and little else."""

import pytest

from analysis.groups.study import study_groups
from analysis.results import analyse
from schoolpeers.folder.read import read_folder
from schoolpeers.simulate import simulate_city, write_city


@pytest.fixture(scope="module", params=[{}, {"schools": 900, "seed": 5}], ids=["example", "other"])
def simulated(request, tmp_path_factory):
    city, folder = simulate_city(**request.param), tmp_path_factory.mktemp("city")
    write_city(city, folder)
    dataset = read_folder(folder)
    config = dataset.config
    return city, analyse(dataset.tables, config.years, config.method, config.outcomes)


def check(listed, higher, lower, among, others_at_most):
    planted = dict.fromkeys(higher, "higher") | dict.fromkeys(lower, "lower")
    assert higher and lower
    assert listed["side"].reindex(planted).to_dict() == planted
    assert len(listed) - len(planted) <= others_at_most * len(among)


@pytest.mark.parametrize("race", [False, True])
def test_the_planted_outliers_are_confirmed(simulated, race):
    city, results = simulated
    status = results.verdicts[race].status
    schools = results.facts.adjusted["2024-25"]
    # Lasting school effects are normal, so a few schools are outliers without being planted.
    check(status[status["confirmed"]], city.truths.higher, city.truths.lower, schools, 0.02)


@pytest.mark.parametrize("outcome", ["ela", "math", "graduation", "suspensions"])
def test_each_outcomes_planted_outliers_are_confirmed_and_read_that_way(simulated, outcome):
    city, results = simulated
    sides = {side: getattr(city.truths, f"{outcome}_{side}", ()) for side in ("higher", "lower")}
    planted = {school: side for side, schools in sides.items() for school in schools}
    status = results.status(outcome, race=False).query("confirmed")
    readings = results.outcome(outcome, race=False).readings.query("year == '2024-25'")
    assert planted and status["side"].reindex(planted).to_dict() == planted
    assert readings.set_index("school_id")["reading"].reindex(planted).to_dict() == planted
    assert len(status) - len(planted) <= 0.04 * len(readings)


def test_the_planted_recoveries_are_listed(simulated):
    city, results = simulated
    listed, truths = results.verdicts[False].recovery, city.truths
    # The list is a tenth of each band, less those within sampling error.
    check(listed, truths.unrecovered, truths.recovered, results.facts.recovery, 0.05)


@pytest.mark.parametrize("race", [False, True])
def test_the_planted_trends_are_listed(simulated, race):
    city, results = simulated
    listed, truths = results.verdicts[race].trend, city.truths
    check(listed, truths.rising, truths.falling, results.models[race].trend, 0.05)


def test_the_planted_cohort_shifts_are_listed(simulated):
    city, results = simulated
    listed, truths = results.verdicts[False].coherence, city.truths
    # Coin flips alone reach high coherence up to one time in eight.
    check(listed, truths.cohorts_up, truths.cohorts_down, results.facts.latest_coherence, 1 / 8)


def test_the_planted_composition_shifts_are_not_stable_and_most_schools_are(simulated):
    city, results = simulated
    stable, shifted = results.facts.stable, list(city.truths.composition_shift)
    assert shifted and not stable[shifted].any()
    assert stable.drop(shifted).mean() > 0.9


def test_the_loose_match_is_loose_and_the_plain_school_is_on_no_list(simulated):
    city, results = simulated
    loose = results.facts.standing.set_index(["school_id", "year"])["loose"]
    (plain,) = city.cases.plain
    assert loose[city.cases.loose_match[0], "2024-25"] and not loose[plain, "2024-25"]
    assert not any(plain in listed.index for listed in vars(results.verdicts[False]).values())


def test_the_planted_group_gaps_lead_the_rest_once_the_schools_own_gap_is_set_aside(simulated):
    city, results = simulated
    gaps = study_groups(results.facts, city.settings["name"]).widest_gaps()
    # A loose match is no comparison, so it has no gap.
    loose = results.facts.standing.set_index(["school_id", "year"])["loose"]
    planted = [school for school in city.truths.group_gap if not loose[school, "2024-25"]]
    widest = gaps.loc[(gaps["gap"] - gaps["school_gap"]).nlargest(len(planted)).index]
    assert planted and sorted(widest["school_id"]) == planted
    assert set(zip(widest["group"], widest["side"], strict=True)) == {("disabilities", "higher")}


def test_the_city_shows_the_usual_gap_of_homeless_students_and_none_for_girls(simulated):
    city, results = simulated
    areas = study_groups(results.facts, city.settings["name"]).public().areas
    gaps = areas.query("kind == 'city' and year == '2024-25'").set_index(["basis", "group"])
    for basis in ("publisher", "sum"):
        assert gaps.at[(basis, "temp_housing"), "rest_gap"] > 15
        assert abs(gaps.at[(basis, "female"), "rest_gap"]) <= 1
