import pytest

from schoolpeers.folder.contents import describe_contents

HEADER = "school_id,year,group,students,chronically_absent,pct_chronically_absent,source\n"
RATE = "pct_chronically_absent"


def write_groups(folder, *rows):
    folder.write("groups.csv", HEADER + "".join(f"007,2024-25,{row}\n" for row in rows))


def test_a_total_may_be_a_rate_without_counts(folder):
    folder.write("totals.csv", f"area,year,{RATE}\nRiverton,2024-25,33.3\n")
    assert folder.read().tables.totals[RATE].tolist() == [33.3]


def test_a_total_with_counts_alone_gets_their_rate(folder):
    folder.write("totals.csv", "area,year,students,chronically_absent\nNorth,2024-25,800,200\n")
    assert folder.read().tables.totals[RATE].tolist() == [25]


def test_totals_without_any_rate_are_refused(folder):
    folder.write("totals.csv", "area,year,students\nNorth,2024-25,800\n")
    assert "give no rate" in folder.only_error()


def test_groups_are_read_as_people_type_them(folder):
    write_groups(
        folder,
        "All Students,200,50,,State",
        "Temp Housing,40,,45%,state",
        "not-poverty,50,<5,,state",
        "WHITE,4,s,s,state",
    )
    dataset = folder.read()
    groups = dataset.tables.groups.fillna(-1)
    assert groups[["group", RATE, f"{RATE}_mark"]].to_numpy().tolist() == [
        ["all", 25, ""],
        ["not_poverty", 10, "below"],
        ["temp_housing", 45, ""],
        ["white", -1, "suppressed"],
    ]
    assert "groups: 4 rows, 2024-25" in describe_contents(dataset)
    assert not [notice for notice in dataset.notices if "groups.csv" in notice]


def test_each_source_may_have_its_own_total(folder):
    write_groups(folder, "all,200,50,,state", "all,190,45,,")
    assert folder.read().tables.groups["students"].tolist() == [190, 200]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["black,50,5,,state", "Black,48,5,,"], "repeats row 2"),
        (["all,50,5,,", "total,48,5,,"], "repeats row 2"),
        ([",50,5,,"], "names no group"),
        (["black,50,60,,"], "is more than the 50"),
        (["black,50,,0.25,", "white,50,,0.5,"], "scale of 0 to 1"),
        (["black,50,5,,census"], "is not a source"),
    ],
)
def test_a_faulty_group_is_refused(folder, rows, said):
    write_groups(folder, *rows)
    assert said in folder.only_error()


def test_one_group_pasted_as_fractions_is_refused(folder):
    rows = [
        f"{id},2024-25,{group}"
        for id in ("007", "008", "A9")
        for group in ("all,90,,25,", "male,40,,0.3,")
    ]
    folder.write("groups.csv", HEADER + "\n".join(rows))
    assert "of male, 2024-25" in folder.only_error()


def test_too_many_groups_are_refused(folder):
    write_groups(folder, *(f"group {number},50,5,," for number in range(51)))
    assert "the limit is 50" in folder.error()


def test_a_group_that_does_not_fit_its_total_or_has_none_is_mentioned(folder):
    write_groups(folder, "all,200,50,,state", "black,210,20,,state", "white,30,3,,")
    assert "row 3: the group has more students" in folder.notices()
    assert "row 4: no school has a row for all" in folder.notices()


def test_group_totals_are_matched_to_areas_and_need_no_counts(folder):
    folder.write("group_totals.csv", f"area,year,group,{RATE}\nNORTH,2024-25,Disabilities,41.5\n")
    row = folder.read().tables.group_totals.iloc[0]
    assert row[["area", "group", RATE]].tolist() == ["North", "disabilities", 41.5]
