import pandas as pd
import pytest

from analysis.facts import find_facts
from analysis.groups.study import study_groups
from schoolpeers.folder.read import read_folder
from schoolpeers.views.labels import Labels
from tests.groups.towns import area, by_group, school, study

RATE = "pct_chronically_absent"


def test_a_folder_without_groups_has_empty_tables(tmp_path):
    groups = study(tmp_path, school("A", headline=(100, 20)))
    tables = [groups.table(), groups.widest_gaps(), *vars(groups.public()).values()]
    assert [len(table) for table in tables] == [0, 0, 0, 0]


def test_a_group_has_a_rate_from_ten_students(tmp_path):
    unsized = {"students": "s", RATE: 50}
    town = school("A", all=(100, 20), asian=(9, 3), black=(10, 3), white=unsized)
    rates = by_group(study(tmp_path, town).table())
    assert rates == {"all": 20, "asian": None, "black": 30, "white": None}


def test_the_rest_needs_exact_counts_of_one_source_and_thirty_on_each_side(tmp_path):
    town = school(
        "A",
        all=(100, 40),
        poverty=(70, 34),
        temp_housing=(29, 20),
        hispanic=(71, 30),
        female={"students": 50, RATE: 40},
        disabilities=(40, 20, "city"),
        gifted=(40, 8),
        not_gifted=(50, 30),
    )
    rates = by_group(study(tmp_path, town).table())
    assert {g: rate for g, rate in rates.items() if "not_" in g} == {
        "not_poverty": 20,
        "not_gifted": 60,
    }


def test_a_group_stands_beside_the_total_of_its_own_source(tmp_path):
    town = school(
        "A", all=(400, 100, "state"), poverty=(200, 70, "state"), gifted=(50, 10, "state")
    )
    town["groups"] += school("A", (), (1, 1), all=(300, 90, "city"), black=(100, 40, "city"))[
        "groups"
    ]
    groups = study(tmp_path, town)
    public = groups.public().schools
    assert by_group(public, "all_rate", source="city")["black"] == 30
    poverty = public[public["group"] == "poverty"].iloc[0]
    assert poverty[["rate", "all_rate", "rest_rate", "rest_gap"]].tolist() == [35, 25, 15, 20]
    assert groups.table().query("group == 'all'")["rate"].tolist() == [25]


def peers_of(count):
    """All are alike, so each is a peer of every other."""
    return [
        school("small", all=(500, 100), black=(9, 9)),
        school("bound", all=(500, 100), black=(40, "<5")),
        school("large", all=(500, 100), black=(200, 40)),
        *(school(f"P{n}", all=(500, 100), black=(10, 5)) for n in range(count - 1)),
    ]


def test_the_peers_rate_is_weighted_over_ten_or_more_with_an_exact_rate(tmp_path):
    table = study(tmp_path, school("A", all=(500, 100), black=(30, 6)), *peers_of(10)).table()
    black = table[table["group"] == "black"].set_index("school_id")
    assert black.loc["A", ["peer_count", "peer_rate"]].tolist() == pytest.approx([10, 8500 / 290])
    assert black.loc["P1", ["peer_count", "peer_rate"]].isna().all()


def test_nine_peers_give_no_rate(tmp_path):
    table = study(tmp_path, school("A", all=(500, 100), black=(30, 6)), *peers_of(9)).table()
    assert by_group(table, "peer_count", school_id="A")["black"] == 9
    assert by_group(table, "peer_rate", school_id="A")["black"] is None


def test_the_widest_gaps_are_beyond_chance_and_one_for_a_school(tmp_path):
    usual = [school(f"P{n}", all=(900, 270), black=(300, 90), male=(400, 120)) for n in range(12)]
    wide = school("wide", all=(900, 360), black=(300, 180), male=(400, 180))
    low = school("low", all=(900, 270), black=(300, 45))
    few = school("few", all=(900, 270), black=(30, 16))
    gaps = study(tmp_path, wide, low, few, *usual).widest_gaps()
    assert gaps[["school_id", "group", "side"]].to_numpy().tolist() == [
        ["wide", "black", "higher"],
        ["low", "black", "lower"],
    ]
    assert gaps.at[0, "school_gap"] == 10


def east(rows, column="rate", **where):
    return by_group(rows, column, name="East", **where)


