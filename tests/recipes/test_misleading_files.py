"""Files whose marks, copies or ends would give a wrong figure if taken at their word."""

import tomllib

import pytest

from schoolpeers.importers.grade_spans import span
from tests.recipes.test_reading import FILE, RATE, recipe, row

STARRED = {"Poor_N": "*", "Poor_Rate": "*"}


def schools(first=None, last=None):
    """Thirty schools of 400 with 20 to 310 poor students, and changes to the first and last."""
    rows = [row(n, Poor_N=20 + 10 * n) for n in range(30)]
    return [row(0, **(first or {})), *rows[1:-1], row(29, **last) if last else rows[-1]]


@pytest.mark.parametrize(
    ("year_before", "last", "said", "share"),
    [
        (None, None, "", "s"),
        (None, {"Poor_N": 399}, "", "<2.5"),  # so nearly all would have been published
        (None, {"EL_N": 399}, "", "<2.5"),
        (None, {"EL_N": 399, "Poor_N": 390}, "", "s"),  # poverty may have a rule of its own
        (None, None, 'small = "*"', "<2.5"),
        (12, None, "", "<2.5"),
        (390, {"Poor_N": 399}, "", "s"),
    ],
)
def test_hidden_poverty_is_small_only_where_it_cannot_be_nearly_everyone(
    kitchen, year_before, last, said, share
):
    if year_before:
        kitchen.put("2023-24.csv", schools({"Poor_N": year_before, "All_Rate": 9}))
    kitchen.put(FILE, schools(STARRED, last))
    output = kitchen.cooks(recipe(f"hidden_under = 10\n{said}"))
    assert kitchen.row("demographics", school_id="0", year="2024-25")["pct_poverty"] == share
    size = kitchen.row("groups", school_id="0", year="2024-25", group="poverty")["students"]
    assert size == ("s" if share == "s" else "<10")
    assert ("left unknown: 0 2024-25 poverty" in output) == (share == "s")


def test_a_hidden_share_is_not_small_where_no_school_is_near_that(kitchen):
    hidden = row(99, EL_N="*", EL_Rate="*")
    kitchen.put(FILE, [hidden, *(row(n, EL_N=150 + n) for n in range(30))])
    kitchen.cooks(recipe("hidden_under = 10"))
    assert kitchen.row("demographics", school_id="99")["pct_english_learners"] == "s"


@pytest.mark.parametrize(("most", "asks"), [(390, True), (399, False)])
def test_a_draft_asks_about_a_mark_that_may_hide_nearly_everyone(kitchen, most, asks):
    rows = [
        {"Organization Code": 1, "School Code": n, "School Name": f"Oak {n}", "Enrollment": 400}
        | {"Low Income": poor, "Chronic Absence Rate": 10.5 + n}
        for n, poor in enumerate(["*", 14, 200, most])
    ]
    kitchen.put(FILE, rows)
    (table,) = tomllib.loads(kitchen.draft())["tables"]
    assert table["school_id"] == "School Code"
    assert "all but a few" in table["hidden_under"] if asks else table["hidden_under"] == 14


@pytest.mark.parametrize(
    ("rate", "said", "read"),
    [
        ("<10", "", (pytest.approx(41.67, abs=0.01), "below")),
        ("<5", "", (5, "below")),
        ("<10", "complement = true", (-1, "suppressed")),
    ],
)
def test_a_rate_that_repeats_its_counts_mark_is_no_bound_on_the_percent(kitchen, rate, said, read):
    small = row(1, All_N=24, Poor_N=12, EL_N="<10", EL_Rate="<10", All_Rate=rate, Absent="<10")
    kitchen.put(FILE, [small, row(2, Absent=82)])
    kitchen.cooks(recipe(f'chronically_absent = "Absent"\n{said}'))
    first = kitchen.dataset().tables.attendance.fillna(-1).iloc[0]
    assert (first[RATE], first[f"{RATE}_mark"]) == read
    assert kitchen.row("groups", school_id="1", group="english_learners")[RATE] == "s"


@pytest.mark.parametrize(
    ("lowest", "mark", "written"),
    [(5, "<10", "s"), (5, "<10%", "<10"), (1, "<10", "<10"), (12, "<10", "<10")],
)
def test_a_mark_among_rates_alone_is_of_students_if_no_rate_is_of_fewer(
    kitchen, lowest, mark, written
):
    marked = [row(98, All_N=24, Poor_N=12, EL_N=10, All_Rate=mark), row(99, All_Rate=mark)]
    kitchen.put(FILE, [*marked, *(row(n, All_Rate=lowest + n) for n in range(30))])
    kitchen.cooks(recipe().replace('"{group} Rate"', '"All Rate"'))
    assert kitchen.row("attendance", school_id="98")[RATE] == written
    assert kitchen.row("attendance", school_id="99")[RATE] == "<10"


