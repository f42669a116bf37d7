import pandas as pd
import pytest

from analysis.tables import SHARES
from schoolpeers.folder.layout import LAYOUTS
from schoolpeers.folder.read import read_folder


def test_a_clean_folder_gives_its_values_and_no_notice(clean):
    assert list(clean.tables.schools["school_id"]) == ["007", "008", "A9"]
    assert list(clean.tables.schools["name"]) == ["Peña Elementary", "Adams, John", "O’Neil High"]
    attendance, demographics = clean.tables.attendance, clean.tables.demographics
    assert list(attendance["pct_chronically_absent"].dropna()) == [25, 20, 25, 12.5, 25]
    assert list(attendance["pct_chronically_absent_mark"]) == [*[""] * 5, "suppressed"]
    assert list(demographics["pct_poverty"][:2]) == [80.5, 95]
    assert list(demographics["pct_poverty_mark"][:2]) == ["", "above"]
    assert list(demographics["pct_english_learners_mark"][2:]) == ["below", "", "", "missing"]
    assert clean.notices == ()
    assert clean.boundaries is None


def test_absent_columns_and_tables_are_there_but_empty(clean):
    assert set(SHARES) < set(clean.tables.demographics)
    assert set(clean.tables.demographics["pct_white_mark"]) == {"missing"}
    assert set(clean.tables.schools["topics"]) == {""}
    assert clean.tables.outcomes.empty
    assert clean.tables.outcomes.dtypes.astype(str).to_dict() == {
        **dict.fromkeys(["school_id", "year", "measure", "pct_mark"], "str"),
        **dict.fromkeys(["pct", "students"], "float64"),
    }


@pytest.mark.parametrize(
    ("cells", "rate", "mark"),
    [
        ("200,50,99", 25, ""),
        ("200,,30", 30, ""),
        (",,30", 30, ""),
        ("200,s,30", 30, ""),
        ("200,<5,", 2.5, "below"),
        ("200,<5,1.5", 1.5, ""),
        ("200,>190,", 95, "above"),
        ("4,<5,", 100, "below"),
        ("200,,>95", 95, "above"),
        ("200,0,", 0, ""),
        ("<10,<5,", -1, "suppressed"),
        ("200,*,", -1, "suppressed"),
        ("200,No Data,", -1, "missing"),
        (",50,", -1, "missing"),
        ("0,0,0", -1, "missing"),
    ],
)
def test_the_rate_comes_from_the_best_of_what_is_given(folder, cells, rate, mark):
    folder.write(
        "attendance.csv",
        "school_id,year,students,chronically_absent,pct_chronically_absent\n"
        f"007,2023-24,{cells}\n008,2023-24,,,20\n008,2024-25,,,20\n",
    )
    row = folder.read().tables.attendance.fillna(-1).iloc[0]
    assert (row["pct_chronically_absent"], row["pct_chronically_absent_mark"]) == (rate, mark)


def test_a_bounded_count_does_not_pass_for_the_count(folder):
    folder.edit("attendance.csv", "200,50", "200,<5")
    assert pd.isna(folder.read().tables.attendance.at[0, "chronically_absent"])


def test_a_rate_without_a_source_is_credited_to_the_one_called_attendance(folder):
    folder.edit("attendance.csv", "200,50,state", "200,50,")
    assert folder.read().tables.attendance.at[0, "source"] == ""
    folder.append("dataset.toml", '[sources.attendance]\ntitle = "Absence by school"')
    assert list(folder.read().tables.attendance["source"][:2]) == ["attendance", "state"]


def test_names_stay_as_they_are(folder):
    folder.edit("schools.csv", "Peña Elementary", "<script>")
    folder.edit("schools.csv", "O’Neil High", "=1+1")
    assert list(folder.read().tables.schools["name"][::2]) == ["<script>", "=1+1"]


@pytest.mark.parametrize(
    ("name", "old", "new", "notice"),
    [
        ("schools.csv", ",region,", ",principal,", 'ignored "principal"'),
        ("schools.csv", "middle,district", "middle,distrct", "distrct is kept apart from district"),
        ("schools.csv", ",district,", ",public,", "no school has the sector district"),
        ("schools.csv", "40.5,-73.25", "0,0", "row 2: half a location, or 0, 0"),
        ("demographics.csv", ",190,", ",0,", "row 2: an enrollment of 0"),
        ("attendance.csv", "200,50", ",50", "row 2: a count of absent students without"),
        ("dataset.toml", ', "2024-25"', "", "2024-25 has rates, but is not a scored year"),
    ],
)
def test_what_is_odd_but_not_wrong_gets_a_notice(folder, name, old, new, notice):
    folder.edit(name, old, new)
    assert notice in folder.notices()


def test_an_optional_table_under_a_near_name_is_pointed_out(folder):
    folder.write("outcome.csv", "school_id,year,measure,pct\n")
    assert 'If "outcome.csv" is that table, save it as outcomes.csv' in folder.notices()


def test_totals_are_matched_to_areas_whatever_their_case(folder):
    folder.write(
        "totals.csv",
        "area,year,students,chronically_absent\nRIVERTON,2023-24,9,3\nWest,2023-24,9,3\n",
    )
    assert list(folder.read().tables.totals["area"]) == ["Riverton", "West"]
    assert "totals.csv, row 3: the area is not" in folder.notices()


@pytest.mark.parametrize(("city", "schools"), [("nyc", 1919), ("chicago", 97)])
def test_the_real_folders_read_as_pandas_reads_them(real_data, city, schools):
    dataset = read_folder(real_data / city)
    assert (len(dataset.tables.schools), dataset.notices) == (schools, ())
    for layout in LAYOUTS:
        path = real_data / city / f"{layout.name}.csv"
        if not path.exists():
            continue
        ours = getattr(dataset.tables, layout.name)
        theirs = pd.read_csv(path, dtype=str, keep_default_na=False)
        theirs = theirs.sort_values([key for key in layout.key if key in theirs], ignore_index=True)
        for column in theirs:
            if ours[column].dtype == "str":
                assert list(ours[column]) == [" ".join(text.split()) for text in theirs[column]]
            else:
                numbers = theirs.loc[theirs[column].str.fullmatch(r"-?[\d.]+"), column]
                assert list(ours.loc[numbers.index, column]) == list(map(float, numbers))


@pytest.mark.parametrize(("students", "shown"), [("<10", []), ("<30", [57.1]), ("7", [57.1])])
def test_a_rate_is_withheld_where_the_publisher_hides_its_students_as_under_ten(
    folder, students, shown
):
    header, *rows = folder.rows("attendance.csv")
    rows[-1][3:5] = [students, ""]
    rates = [""] * (len(rows) - 1) + ["57.1"]
    rows = [[*row, rate] for row, rate in zip(rows, rates, strict=True)]
    folder.write_rows("attendance.csv", [[*header, "pct_chronically_absent"], *rows])
    folder.write(
        "outcomes.csv", f"school_id,year,measure,pct,students\nA9,2024-25,math,57.1,{students}"
    )
    tables = folder.read().tables
    assert tables.attendance["pct_chronically_absent"].tail(1).dropna().tolist() == shown
    assert tables.outcomes["pct"].dropna().tolist() == shown
    assert tables.outcomes["pct_mark"].tolist() == ["" if shown else "suppressed"]
