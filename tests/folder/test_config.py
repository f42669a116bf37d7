import json

import pytest

from schoolpeers.folder.config import Newsroom, contrast_on_white

TOML = "dataset.toml"


@pytest.mark.parametrize(
    ("added", "said"),
    [
        ("[method]\npeer = 20", '[method] peer: there is no such setting. Did you mean "peers"?'),
        ("[methods]\npeers = 20", 'Did you mean "method"?'),
        ("[site]\npeers = 20", "It belongs under [method]."),
        ("fictional = true", "It belongs at the top of the file"),
        ("[method]\npeers = 0", '[method] peers: "0" should be greater than or equal to 1'),
        ("[method]\nz_flag = nan", "z_flag"),
        ("[method]\ngate_flags = 4", "gate_flags: it is 4 and gate_years is only 3"),
        ("[method]\npeers = 5", "min_peers: it is 10 and peers is only 5"),
        ("[method]\nadjusted_sectors = ['virtual']", 'no school has the sector "virtual"'),
        ("[site]\naccent = 'teal'", '[site] accent: "teal" is not a colour'),
        ("[site]\nsecond = '#777777'", "its contrast is 4.47 to 1"),
        ("[site]\nlogo = '../logo.png'", "is not a path inside the data folder"),
        ("[site]\nlogo = 'logo.png'", "is not in the data folder"),
        ("[site]\nlogo = 'schools.csv'", "is not an image"),
        ("url = 'javascript:alert(1)'", "[sources.state] url: "),
        ("[[notes]]\nschool_ids = ['B2']\ntext = 'x'", 'number 1, school_ids: "B2" is not in'),
        ("[[notes]]\nschool_ids = [7]\ntext = 'x'", "should be text in quotation marks"),
        ("[[notes]]\nschool_id = '007'\ntext = 'x'", 'Did you mean "school_ids"?'),
        ("[[notes]]\nyears = [2024]\ntext = 'x'", "could mean 2023-24 or 2024-25"),
        ("[[notes]]\nkind = 'response'\ntext = 'x'", "a response needs school_ids"),
        ("[[notes]]\nsectors = ['charter']", "number 1, text: it is missing"),
        ("[[notes]]\npublic = false\ntext = 'x'", "number 1: a caveat is always public"),
        ("[notes]\ntext = 'x'", "in double brackets"),
        ("note = “curly”", "(at line 9, column 8). Text goes in straight quotation marks"),
    ],
)
def test_a_wrong_setting_is_named_with_its_mend(folder, added, said):
    folder.append(TOML, added)
    assert said in folder.only_error()


def test_a_missing_format_number_is_asked_for(folder):
    folder.edit(TOML, "format = 1", "")
    assert "start with the line format = 1" in folder.only_error()


def test_a_later_format_asks_for_an_upgrade_and_nothing_else(folder):
    folder.edit(TOML, "format = 1", "format = 2\nnovelty = true")
    assert folder.error().endswith("reads up to format 1. Upgrade schoolpeers.")


def test_words_and_years_are_spelled_as_in_the_tables(folder):
    folder.edit(TOML, '["2023-24", "2024-25"]', '"SY 2024–2025"')
    folder.append(
        TOML,
        "[labels]\n'School ID' = 'Code'\nCharter = 'academy'\n"
        "[method]\nadjusted_sectors = ['District', 'CHARTER']\n"
        "[[notes]]\nyears = '2023-2024'\ngrade_bands = ['High School']\nsectors = 'Charter'\n"
        "text = 'x'",
    )
    config = folder.read().config
    assert config.years.scored == ("2024-25",)
    assert config.labels == {"school_id": "Code", "charter": "academy"}
    assert config.method.changed() == {"adjusted_sectors": (("district",), ("district", "charter"))}
    note = config.notes[0]
    assert (note.years, note.grade_bands, note.sectors) == (("2023-24",), ("high",), ("charter",))


def test_a_note_that_matches_nothing_is_pointed_out(folder):
    folder.append(TOML, "[[notes]]\nsectors = ['virtual']\ntext = 'x'")
    assert "the note is shown nowhere" in folder.notices()


def test_a_logo_in_the_folder_and_a_dark_colour_are_taken(folder):
    folder.write("logo.svg", "<svg/>")
    folder.append(TOML, "[site]\nlogo = 'logo.svg'\naccent = '#767676'")
    assert folder.read().config.site == Newsroom(logo="logo.svg", accent="#767676")


def test_contrast_matches_the_known_ratios_and_the_defaults_pass():
    assert contrast_on_white("#000000") == pytest.approx(21)
    assert contrast_on_white("#0000ff") == pytest.approx(8.59, abs=0.005)
    assert Newsroom.model_validate(Newsroom().model_dump()) == Newsroom()


SQUARE = [[[0, 0], [0, 1], [1, 1], [0, 0]]]


def write_area(folder, properties, shape, coordinates):
    area = {"properties": properties, "geometry": {"type": shape, "coordinates": coordinates}}
    folder.write(
        "boundaries.geojson", json.dumps({"type": "FeatureCollection", "features": [area]})
    )


def test_an_area_keeps_only_its_name_and_outline(folder):
    write_area(folder, {"NAME": 7, "acres": 9}, "MultiPolygon", [SQUARE])
    (area,) = folder.read().boundaries["features"]
    assert (area["properties"], area["geometry"]["coordinates"]) == ({"name": "7"}, [SQUARE])


@pytest.mark.parametrize(
    ("properties", "shape", "coordinates", "said"),
    [
        (None, "Polygon", SQUARE, "it has no name"),
        ({"name": "A"}, "Point", [0, 0], "not a Polygon"),
        ({"name": "A"}, "MultiPolygon", SQUARE, "not a ring of points"),
        ({"name": "A"}, "Polygon", [[[987000, 210000]] * 4], "not longitude and latitude"),
    ],
)
def test_an_area_that_cannot_be_drawn_is_refused(folder, properties, shape, coordinates, said):
    write_area(folder, properties, shape, coordinates)
    error = folder.only_error()
    assert "boundaries.geojson, feature 1: " in error
    assert said in error
