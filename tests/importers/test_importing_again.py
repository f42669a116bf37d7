"""A newsroom's work survives the next import, and a failed import changes nothing."""

import shutil
import tomllib
from pathlib import Path

import pytest

from schoolpeers.errors import UserError
from schoolpeers.folder import limits
from schoolpeers.folder.read import read_folder
from schoolpeers.importers.nyc import scan
from schoolpeers.importers.saving import all_or_none
from tests.importers.layouts import (
    CHARTER,
    FIRST,
    SCHOOLS,
    SECOND,
    YEARS,
    attendance,
    attendance_row,
    quality_row,
    save,
    snapshot,
    snapshot_row,
)

THEIR_SETTINGS = f"""
# Agreed with the data editor.
[method]
peers   = 11  # not 40

[site]
name = 'The Peña Post'
logo = "art/logo.svg"

[[notes]]
school_ids = ["{FIRST}"]
kind = "response"
text = "The principal disputes this."
"""
THEIR_FILES = {
    "checkpoint.toml": b"# signed\n",
    "content/methodology.md": b"Our words.\n",
    "templates/school.html": b"Our look.\n",
    "art/logo.svg": b'<svg xmlns="http://www.w3.org/2000/svg"/>',
}


def next_year(nyc):
    nyc.put("attendance-new.csv", attendance(["2025-26"]))
    nyc.put("snapshot-new.csv", snapshot(["2025-26"]))


def settings(nyc):
    return (nyc.folder / "dataset.toml").read_text(encoding="utf-8")


@pytest.fixture
def imported(nyc):
    nyc.imports()
    return nyc


def test_the_same_files_change_nothing(imported):
    before = imported.contents()
    imported.imports()
    assert imported.contents() == before


def test_settings_comments_notes_words_and_sign_off_survive_a_new_year(imported):
    for name, content in THEIR_FILES.items():
        (imported.folder / name).parent.mkdir(exist_ok=True)
        (imported.folder / name).write_bytes(content)
    imported.edit(
        "dataset.toml", "\n[sources.attendance]", THEIR_SETTINGS + "\n[sources.attendance]"
    )
    imported.edit("dataset.toml", 'title = "Demographic Snapshot"', 'title = "Ours"')
    imported.edit("dataset.toml", '"2024-25"]\n', '"2024-25"]  # a remark\n')
    before = settings(imported)
    next_year(imported)
    imported.imports()
    changed = set(before.splitlines()) - set(settings(imported).splitlines())
    assert {line.split()[0] for line in changed} <= {"scored", "robustness"}
    assert "# a remark" in settings(imported)
    config = imported.dataset().config
    assert (config.years.latest, config.method.peers) == ("2025-26", 11)
    assert {name: (imported.folder / name).read_bytes() for name in THEIR_FILES} == THEIR_FILES


def test_years_that_the_newsroom_set_are_kept_and_the_new_one_is_pointed_out(imported):
    imported.edit("dataset.toml", 'scored = ["2022-23", ', "scored = [")
    before = settings(imported)
    next_year(imported)
    assert "2025-26 has rates, but is not a scored year" in imported.imports()
    imported.imports()
    assert settings(imported) == before


def test_a_note_is_added_when_it_comes_to_apply_but_not_once_it_is_deleted(imported):
    assert "A charter's rate" not in settings(imported)
    imported.put("quality.csv", [quality_row(CHARTER, 2023, 0.8)])
    imported.imports()
    note = tomllib.loads(settings(imported))["notes"][-1]
    assert note["sectors"] == ["charter"]
    imported.edit("dataset.toml", note["text"], "Our own wording.")
    imported.imports()
    assert "A charter's rate" not in settings(imported)


def test_the_citys_total_follows_the_newsrooms_name_for_the_city(imported):
    imported.edit("dataset.toml", 'name = "New York City"', 'name = "NYC"')
    imported.put("city.csv", [attendance_row({}, "2024-25", 9000, 3000)])
    imported.imports()
    assert imported.row("totals")["area"] == "NYC"


