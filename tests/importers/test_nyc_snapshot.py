import openpyxl
import pytest

from tests.importers.layouts import FIRST, SECOND, YEARS, renamed, snapshot, snapshot_row

GROUPS = ["Asian", "Black", "Hispanic", "White", "Poverty"]
GROUPS += ["Students with Disabilities", "English Language Learners"]
SHARES = [f"% {group}" for group in GROUPS] + ["Economic Need Index"]


def with_first(nyc, **changes):
    rows = [snapshot_row(FIRST, year, **changes) for year in YEARS] + snapshot()[len(YEARS) :]
    nyc.put("snapshot.csv", rows)


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("% Poverty", "pct_poverty"),
        ("Economic Need Index", "pct_economic_need"),
        ("% English Language Learners", "pct_english_learners"),
    ],
)
def test_codes_marks_and_whole_shares_keep_their_meaning(nyc, header, column):
    cells = {"Above 95%": ">95", "Below 5%": "<5", 1.0: "100", 0: "0", 0.01: "1"}
    cells |= {"No Data": "", "s": "s", "84.5%": "84.5"}
    rows = snapshot()
    for row, cell in zip(rows, cells, strict=False):
        row[header] = cell
    (nyc.files / "snapshot.csv").unlink()
    nyc.put("snapshot.xlsx", {"School": rows})
    nyc.imports()
    assert [row[column] for row in nyc.rows("demographics")][: len(cells)] == list(cells.values())


def rescaled(write):
    return [row | {share: write(row[share]) for share in SHARES} for row in snapshot()]


def open_data(count, share):
    names = {f"# {group}": group.lower() + count for group in GROUPS}
    return renamed(snapshot(), names | {f"% {group}": group.lower() + share for group in GROUPS})


@pytest.mark.parametrize(
    "rows",
    [
        rescaled(lambda share: round(100 * share, 1)),
        rescaled(lambda share: f"{share:.1%}"),
        renamed(snapshot(), {"% Asian": "% Asian and Pacific Islander"}),
        open_data("", "_1"),
        open_data("_1", "_2"),
    ],
)
def test_every_copy_of_the_snapshot_gives_the_same_shares(nyc, rows):
    nyc.put("snapshot.csv", rows)
    nyc.imports()
    row = nyc.row("demographics", school_id=SECOND, year="2023-24")
    assert list(row.values())[2:] == ["180", "70", "", "75", "5", "20", "30", "45", "10", "15"]


def test_a_share_on_another_scale_than_its_column_is_refused(nyc):
    with_first(nyc, **{"% Black": 30})
    assert 'row 2, column "% Black": "30" is not between 0 and 1' in nyc.fails()


def test_an_editions_provisional_last_year_gives_way_to_the_next_edition(nyc):
    nyc.put("a.csv", [snapshot_row(FIRST, y, **{"% Poverty": 0.8}) for y in ("2024-25", "2025-26")])
    nyc.imports()
    poverty = [row["pct_poverty"] for row in nyc.rows("demographics", school_id=FIRST)]
    assert poverty == ["75", "75", "80", "80"]


def test_the_band_comes_from_the_grade_counts_less_any_stray_student(nyc):
    with_first(nyc, grades=(9, 10, 11, 12), **{"Grade 8": 1})
    nyc.imports()
    school = nyc.row("schools", school_id=FIRST)
    assert (school["grades"], school["grade_band"]) == ("9 to 12", "high")


def test_without_a_snapshot_the_error_says_so_and_lists_what_was_read(nyc):
    (nyc.files / "snapshot.csv").unlink()
    output = nyc.fails()
    assert "without the Demographic Snapshot" in output
    assert "attendance.csv: attendance, 36 rows, 2022-23 to 2024-25" in output


@pytest.mark.parametrize(
    ("column", "cell", "complaint"),
    [
        *((column, "#REF!", "spreadsheet's error") for column in ("DBN", "School Name", "% Asian")),
        ("% Poverty", "=3/4", "no stored value"),
    ],
)
def test_a_formula_that_gave_no_value_stops_the_import(nyc, column, cell, complaint):
    row = snapshot_row(FIRST, "2024-25") | {column: cell}
    workbook = openpyxl.Workbook()
    workbook.active.append(list(row))
    workbook.active.append(list(row.values()))
    workbook.save(nyc.files / "later.xlsx")
    assert f'row 2, column "{column}"' in (output := nyc.fails())
    assert complaint in output