def test_two_downloads_that_differ_stop_the_import_and_copies_do_not(kitchen):
    copy = "absence 2024-25 (1).csv"
    kitchen.put(FILE, schools())
    kitchen.put(copy, schools())
    kitchen.cooks(recipe())
    kitchen.put(copy, schools({"All_Rate": 35}))
    error = kitchen.refuses(recipe()).splitlines()[-1]
    assert f"{copy}, row 2" in error and f"{FILE}, row 2" in error


@pytest.mark.parametrize(
    ("old", "new", "more_years"),
    [
        ("z.csv", "a corrected.csv", []),
        ("z_20251204.csv", "a_2026-01-15.csv", []),
        ("z.csv", "a.csv", ["2025-26"]),
    ],
)
def test_a_file_that_is_plainly_the_later_wins(kitchen, old, new, more_years):
    kitchen.put(old, [school | {"Year": "2024-25"} for school in schools()])
    revised = schools({"All_Rate": 35})
    kitchen.put(new, [s | {"Year": year} for year in ["2024-25", *more_years] for s in revised])
    kitchen.cooks(recipe('year = "Year"'))
    assert kitchen.row("attendance", school_id="0", year="2024-25")[RATE] == "35"


def test_a_year_that_lacks_the_last_schools_stops_until_it_is_let_in(kitchen):
    kitchen.put("2023-24.csv", schools())
    kitchen.put(FILE, schools()[:24])
    assert f"{FILE} has 24 schools for 2024-25, against 30" in kitchen.refuses(recipe())
    kitchen.imports("--drop-years", city=kitchen.recipe(recipe()))
    assert "lacks all of the last 6" in kitchen.cooks(recipe()).partition("Worth checking")[2]


def test_a_year_that_lacks_schools_here_and_there_is_named(kitchen):
    kitchen.put("2023-24.csv", schools())
    kitchen.put(FILE, [school for school in schools() if school["Code"] % 5])
    checks = kitchen.cooks(recipe()).partition("Worth checking")[2]
    assert "24 schools for 2024-25, against 30 for 2023-24. It has no row for 0, 10," in checks


def test_a_code_for_all_students_is_found_by_its_size_or_asked_for(kitchen):
    rows = [
        {"School Code": n, "School Name": f"Oak {n}", "Reporting Category": code}
        | {"Students": size + n, "Chronic Absence Rate": 10.5 + n}
        for n in (1, 2, 3)
        for code, size in (("RB", 90), ("TA", 300), ("SS", 120))
    ]
    kitchen.put(FILE, rows)
    assert tomllib.loads(kitchen.draft())["groups"]["all"] == "TA"
    table = 'school_id = "School Code"\ngroup = "Reporting Category"\nstudents = "Students"'
    error = kitchen.refuses(f'[[tables]]\n{table}\n{RATE} = "Chronic Absence Rate"')
    assert "for all of a school's students" in error


def test_an_apostrophe_that_keeps_an_ids_zeros_is_no_part_of_it(kitchen):
    kitchen.put(FILE, [row("'001901101"), row("'001901102")])
    kitchen.cooks(recipe())
    assert [school["school_id"] for school in kitchen.rows("schools")] == ["001901101", "001901102"]


@pytest.mark.parametrize("in_its_place", ["NULL", "*"])
def test_a_bound_in_a_column_of_its_own_is_drafted_and_read(kitchen, in_its_place):
    cells = [("No Suppression", 0.25), ("<3%", in_its_place), ("Suppressed: N<10", "NULL")]
    rows = [
        {"School Code": n, "School Name": f"Oak {n}", "Enrollment": 200, "Low Income": 50}
        | {"Suppression": remark, "Chronic Absence Rate": rate}
        for n, (remark, rate) in enumerate(cells, start=1)
    ]
    kitchen.put(FILE, rows)
    kitchen.cooks(kitchen.draft().replace('"? Which state', '"Which state'), top="")
    assert [school[RATE] for school in kitchen.rows("attendance")] == ["25", "<3", "s"]


def test_a_schools_row_without_a_rate_is_named(kitchen):
    kitchen.put(FILE, [row(1), row(2, All_Rate="NULL")])
    assert "1 row for a whole school: 2 in 2024-25" in kitchen.cooks(recipe())


def test_a_span_that_ends_with_adults_reaches_grade_12():
    spans = [span(text) for text in ("9 Adult", "K-Adult", "K,1,2,Adult", "Adult Adult")]
    assert spans == ["9 to 12", "K to 12", "K to 2", ""]