@pytest.mark.parametrize("saved_as", ["schools.csv", "schools.xlsx"])
def test_edits_to_the_school_list_are_carried_over_and_the_rest_is_updated(imported, saved_as):
    rows = [row | {"beat": ""} for row in imported.rows("schools")]
    rows[0] |= {"sector": "virtual", "name": "Peña School", "beat": "Ana"}
    rows.append({"school_id": "OURS", "name": "Our Addition", "grade_band": "high"})
    (imported.folder / "schools.csv").unlink()
    save(
        imported.folder / saved_as, {"schools": rows} if "xlsx" in saved_as else rows, "cp1252", ";"
    )
    grown = [snapshot_row(dbn, "2025-26", grades=("K", 8)) for dbn in (FIRST, SECOND)]
    imported.put("later.csv", grown)
    for _ in range(2):
        assert "your edits to 2 schools" in imported.imports()
        first = imported.row("schools", school_id=FIRST, grades="K to 8")
        assert (first["sector"], first["name"], first["beat"]) == ("virtual", "Peña School", "Ana")
        assert imported.row("schools", school_id="OURS")["name"] == "Our Addition"
    assert not (imported.folder / "schools.xlsx").exists()


def test_a_corrected_added_or_deleted_row_stays_until_the_publisher_revises_it(imported):
    third = SCHOOLS[2]
    imported.edit("attendance.csv", f"{FIRST},2022-23,all,200,40,", f"{FIRST},2022-23,all,200,39,")
    imported.edit("attendance.csv", f"{SECOND},2022-23,all,200,41,", f"{SECOND},2022-23,K,20,4,")
    imported.edit("attendance.csv", f"{third},2022-23,all,200,42,", f"{third},2022-23,all,200,7,")
    theirs = (imported.folder / "attendance.csv").read_bytes()
    imported.put("revised.csv", [attendance_row(third, "2022-23", 210, 42), *attendance()[2::3]])
    assert f"overrule your edits to 1 row ({third} 2022-23 all)" in imported.imports()
    assert (imported.folder / "imported/replaced-1/attendance.csv").read_bytes() == theirs
    imported.imports()
    rows = [list(row.values())[:5] for row in imported.rows("attendance", year="2022-23")]
    assert rows[:3] == [
        [FIRST, "2022-23", "all", "200", "39"],
        [SECOND, "2022-23", "K", "20", "4"],
        [third, "2022-23", "all", "210", "42"],
    ]


def test_a_newsrooms_own_outcome_stays_when_the_files_come_to_give_others(imported):
    own = {"school_id": FIRST, "year": "2024-25", "measure": "college", "pct": 50}
    save(imported.folder / "outcomes.csv", [own])
    tested = {"DBN": FIRST, "Grade": "All Grades", "Year": 2025, "Category": "All Students"}
    imported.put("ela.csv", [tested | {"Number Tested": 90, "% Level 3+4": 40}])
    for _ in range(2):
        imported.imports()
        rows = imported.rows("outcomes")
        assert {row["measure"]: row["pct"] for row in rows} == {"college": "50", "ela": "40"}


@pytest.mark.parametrize("lines", [0, 1, 5])
def test_a_table_that_was_cut_short_in_the_folder_is_mended(imported, lines):
    table = imported.folder / "attendance.csv"
    whole = table.read_bytes()
    table.write_bytes(b"".join(whole.splitlines(keepends=True)[:lines]))
    imported.imports()
    assert table.read_bytes() == whole


def as_the_first_release_left_it(nyc):
    for name in ("attendance.csv", "demographics.csv"):
        (nyc.folder / "imported" / name).unlink()
    with (nyc.folder / "imported/record.toml").open("a", encoding="utf-8") as record:
        record.write('[coverage]\nattendance = ["2022-23"]\n[contents]\nschools = ["name"]\n')


def test_a_folder_of_the_first_release_imports_again_with_its_edits_safe(imported):
    as_the_first_release_left_it(imported)
    imported.edit("schools.csv", "Invented", "Renamed")
    imported.edit("attendance.csv", ",200,40,", ",200,39,")
    next_year(imported)
    assert "attendance.csv was edited, and has been replaced" in imported.imports()
    assert b",200,39," in (imported.folder / "imported/replaced-1/attendance.csv").read_bytes()
    assert "Renamed" in imported.row("schools", school_id=FIRST)["name"]
    assert imported.dataset().config.years.latest == "2025-26"


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize(("name", "rows"), [("attendance", attendance()), ("snapshot", snapshot())])
def test_a_file_cut_between_two_rows_stops_the_import(imported, name, rows, first_release):
    if first_release:
        as_the_first_release_left_it(imported)
    imported.put(f"{name}.csv", rows[:24])
    assert "in 36 rows, and the files in 24" in imported.fails()
    imported.imports("--drop-years")
    imported.imports()


