"""What a recipe makes of marks, years and rows, and what it says when it cannot."""

import pytest

from schoolpeers.folder.read import read_folder
from schoolpeers.importers.grade_spans import span
from schoolpeers.importers.years import year_in

RATE = "pct_chronically_absent"
TABLE = """[[tables]]
school_id = "Code"
name = "School"
students = "{group} N"
pct_chronically_absent = "{group} Rate"
"""
GROUPS = '[groups]\npoverty = "Poor"\nenglish_learners = "EL"\n'
FILE = "absence 2024-25.csv"


def row(code, **changes):
    cells = {"Code": code, "School": f"School {code}", "All N": 400, "All Rate": 20.5}
    cells |= {"Poor N": 200, "Poor Rate": 30, "EL N": 40, "EL Rate": 25}
    return cells | {name.replace("_", " "): value for name, value in changes.items()}


def recipe(more="", after=""):
    return f"{TABLE}{more}\n{GROUPS}{after}"


@pytest.mark.parametrize(
    ("size", "rate", "said", "share"),
    [
        ("*", "*", "", "s"),
        ("*", "*", "hidden_under = 10", "<2.5"),
        ("*", "<5", "hidden_under = 10", "s"),  # hidden for its rate, not for its size
        ("XX", "50", 'hidden_under = 20\nsmall = "XX"', "<5"),
        ("N<16", "*", "", "<4"),
        ("-9999", "-9999", "hidden = -9999", "s"),
        ("Hidden: see note 2", "", 'hidden = "Hidden*"', "s"),
        ("", "", "hidden_under = 10", ""),
        ("", "", 'nobody = ""', "0"),
        ("", "", 'hidden_under = 10\nhidden = ""', "<2.5"),
    ],
)
def test_a_hidden_size_is_a_bound_or_suppressed_and_only_nobody_is_zero(
    kitchen, size, rate, said, share
):
    kitchen.put(FILE, [row(1, EL_N=size, EL_Rate=rate), row(2)])
    kitchen.cooks(recipe(said))
    assert kitchen.row("demographics", school_id="1")["pct_english_learners"] == share


def test_a_mark_for_nobody_never_makes_a_rate_zero_nor_an_empty_column(kitchen):
    kitchen.put(FILE, [row(1, All_Rate="-", EL_N=""), row(2, EL_N="")])
    kitchen.cooks(recipe('nobody = ["-", ""]'))
    assert [row["school_id"] for row in kitchen.rows("attendance")] == ["2"]
    assert kitchen.row("demographics", school_id="2")["pct_english_learners"] == ""


@pytest.mark.parametrize(
    ("given", "written"), [(">95", "<5"), ("<10", ">90"), ("*", "s"), (70, "30")]
)
def test_the_complement_of_a_bound_is_the_opposite_bound(kitchen, given, written):
    kitchen.put(FILE, [row(1, All_Rate=given), row(2, All_Rate=80)])
    kitchen.cooks(recipe("complement = true"))
    assert kitchen.row("attendance", school_id="1")[RATE] == written


def test_among_fractions_one_is_a_hundred_percent_and_a_bound_keeps_its_own_scale(kitchen):
    rates = [0.07, 1, "<5", "<0.05", "12%"]
    kitchen.put(FILE, [row(n, All_Rate=r, Poor_Rate=0.3, EL_Rate=0.2) for n, r in enumerate(rates)])
    assert "read as 0 to 1" in kitchen.cooks(recipe())
    assert [row[RATE] for row in kitchen.rows("attendance")] == ["7", "100", "<5", "<5", "12"]


@pytest.mark.parametrize(("reduced", "share"), [(40, "60"), ("<10", ">50"), ("*", "s"), ("", "s")])
def test_a_sum_with_a_hidden_part_is_never_written_as_exact(kitchen, reduced, share):
    kitchen.put(FILE, [row(1, Reduced_N=reduced), row(2, Reduced_N=20)])
    kitchen.cooks(recipe().replace('"Poor"', '"Poor + Reduced"'))
    assert kitchen.row("demographics", school_id="1")["pct_poverty"] == share


