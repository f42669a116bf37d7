"""Directories, locations and the map."""

import json
import struct
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.importers.layouts import (
    CHARTER,
    FIRST,
    SCHOOLS,
    SECOND,
    attendance,
    attendance_row,
    directory_row,
    location_row,
    snapshot,
    snapshot_row,
)


def test_admission_follows_the_seats_of_a_schools_programmes(nyc):
    cases = [
        ("screened", [("Screened", 60), ("Ed. Opt.", 40)], {}),
        ("open", [("Screened", 50), ("Open", 50)], {}),
        ("open", [("Audition", 90), ("Zoned Guarantee", ".")], {}),
        ("screened", [("Audition", "."), ("ASD/ACES Program", 8)], {}),
        ("specialized", [("Test", ".")], {"specialized": 1}),
        ("newcomer", [("Language Criteria", 80)], {"international": 1}),
        ("open", [("Language Criteria", 80)], {}),
        ("open", [("Ed. Opt.", 80), ("Language Criteria", 9)], {"international": 1}),
    ]
    rows = [
        directory_row(dbn, *programmes, high=True, **flags)
        for dbn, (_, programmes, flags) in zip(SCHOOLS, cases, strict=False)
    ]
    nyc.put("hs.xlsx", {"Data Dictionary": [["dbn", "The id"]], "Data": rows})
    nyc.imports()
    read = [row["admission"] for row in nyc.rows("schools")]
    assert read == [admission for admission, _, _ in cases] + [""] * 4


def test_topics_are_gathered_from_every_programme(nyc):
    programmes = [("Open", 9, "Teaching;Business"), ("Open", 9, "Business"), ("Open", 9, ".")]
    nyc.put("hs.csv", [directory_row(FIRST, *programmes, high=True)])
    nyc.imports()
    school = nyc.row("schools", school_id=FIRST)
    assert (school["name"], school["topics"]) == ("Invented School", "Business; Teaching")


def test_only_kindergarten_rows_count_in_the_elementary_directory(nyc):
    rows = [
        directory_row(FIRST, ("Zoned", 99), admission_process="PK"),
        directory_row(FIRST, ("Citywide G&T", 50), admission_process="K"),
        directory_row(SECOND, ("District G&T", 50), admission_process="K"),
        directory_row("01G999", ("Open", 9), admission_process="3K"),
    ]
    nyc.put("es.csv", rows)
    nyc.imports()
    assert [row["admission"] for row in nyc.rows("schools")][:3] == ["screened", "open", ""]


def test_the_later_directory_wins_and_a_span_turned_into_a_date_is_read(nyc):
    nyc.put("a-fall-2026.csv", [directory_row(FIRST, ("Open", 9), gradespan="8-Jun")])
    nyc.put("b-fall-2025.csv", [directory_row(FIRST, ("Screened", 99), gradespan="K to 5")])
    nyc.imports()
    school = nyc.row("schools", school_id=FIRST)
    assert (school["admission"], school["grades"]) == ("open", "6 to 8")


def test_the_middle_school_directorys_phone_numbers_are_not_trusted(nyc):
    nyc.put("ms.csv", [directory_row(FIRST, ("Open", 9), telephone="212-555-0199")])
    nyc.put("hs.csv", [directory_row(SECOND, ("Open", 9), high=True, phone_number="2125550123")])
    nyc.put("locations.csv", [location_row(FIRST), location_row(SECOND)])
    nyc.imports()
    assert [row["phone"] for row in nyc.rows("schools")][:2] == ["212-555-0100", "212-555-0123"]


def test_sectors_come_from_the_dbn_the_grades_and_the_locations(nyc):
    added = {CHARTER: "charter", "75K999": "special", "02M998": "transfer"}
    pre_k = snapshot_row("02M999", "2024-25", grades=("3K",))
    nyc.put("snapshot.csv", [*snapshot(), pre_k, *(snapshot_row(dbn, "2024-25") for dbn in added)])
    once = {"location_type_description": "Transfer School"}
    nyc.put("locations.csv", [location_row(dbn, **once) for dbn in ("02M998", CHARTER, FIRST)])
    nyc.imports()
    sectors = {row["school_id"]: row["sector"] for row in nyc.rows("schools")}
    assert sectors == dict.fromkeys(SCHOOLS, "district") | added | {"02M999": "pre-k"}
    assert nyc.row("schools", school_id=CHARTER)["district"] == "1"


