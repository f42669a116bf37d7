"""One state, published in six ways, gives the same figures from each."""

import re
import tomllib

import pytest

from tests.recipes import state


@pytest.mark.parametrize("layout", state.LAYOUTS)
def test_a_layout_gives_the_true_figures_and_next_years_file_needs_no_edit(kitchen, layout):
    recipe = layout(kitchen.files, state.SPRINGS[:2])
    kitchen.cooks(recipe)
    layout(kitchen.files)
    kitchen.cooks(recipe)
    kitchen.assert_has_the_truth()


def test_groups_have_their_own_counts_and_a_group_of_nobody_has_no_row(kitchen):
    kitchen.cooks(state.split_across_sheets(kitchen.files, [2025]))
    none, few, _, many = state.schools(2025)[:4]
    assert kitchen.rows("groups", school_id=none.code, group="asian") == []
    hidden = kitchen.row("groups", school_id=few.code, group="asian")
    assert (hidden["students"], hidden["chronically_absent"]) == ("<10", "s")
    row = kitchen.row("groups", school_id=many.code, group="asian")
    assert (row["students"], int(row["chronically_absent"])) == ("30", many.absent["asian"])
    assert kitchen.row("totals", area="Union02")["chronically_absent"] == "1000"


def test_districts_of_one_name_are_told_apart_and_keep_their_own_totals(kitchen):
    kitchen.cooks(state.by_level_and_code(kitchen.files, [2025]))
    districts = {"Union (Alder)", "Union (Birch)", "Fairview"}
    assert {row["district"] for row in kitchen.rows("schools")} == districts
    totals = {row["area"]: row["students"] for row in kitchen.rows("totals")}
    assert totals == dict.fromkeys(districts, "5000")


def test_grades_are_turned_round_like_the_whole_school(kitchen):
    kitchen.cooks(state.regular_attenders(kitchen.files, [2025]))
    school = state.schools(2025)[0]
    row = kitchen.row("attendance", school_id=school.code, grade="K")
    assert (int(row["students"]), row["chronically_absent"]) == (school.in_grade(0), "9")


def test_a_group_with_a_rate_and_no_count_takes_its_size_from_enrollment(kitchen):
    kitchen.cooks(state.open_data_portal(kitchen.files, [2025]))
    school = state.schools(2025)[0]
    row = kitchen.row("groups", school_id=school.code, group="poverty")
    assert int(row["students"]) == school.sizes["poverty"]
    assert float(row["pct_chronically_absent"]) == round(school.rate("poverty"), 2)


ANSWERS = {
    state.open_data_portal: {"lone_year": '"spring"'},
    state.regular_attenders: {"complement": "true"},
    state.years_across: {"lone_year": '"autumn"'},
}


@pytest.mark.parametrize("layout", state.DRAFTABLE)
def test_a_draft_stops_at_its_questions_and_once_answered_gives_the_true_figures(kitchen, layout):
    layout(kitchen.files)
    draft = kitchen.draft()
    answers = {"name": '"Riverton"'} | ANSWERS.get(layout, {})
    asked = {
        number: line.partition(" = ")[0]
        for number, line in enumerate(draft.splitlines(), start=1)
        if '"? ' in line
    }
    assert set(asked.values()) == set(answers)
    stopped = kitchen.refuses(draft, top="")
    assert re.findall(r"state.toml, line (\d+)", stopped) == list(map(str, asked))
    kitchen.cooks(re.sub(r'(\w+) = "\? .*', lambda m: f"{m[1]} = {answers[m[1]]}", draft), top="")
    kitchen.assert_has_the_truth()
    virtual = {row["name"][:6] for row in kitchen.rows("schools", sector="virtual")}
    assert virtual == {"Online"}


def test_a_draft_notices_poverty_that_is_counted_another_way_and_keeps_school_999(kitchen):
    for year, all_poor in (("2023-24", 20), ("2024-25", 4)):
        rows = [
            {
                "District": "Union",
                "School ID": 980 + n,
                "School Name": f"Oak {n}",
                "Enrollment": 200,
            }
            | {"Low Income": 200 if n < all_poor else 50, "Chronic Absence Rate": 10.5 + n}
            for n in range(20)
        ]
        kitchen.put(f"{year}.csv", rows)
    draft = tomllib.loads(kitchen.draft())
    assert (draft["unusable"], draft["top_code"]) == ({"poverty": "2023-24"}, {"poverty": 99})
    assert "district_rows" not in draft["tables"][0]


def test_truancy_is_not_drafted_as_absence(kitchen):
    rows = [{"School ID": n, "School Name": "Oak", "Chronic Truancy Rate": 9.5} for n in (1, 2)]
    kitchen.put("2024-25.csv", rows)
    assert "must be written by hand" in kitchen.run("recipe", kitchen.files, succeeds=False)