def test_a_group_hidden_along_with_the_rest_is_not_taken_to_be_small(kitchen):
    kitchen.put(FILE, [row(1, Poor_N="*", Poor_Rate="*", Rich_N="*"), row(2, Rich_N=200)])
    kitchen.cooks(recipe("hidden_under = 10", 'not_poverty = "Rich"'))
    assert kitchen.row("demographics", school_id="1")["pct_poverty"] == "s"


def test_an_unusable_year_has_no_share_or_group_and_a_capped_share_is_a_bound(kitchen):
    kitchen.put("2023-24.csv", [row(1), row(2)])
    kitchen.put(FILE, [row(1, Poor_N=400), row(2)])
    kitchen.cooks(recipe(after='[unusable]\npct_poverty = "2023-24"\n[top_code]\npoverty = 99'))
    assert [row["pct_poverty"] for row in kitchen.rows("demographics")] == ["", ">99", "", "50"]
    assert {row["year"] for row in kitchen.rows("groups", group="poverty")} == {"2024-25"}


def test_an_outcome_comes_from_counts_and_a_newsrooms_own_is_described(kitchen):
    kitchen.put(FILE, [row(1, Suspended=30), row(2, Suspended="<10")])
    own = """[dataset.outcomes.suspension]
        name = "Suspensions"
        noun = "suspension rate"
        phrase = "were suspended"
    """
    kitchen.cooks(recipe('outcomes.suspension = { count = "Suspended", students = "All N" }', own))
    assert [(r["pct"], r["students"]) for r in kitchen.rows("outcomes")] == [
        ("7.5", "400"),
        ("<2.5", "400"),
    ]


def test_last_years_total_in_this_years_file_does_not_replace_its_own(kitchen):
    for start, total in ((2023, 400), (2024, 500)):
        year, before = f"{start}-{start + 1}", f"{start - 1}-{start}"
        counts = {f"{before} Total": 999, f"{year} Total": total}
        counts |= {f"{year} Poor": 100, f"{year} EL": 20}
        kitchen.put(f"enrolled {start}.csv", [{"Id": n} | counts for n in (1, 2)])
        kitchen.put(f"{year}.csv", [row(1), row(2)])
    kitchen.cooks(recipe('[[tables]]\nschool_id = "Id"\nenrollment = "{year} {group}"'))
    read = [
        (r["enrollment"], r["pct_poverty"]) for r in kitchen.rows("demographics", school_id="1")
    ]
    assert read == [("400", "25"), ("500", "20")]


def test_a_group_can_be_in_the_name_of_its_file(kitchen):
    for group, size, rate in (("All", 400, 20), ("Poor", 100, 35)):
        kitchen.put(f"{group} 25.csv", [{"Code": n, "N": size, "Rate": rate} for n in (1, 2)])
    table = 'files = "{group} {year}"\nschool_id = "Code"\nstudents = "N"\nlone_year = "spring"'
    kitchen.cooks(f'[[tables]]\n{table}\npct_chronically_absent = "Rate"\n{GROUPS}')
    assert kitchen.row("groups", school_id="1", group="poverty", year="2024-25")[RATE] == "35"


def test_parts_of_a_school_are_added_but_a_repeated_row_or_file_is_not(kitchen):
    parts = [row(1, Absent=80), row(1, All_N=100, All_Rate=40, Absent=40), row(2, Absent=82)]
    kitchen.put(FILE, [*parts, parts[0]])
    kitchen.put("copy 2024-25.csv", parts)
    assert "1 repeated row" in kitchen.cooks(
        recipe('add_rows = true\nchronically_absent = "Absent"')
    )
    added = kitchen.row("attendance", school_id="1")
    assert (added["students"], added["chronically_absent"], added[RATE]) == ("500", "120", "")


def test_a_corrected_file_wins_but_one_of_other_figures_stops(kitchen):
    kitchen.put(FILE, [row(n) for n in range(20)])
    kitchen.put("revised 2024-25.csv", [row(0, All_Rate=21), *(row(n) for n in range(1, 20))])
    assert "editions differ on 1 row" in kitchen.cooks(recipe())
    assert kitchen.row("attendance", school_id="0")[RATE] == "21"
    changed = {"All_Rate": 5, "Poor_Rate": 6, "EL_Rate": 7}
    kitchen.put("revised 2024-25.csv", [row(n, **changed) for n in range(20)])
    assert "give different figures" in kitchen.refuses(recipe())