def test_a_location_is_the_open_schools_and_never_the_origin(nyc):
    closed = location_row(FIRST, Status_descriptions="Closed", LATITUDE=40.5)
    nowhere = location_row(SECOND, LATITUDE=0, LONGITUDE="NULL")
    nyc.put("locations.csv", [location_row(FIRST), closed, nowhere])
    nyc.imports()
    first, second = nyc.rows("schools")[:2]
    assert (first["latitude"], first["address"]) == ("40.700000", "1 West 5th Street")
    assert (second["latitude"], second["longitude"]) == ("", "")


def test_a_name_that_was_cut_is_completed_from_another_file(nyc):
    name = "The Invented Academy for the Study of Extremely Long Names"
    cut = attendance_row({"DBN": "02M999", "School Name": name[:50]}, "2024-25")
    nyc.put("attendance.csv", [*attendance(), cut])
    assert "1 name may be cut short" in nyc.imports()
    nyc.put("locations.csv", [location_row("02M999", location_name=name)])
    nyc.imports()
    assert nyc.row("schools", school_id="02M999")["name"] == name


def test_a_name_that_was_shortened_does_not_get_its_old_ending_back(nyc):
    name = "The Invented Academy"
    row = attendance_row({"DBN": "02M999", "School Name": name}, "2024-25")
    nyc.put("attendance.csv", [*attendance(), row])
    nyc.put(
        "snapshot.csv", [*snapshot(), snapshot_row("02M999", "2024-25") | {"School Name": name}]
    )
    nyc.put("locations.csv", [location_row("02M999", location_name=f"{name}: {'Old ' * 9}Words")])
    nyc.imports()
    assert nyc.row("schools", school_id="02M999")["name"] == name


def dbase(fields, *records):
    header = struct.pack("<B3xIHH20x", 3, len(records), 33 + 32 * len(fields), 1 + 20 * len(fields))
    header += b"".join(struct.pack("11sc4xB15x", name.encode(), b"C", 20) for name in fields)
    body = "".join(flag + "".join(cell.ljust(20) for cell in row) for flag, *row in records)
    return header + b"\r" + body.encode() + b"\x1a"


def test_the_current_shapefile_wins_over_the_table_of_2019(nyc):
    records = (" ", FIRST, "40.8", "-73.85"), ("*", SECOND, "40.6", "-74")
    with ZipFile(nyc.files / "points.zip", "w") as archive:
        archive.writestr("points/points.dbf", dbase(["ATS", "Latitude", "Longitude"], *records))
    nyc.put("z.csv", [location_row(FIRST)])
    nyc.imports()
    first, second = nyc.rows("schools")[:2]
    assert (first["latitude"], first["building"], second["latitude"]) == ("40.800000", "M999", "")


@pytest.mark.parametrize("cut", [0, 10, 40, 129, 150])
def test_a_shapefile_that_is_cut_short_is_called_damaged(nyc, cut):
    table = dbase(["ATS", "Latitude", "Longitude"], (" ", FIRST, "40.8", "-73.85"))
    with ZipFile(nyc.files / "points.zip", "w") as archive:
        archive.writestr("points.dbf", table[:cut])
    assert "points.zip is damaged" in nyc.fails()


def test_a_zip_whose_packed_bytes_are_spoilt_is_called_damaged(nyc):
    file = nyc.files / "points.zip"
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("points.dbf", dbase(["ATS"], (" ", FIRST)))
    file.write_bytes(file.read_bytes()[:40] + b"\xff" * 4 + file.read_bytes()[44:])
    assert "points.zip is damaged" in nyc.fails()


def district_map(nyc, *areas):
    features = [
        {"properties": {"SchoolDist": name}, "geometry": {"type": "Polygon", "coordinates": [ring]}}
        for name, ring in areas
    ]
    text = json.dumps({"type": "FeatureCollection", "features": features})
    (nyc.files / "map.geojson").write_text(text, encoding="utf-8")


def test_district_boundaries_are_named_merged_and_thinned(nyc):
    corners = [[-74, 40.7], [-73.9, 40.7], [-73.9, 40.8], [-74, 40.7]]
    fussy = [corners[0], [-74.00001, 40.70001], *corners[1:]]
    islet = [[-74, 40.6], [-74.00001, 40.6], [-74, 40.60001], [-74, 40.6]]
    district_map(nyc, (1, fussy), (1, corners), (1, islet))
    nyc.imports()
    (area,) = json.loads((nyc.folder / "boundaries.geojson").read_bytes())["features"]
    assert area["properties"] == {"name": "1"}
    assert area["geometry"]["coordinates"] == [[corners], [corners]]


def test_a_map_in_feet_is_refused(nyc):
    district_map(nyc, (1, [[981081, 175710], [982000, 175710], [982000, 176000], [981081, 175710]]))
    assert "longitude and latitude" in nyc.fails()