def test_a_sum_says_what_it_covers_and_is_dropped_under_four_fifths(tmp_path):
    areas = study(
        tmp_path,
        school("A", all=(300, 90), asian=(36, 9), white=(35, 7), migrant=(40, 10)),
        school("B", all=(300, 60), asian=(9, "s"), white=(9, "s"), migrant=("s", "s")),
    ).areas
    rates, coverage = east(areas), east(areas, "coverage")
    assert (rates["asian"], coverage["asian"]) == (25, 80)
    assert (rates["white"], round(coverage["white"], 1)) == (None, 79.5)
    assert (rates["migrant"], coverage["migrant"]) == (25, None)
    # Only A gives the group, so only A's other students are set against it.
    assert rates["not_asian"] == pytest.approx(100 * 81 / 264)


def test_coverage_counts_groups_and_schools_that_the_source_leaves_out(tmp_path):
    shares = {"pct_black": 20}
    areas = study(
        tmp_path,
        school("A", shares=shares, all=(850, 200), black=(170, 50), gifted=(100, 10)),
        school("B", shares=shares, all=(50, 10)),
        school("C", shares=shares, headline=(100, 30)),
    ).areas
    coverage = east(areas, "coverage")
    assert [coverage[group] for group in ("all", "black", "gifted")] == pytest.approx([90, 85, 90])


def test_the_publishers_figure_comes_first_and_a_sum_stands_in_for_it(tmp_path):
    public = study(
        tmp_path,
        *(school(name, all=(600, 180), poverty=(300, 120), male=(300, 93)) for name in "AB"),
        area("East", poverty=(700, 290), not_poverty=(800, 170)),
    ).public()
    first = public.areas[public.areas["first"]]
    assert (east(first)["poverty"], east(first, "basis")["poverty"]) == (41.4, "publisher")
    assert east(first, "rest_gap")["poverty"] == 20.1
    assert (east(first)["male"], east(first, "basis")["male"]) == (31, "sum")
    assert east(public.areas, "coverage", basis="sum")["poverty"] == 85


@pytest.fixture(scope="module")
def new_york(real_data):
    dataset = read_folder(real_data / "nyc")
    facts = find_facts(dataset.tables, dataset.config.years, dataset.config.method)
    groups = study_groups(facts, dataset.config.name)
    return groups, groups.public()


def test_new_yorks_figure_for_one_school(new_york):
    groups, public = new_york
    which = "school_id == '10X440' and year == '2024-25' and group == 'black'"
    columns = ["rate", "peer_count", "peer_rate"]
    assert groups.table().query(which)[columns].round(1).to_numpy().tolist() == [[28.8, 40, 48.3]]
    assert public.schools.query(which)[columns].to_numpy().tolist() == [[29, 40, 48]]


def test_new_yorks_homeless_students_against_the_others_in_each_district(new_york, real_data):
    given = pd.read_csv(real_data / "nyc" / "group_totals.csv", dtype={"area": str}, na_values="s")
    given = given.query("year == '2022-23'").set_index(["group", "area"])
    rates = 100 * given["chronically_absent"] / given["students"]
    rows = new_york[1].areas.query("kind == 'district' and year == '2022-23' and first")
    rows = rows[rows["group"] == "temp_housing"].set_index("name")
    assert len(rows) == 32
    for column, group in (("rate", "temp_housing"), ("rest_rate", "not_temp_housing")):
        assert rows[column].to_dict() == pytest.approx(rates[group].to_dict(), abs=0.0501)


def test_groups_have_readable_names_that_a_folder_may_change(tmp_path):
    study(tmp_path, school("A", headline=(100, 20)))
    with (tmp_path / "dataset.toml").open("a", encoding="utf-8") as settings:
        settings.write('labels.temp_housing = "students in shelters"\n')
    name = Labels(read_folder(tmp_path).config.labels).group
    assert [name(group) for group in ("temp_housing", "not_black", "first_generation")] == [
        "students in shelters",
        "all but Black students",
        "first generation students",
    ]


def test_a_total_that_its_schools_do_not_add_up_to_is_not_withheld_for_them(new_york):
    """Some charters report no absence at all, and the city's figures do not count charters."""
    city = new_york[1].areas.query("kind == 'city' and basis == 'publisher' and year == '2024-25'")
    assert city.set_index("group")["rate"][["black", "hispanic"]].tolist() == [40.4, 39.8]