def test_a_file_or_sheet_that_fits_no_table_is_named(kitchen):
    kitchen.put("2024-25.xlsx", {"Data": [row(1), row(2)], "Key": [["*", "hidden"]]})
    kitchen.put("budget.csv", [{"Fund": "A", "Dollars": 5}])
    (kitchen.files / "old.xls").write_bytes(b"")
    passed = kitchen.cooks(recipe()).partition("Passed over:")[2]
    assert all(name in passed for name in ('"Key"', "budget.csv", "old.xls"))


def renamed(cells, old, new):
    return {name.replace(old, new): value for name, value in cells.items()}


@pytest.mark.parametrize(
    ("name", "rows", "more", "said"),
    [
        (
            "2025-26.csv",
            [renamed(row(1), "Code", "Cde")],
            "",
            '(state.toml, line 3). Did you mean "Cde"',
        ),
        (
            "2025-26.csv",
            [renamed(row(1), "Poor", "Needy")],
            "",
            "line 9: the files have poverty before",
        ),
        ("2025-26.csv", [renamed(row(1), "All", "Each")], "", "line 6: no row or column gives"),
        ("2026.csv", [row(1)], "", "could mean 2025-26 or 2026-27"),
        ("latest.csv", [row(1)], "", "does not give one school year"),
        (
            FILE,
            [row(1), row(1, All_N=300)],
            "",
            'row 2, column "All N" and absence 2024-25.csv, row 3',
        ),
        (FILE, [row(1), row("")], "", "row 3: it has no school id"),
        (FILE, [row("1.5E+14")], "", "a spreadsheet has rounded"),
        (FILE, [row(1, EL_N="?!")], "", 'row 2, column "EL N": "?!" is not a count'),
        (FILE, [row(1, All_Rate=120)], "", '"120" is not a share'),
        (
            FILE,
            [row(1), row(2)],
            "school_rows = { Code = 1 }",
            'row 3, column "Code": "2" is in a row',
        ),
        (FILE, [row(1)], "keep = { Code = 7 }", 'line 7 leaves no row. "Code" holds 1'),
        (FILE, [row(1)], 'year = "Yaer"', "line 7: no sheet has this column"),
        (FILE, [row(1, Poor_N=400, EL_N=400)], "", "seems to be the school's total"),
    ],
)
def test_what_would_drop_or_double_rows_stops_with_its_place(kitchen, name, rows, more, said):
    kitchen.put(FILE, [row(1), row(2)])
    kitchen.put(name, rows)
    assert said in kitchen.refuses(recipe(more))


def test_tables_whose_ids_do_not_join_stop(kitchen):
    kitchen.put(FILE, [row(n) for n in range(1, 13)])
    kitchen.put("enrolled 2024-25.csv", [{"Id": f"90{n}", "Total": 400} for n in range(1, 13)])
    second = '[[tables]]\nschool_id = "Id"\nenrollment = "Total"'
    assert "so they do not join" in kitchen.refuses(recipe(second))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            recipe('studnets = "N"'),
            'line 7: there is no key "studnets" here. Did you mean "students"',
        ),
        (
            recipe('id_format = "000"'),
            'line 7: there is no key "id_format" here. It belongs at the top',
        ),
        (recipe('nobody = [\n"-",\n"*"]'), 'line 7: "*" hides a value'),
        (recipe('enrollment = "{race}"'), 'line 7: "{race}" may have'),
        (recipe('keep = "School"'), "line 7: keep:"),
        (recipe('small = "X"'), "line 2: add hidden_under"),
        (recipe('outcomes.art = "Art"'), 'line 7: "art" is not one of'),
        (recipe('[[tables]]\nname = "School"'), "line 7: the table needs school_id"),
        (recipe(after='[unusable]\npovrety = "2024-25"'), 'line 12: "povrety" is not one of'),
        (
            recipe(after='[sectors]\ncharter = { Kind = "C" }'),
            'line 12: no table has a column "Kind"',
        ),
        (recipe(after='[dataset.sources.a]\nurl = "x"\ntitle = "A"'), 'line 12: "x" is not a web'),
        (recipe("add_rows = yes"), "line 7"),
        (recipe().replace('"Code"', '["Code", "School"]'), 'write "Code + School"'),
        (recipe().replace("[[tables]]", "[tables]"), "line 2: a recipe needs a table"),
    ],
)
def test_a_recipes_fault_is_named_by_its_line(kitchen, text, said):
    kitchen.put(FILE, [row(1), row(2)])
    assert said in kitchen.refuses(text)