def test_a_row_that_the_publisher_withdrew_is_only_mentioned(imported):
    imported.put("attendance.csv", attendance()[:-1])
    assert "less of attendance for 2024-25, by 1 row" in imported.imports()


@pytest.mark.parametrize(("order", "kept"), [("DBN", 75), ("Year", 75), ("Year", 155)])
def test_a_cut_file_stops_even_a_first_import(nyc, order, kept):
    pairs = [(f"01M{900 + n}", year) for n in range(60) for year in YEARS]
    nyc.put("snapshot.csv", [snapshot_row(*pair) for pair in pairs])
    rows = sorted((attendance_row(*pair) for pair in pairs), key=lambda row: row[order])
    nyc.put("attendance.csv", rows[:kept])
    assert "of 60 schools" in nyc.fails()
    nyc.imports("--drop-years")
    nyc.imports()


def states_of_a_killed_import(nyc, monkeypatch):
    """A copy of the folder as it is before each of an import's renames."""
    states, replace = [], Path.replace

    def copying(path, target):
        states.append(shutil.copytree(nyc.folder, nyc.folder.with_name(f"killed-{len(states)}")))
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", copying)
        nyc.imports()
    return states


def test_an_import_killed_at_any_step_is_never_built_from_and_is_taken_back(imported, monkeypatch):
    imported.edit("schools.csv", "Invented", "Renamed")
    next_year(imported)
    before = imported.contents()
    first, *states = states_of_a_killed_import(imported, monkeypatch)
    finished = imported.contents()
    assert read_folder(first, findings_stop=False).config.years.latest == "2024-25"
    assert len(states) > 4
    for imported.folder in states:
        with pytest.raises(UserError, match="did not finish"):
            imported.dataset()
    for imported.folder in (first, *states[:-1]):
        all_or_none.undo(imported.folder)
        assert {path: body for path, body in imported.contents().items() if body} == {
            path: body for path, body in before.items() if body
        }
    imported.folder = states[-1]
    imported.imports()
    assert imported.contents() == finished


def test_an_edit_made_after_a_killed_import_is_not_taken_back(imported, monkeypatch):
    next_year(imported)
    imported.folder = states_of_a_killed_import(imported, monkeypatch)[-1]
    imported.edit("dataset.toml", "[labels]", "# Ours\n[labels]")
    assert "with these years" in imported.imports()
    assert "# Ours" in settings(imported)


def test_a_table_that_the_files_do_not_give_is_left_alone(imported):
    save(
        imported.folder / "outcomes.csv",
        [{"school_id": FIRST, "year": "2024-25", "measure": "ela", "pct": 50}],
    )
    imported.imports()
    assert imported.row("outcomes")["pct"] == "50"


def test_a_folder_made_by_hand_keeps_its_settings_and_its_tables_are_put_by(nyc):
    nyc.folder.mkdir()
    (nyc.folder / "dataset.toml").write_bytes(b'format = 1\r\nname = "Ours" # mine\r\n')
    (nyc.folder / "schools.csv").write_bytes(b"school_id,name,grade_band\n1,Sample,high\n")
    assert 'The pages will say "Ours"' in nyc.imports()
    assert nyc.dataset().config.labels["school_id"] == "DBN"
    assert settings(nyc).startswith('format = 1\nname = "Ours" # mine\n')
    assert nyc.dataset().config.years.latest == "2024-25"
    assert b"Sample" in (nyc.folder / "imported/replaced-1/schools.csv").read_bytes()


@pytest.mark.parametrize(
    "theirs",
    [
        'sources.ours.title = "T"\nmethod.peers = 11\n[[notes]]\ntext = "N"',
        '[years]\r\n[sources.ours]\r\ntitle = "T"\r\n[[notes]]\r\ntext = "N"\r\n'
        "[method]\r\npeers = 11\r\n",
        '[sources.ours]\ntitle = "T"\n[[notes]]\ntext = "N"\n[method]\npeers = 11\n'
        '[sources.more]\ntitle = "U"\n[years]\n# none yet\n[[notes]]\ntext = "M"',
    ],
)
def test_settings_in_any_style_of_toml_are_added_to_without_harm(nyc, theirs):
    nyc.folder.mkdir()
    (nyc.folder / "dataset.toml").write_bytes(f'format = 1\nname = "Ours"\n{theirs}'.encode())
    nyc.imports()
    config = nyc.dataset().config
    assert (config.sources["ours"].title, config.notes[0].text) == ("T", "N")
    assert (config.method.peers, config.years.latest) == (11, "2024-25")
    assert "InfoHub" in config.notes[-1].text
    lines = iter(settings(nyc).splitlines())
    assert all(line in lines for line in theirs.splitlines()), "each line stays, in its order"


