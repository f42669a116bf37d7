"""Which schools a typed phrase means, in two made-up folders: a numbered city and a state."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from schoolpeers.publish.build import load_site
from schoolpeers.simulate import simulate_city, write_city

COLUMNS = ["school_id", "name", "region", "district", "address", "grades"]
# An id is a district, a letter that is not always the region's initial, and the school's number.
CITY = [
    ("04V009", "Public School 9 Ada Finch", "Oldwick", "4", "", ""),
    ("09G009", "P.S. 9 Vera Oldwick", "Gull Island", "9", "", "K to 5"),
    ("02T009", "M.S. 9 Tern Point", "Tarn", "2", "", ""),
    ("09G090", "P.S. 90 Reed Marsh", "Gull Island", "9", "", ""),
    ("04V008", "The Lantern School", "Oldwick", "4", "", ""),
    ("02T008", "P.S. 8 Oldwick Beach", "Tarn", "2", "8 Oldwick Road", ""),
    ("04V134", "P.S. V134", "Oldwick", "4", "", ""),
    ("02T078", "P.S./I.S. 78T", "Tarn", "2", "", ""),
    ("04V022", "J.H.S. 22 José Peña", "Oldwick", "4", "", ""),
    ("02T022", "P.S. 22 V. Marlow", "Tarn", "2", "", ""),
    ("19V400", "St. Brendan High School", "Oldwick", "19", "9 East 4 Street", "9 to 12"),
    ("19V410", "Heron Charter School 8", "Oldwick", "19", "", "9 to 12"),
]
CITY_FINDS = {
    "P.S. 9 in Oldwick": ["04V009", "09G009"],
    "Public School 9, the Gull Island": ["09G009"],
    "ps9 gull island": ["09G009"],
    "PS 009 GI": ["09G009"],
    "ps 9 district 9": ["09G009"],
    "ps 9 d4": ["04V009"],
    "PS 9V": ["04V009"],
    "V009": ["04V009"],
    "9v": ["04V009"],
    "4v9": ["04V009"],
    "Code 04v009": ["04V009"],
    "P.S. 9 (04V009)": ["04V009"],
    "PS 8 Oldwick": ["04V008", "02T008"],
    "PS 8 Oldwcik": ["04V008", "02T008"],
    "PS 8 Tarn, Harbor City": ["02T008"],
    "PS 134 Oldwick": ["04V134"],
    "P.S. V134": ["04V134"],
    "I.S. 78": ["02T078"],
    "PS/IS 78 borough of Tarn": ["02T078"],
    "MS 22": ["04V022", "02T022"],
    "junior high school 22": ["04V022", "02T022"],
    "PS 22": ["02T022", "04V022"],
    "PS 22 V Marlow": ["02T022"],
    "jose pena": ["04V022"],
    "Saint Brendan HS": ["19V400"],
    "9 east 4th st": ["19V400"],
    "heron 8": ["19V410"],
    "PS 12 Oldwick": [],
    "PS 78V": [],
    "PS 13V": [],
    "district 1": [],
}
# These ids end in numbers that mean nothing.
STATE = [
    ("0001", "Lincoln Elementary School", "Ash", "Millbrook SD 186", "", ""),
    ("0002", "Lincoln Elem School", "Birch", "St. Anne CUSD 5", "", ""),
    ("0003", "Lincoln Elementary School", "Birch", "Fairhaven SD 18", "186 Elm St", ""),
    ("0004", "Lincoln Jr High", "Ash", "Millbrook SD 186", "", ""),
    ("0005", "Okafor Magnet Acad", "Ash", "Millbrook SD 186", "", ""),
    ("0006", "School No. 5", "Birch", "Fairhaven SD 18", "", ""),
    ("0007", "Mary Beth Quill High School", "Birch", "Fairhaven SD 18", "", ""),
]
STATE_FINDS = {
    "lincoln elementary saint anne": ["0002"],
    "Lincoln Elementary in Fairhaven": ["0003"],
    "lincoln elementary district 186": ["0001"],
    "lincoln elementary, Ash County": ["0001"],
    "lincon junior high millbrook": ["0004"],
    "Grace N. Okafor Magnet Academy": ["0005"],
    "PS 5": ["0006"],
    "school 5 fairhaven": ["0006"],
    "MBQ high school": ["0007"],
    "School ID 0003": ["0003"],
    "PS 7": [],
    "okafor fairhaven": [],
    "fairhaven okafor": [],
}
LABELS = {"city": 'school_id = "Code"\nregion = "Borough"', "state": 'region = "County"'}


@pytest.fixture(scope="module")
def sites(publish, tmp_path_factory):
    def site(name, schools):
        folder = tmp_path_factory.mktemp(name)
        write_city(simulate_city(25), folder)
        table = pd.read_csv(folder / "schools.csv", dtype=str)
        table[["name", "region", "district", "address"]] = ["Unnamed", "Far", "Far", ""]
        ids = [f"X{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"]
        ids[: len(schools)] = [school[0] for school in schools]
        renamed = dict(zip(table["school_id"], ids, strict=True))
        table.loc[: len(schools) - 1, COLUMNS] = schools
        table.assign(school_id=ids, grade_band="all").to_csv(folder / "schools.csv", index=False)
        for file in list(folder.iterdir()):
            if file.stem in ("attendance", "demographics"):
                rows = pd.read_csv(file, dtype=str).drop(columns="source", errors="ignore")
                rows.replace({"school_id": renamed}).to_csv(file, index=False)
            elif file.stem != "schools":
                file.unlink()
        settings = f'format = 1\nname = "Harbor City"\n[labels]\n{LABELS[name]}\n'
        (folder / "dataset.toml").write_text(settings, encoding="utf-8")
        shown = load_site(folder, draft=False).shown
        return publish(name, shown, lambda path: path.startswith(("assets/", "schools/index")))

    return {"city": site("city", CITY), "state": site("state", STATE)}


@pytest.mark.parametrize(("name", "wanted"), [("city", CITY_FINDS), ("state", STATE_FINDS)])
def test_a_phrase_finds_the_schools_that_it_means_in_order(sites, open_tab, name, wanted):
    tab = open_tab(sites[name].url)
    tab.goto(sites[name].url + "schools/index.html")
    found = tab.evaluate(
        """async (queries) => {
          const find = await schoolpeers.finder();
          return queries.map((query) => find(query).map((match) => match.id));
        }""",
        list(wanted),
    )
    assert dict(zip(wanted, found, strict=True)) == wanted


@pytest.mark.parametrize("query", ["district 9", "D9", "Dist. 09", "CSD 9", "district 9 schools"])
def test_a_typed_district_lists_its_own_schools_and_no_others(sites, open_tab, query):
    tab = open_tab(sites["city"].url)
    tab.goto(sites["city"].url + "schools/index.html")
    tab.locator("#filters [name=q]").fill(query)
    expect(tab.locator("#schools tbody a")).to_have_count(2)
    names = tab.locator("#schools tbody a").all_inner_texts()
    assert sorted(names) == ["P.S. 9 Vera Oldwick", "P.S. 90 Reed Marsh"]