@pytest.mark.parametrize(
    ("text", "year"),
    [
        *((text, "2023-24") for text in ("2023-2024", "SY 23-24", "r_2324", "20232024", "202324")),
        *((text, "2023-24") for text in ("2024", "FY24", "2024.0", "24-RC", "2024 (10.30.2025)")),
        ("report_1920", "2019-20"),
        ("2021", "2020-21"),
        ("2021-22", "2021-22"),
        ("2122", "2021-22"),
        ("grades 11-12, 2023-24", "2023-24"),
        ("2022-23 to 2023-24", ""),
        ("20251104", ""),
    ],
)
def test_a_text_gives_its_one_year(text, year):
    assert year_in(text, "spring") == year


def test_spans_of_grades_are_read_as_publishers_write_them():
    assert [span(text) for text in ("KK,01,02", "K4-08", "6th-8th")] == [
        "K to 2",
        "PK to 8",
        "6 to 8",
    ]


def test_ids_join_however_a_program_has_written_them(kitchen):
    kitchen.put(FILE, [row("7.0"), row("12.0"), row("0.0")])
    kitchen.put("enrolled 2024-25.csv", [{"Id": id_, "Total": 350} for id_ in ("007", "012")])
    kitchen.cooks(
        recipe('skip = { Code = "000" }\n[[tables]]\nschool_id = "Id"\nenrollment = "Total"')
    )
    read = [(row["school_id"], row["enrollment"]) for row in kitchen.rows("demographics")]
    assert read == [("007", "350"), ("012", "350")]


def test_a_size_that_is_hidden_for_its_rate_is_still_unknown_when_the_folder_is_read(kitchen):
    small = [row(n, EL_N="*", EL_Rate="*") for n in range(100, 130)]
    regular = [row(n, EL_N="*", EL_Rate="<5") for n in range(200, 230)]
    published = [row(n, EL_N=10 + n % 6) for n in range(300, 360)]
    kitchen.put(FILE, [*small, *regular, *published])
    kitchen.cooks(recipe("hidden_under = 10"))
    marks = read_folder(kitchen.folder, findings_stop=False).tables.demographics
    assert list(marks["pct_english_learners_mark"][:60]) == ["below"] * 30 + ["suppressed"] * 30


def test_a_recipes_note_reaches_the_folder_however_its_filters_are_written(kitchen):
    kitchen.put(FILE, [row(1), row(2)])
    kitchen.cooks(recipe(after='[[dataset.notes]]\nyears = "2024-2025"\ntext = "A strike."'))
    (note,) = read_folder(kitchen.folder).config.notes
    assert (note.years, note.text) == (("2024-25",), "A strike.")


def test_districts_of_one_name_stay_apart_when_each_county_has_its_own_file(kitchen):
    for code, county in ((1, "Alder"), (2, "Birch")):
        school = row(code, District="Union", Number=code, County=county)
        kitchen.put(f"{county} 2024-25.csv", [school])
    kitchen.cooks(recipe('district = "District"\ndistrict_id = "Number"\nregion = "County"'))
    districts = [school["district"] for school in kitchen.rows("schools")]
    assert districts == ["Union (Alder)", "Union (Birch)"]


def test_a_sheet_with_no_row_for_all_grades_is_refused_in_words(kitchen):
    kitchen.put(FILE, [row(1, Grade="Everyone"), row(1, Grade=3)])
    said = kitchen.refuses(recipe('grade = "Grade"'))
    assert "no row or column gives chronic absence for all of a school's students" in said