def test_notes_on_one_line_cannot_be_added_to_and_the_error_says_so(nyc):
    nyc.folder.mkdir()
    (nyc.folder / "dataset.toml").write_bytes(b'format = 1\nname = "Ours"\nnotes = []')
    assert "cannot add to the notes" in nyc.fails()


def test_a_note_can_be_added_where_the_publisher_had_none(nyc):
    nyc.put("attendance.csv", attendance(["2022-23"]))
    nyc.imports()
    nyc.edit("dataset.toml", "[labels]", '[[notes]]\ntext = "Ours."\n[labels]')
    assert nyc.dataset().config.notes[0].text == "Ours."


def test_a_folder_that_init_started_can_be_imported_into(nyc):
    nyc.run("init", nyc.folder)
    assert "replaced" not in nyc.imports()
    dataset = nyc.dataset()
    assert (dataset.config.name, len(dataset.tables.schools)) == ("New York City", 12)


def test_an_edition_without_the_oldest_year_does_not_silently_lose_it(imported):
    imported.put("attendance.csv", attendance(["2023-24", "2024-25"]))
    assert "has attendance for 2022-23" in imported.fails()
    imported.imports("--drop-years")
    assert not imported.rows("attendance", year="2022-23")


def test_another_publishers_folder_is_refused(imported):
    assert "was imported from nyc" in imported.fails(city="illinois")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [("format = 1", "format = ", "cannot be read"), ("[labels]", "[lables]", "lables")],
)
def test_broken_settings_stop_the_import_and_are_not_replaced(imported, old, new, complaint):
    imported.edit("dataset.toml", old, new)
    next_year(imported)
    assert complaint in imported.fails()


@pytest.mark.parametrize("name", ["new.xlsx", "new.zip", "new.geojson"])
def test_a_damaged_file_stops_the_import(imported, name):
    (imported.files / name).write_bytes(b"<html>Moved</html>")
    assert name in imported.fails().partition("Error")[2]


@pytest.mark.parametrize("first_time", [True, False])
def test_a_file_that_cannot_be_written_undoes_the_others(nyc, monkeypatch, first_time):
    if not first_time:
        nyc.imports()
    next_year(nyc)
    replace = Path.replace

    def locked(path, target):
        if target == nyc.folder / "demographics.csv":
            raise PermissionError(13, "Permission denied", str(target))
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", locked)
    assert "demographics.csv cannot be written" in nyc.fails()


def test_a_file_past_the_size_limit_is_refused_before_any_is_read(nyc):
    with (nyc.files / "z.csv").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    output = nyc.fails()
    assert "the limit is 500 MB" in output
    assert "Reading" not in output


def test_too_many_years_are_refused_at_the_file_that_brings_them(nyc):
    nyc.put("attendance.csv", [attendance_row(FIRST, f"{y}-{y + 1}") for y in range(1994, 2025)])
    output = nyc.fails()
    assert "31 years, and the limit is 30" in output
    assert "snapshot.csv" not in output


def test_too_many_schools_are_refused(nyc, monkeypatch):
    monkeypatch.setattr(scan, "MAX_SCHOOLS", 11)
    assert "12 schools, and the limit is 11" in nyc.fails()


def test_an_edited_row_that_cannot_be_read_stops_the_import(imported):
    imported.edit("schools.csv", f"\n{FIRST},", f"\nOURS,Our School,high\n{FIRST},")
    assert "schools.csv, row 2: it has more or fewer cells" in imported.fails()


def test_leaving_out_the_file_of_the_charters_rates_does_not_delete_them(nyc):
    nyc.put("quality.csv", [quality_row(CHARTER, 2023, 0.8, 0.7)])
    assert "No official comparison figure is marked as validated" in nyc.imports()
    (nyc.files / "quality.csv").unlink()
    assert "rates from quality in attendance" in nyc.fails()
