"""A small town whose every figure is known, with the things that a download can get wrong."""

import csv
import io
import random

import pandas as pd
import pytest

from schoolpeers.pages import downloads
from schoolpeers.publish.build import load_site
from tests.pages import all_pages

IDS = ["0042", "1E5", *(f"S{number}" for number in range(58))]
NAMES = {"0042": "=1+1 <b>Academy</b>", "1E5": "<r>Peña</r>"}
SETTINGS = """
format = 1
name = "Town"
labels = { special = "District 75" }
years = { scored = ["2022-23", "2023-24", "2024-25"] }
outcomes.absence.definition = "missing 15 days or more"
notes = [
  { text = "On charters.", sectors = ["charter"], years = ["2023-24"] },
  { text = "On math.", outcomes = ["math"] },
  { text = "On poverty.", groups = ["poverty"] },
  { text = "We call home.", kind = "response", public = true, school_ids = ["S1"] },
  { text = "Not yet public.", kind = "response", school_ids = ["S2"] },
]
accepted = [{ findings = ["changed definition: absence, 2024-25"], reason = "Half days count." }]
"""


def save(folder, name, header, rows):
    with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(), *rows])


@pytest.fixture(scope="package")
def town_folder(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("town"), random.Random(1)
    (folder / "dataset.toml").write_text(SETTINGS, encoding="utf-8")
    sectors, admissions = {"S56": "charter", "S57": "special"}, {"S55": "newcomer"}
    schools, attendance, demographics, math = [], [], [], []
    for place, key in enumerate(IDS):
        kind = [sectors.get(key, "district"), admissions.get(key, "open")]
        schools.append([key, NAMES.get(key, f"School {key}"), "high", *kind, 9 + place % 2])
        for year, times in {"2022-23": 1, "2023-24": 1, "2024-25": 2.2}.items():
            rate = round(times * (12 + place / 4 + chance.uniform(-2, 2)), 1)
            odd = {("S3", "2023-24"): 0, ("S4", "2023-24"): "<5", ("S5", "2023-24"): "s"}
            attendance.append([key, year, 200, odd.get((key, year), rate)])
            math.append([key, year, "math", "", round(80 - place + chance.uniform(-5, 5))])
            if year != "2024-25":
                enrolled, poverty = chance.randint(190, 260), 20 + place + chance.randint(0, 9)
                demographics.append([key, year, enrolled, poverty])
    save(folder, "schools", "school_id name grade_band sector admission district", schools)
    save(folder, "attendance", "school_id year students pct_chronically_absent", attendance)
    save(folder, "demographics", "school_id year enrollment pct_poverty", demographics)
    save(folder, "outcomes", "school_id year measure students pct", math)
    groups = [("all", 200, 26), ("poverty", 84, 19), ("asian", 7, 3)]
    rows = [["0042", "2023-24", *group] for group in groups]
    save(folder, "groups", "school_id year group students chronically_absent", rows)
    rows = [["10", "2023-24", "all", 6004, 1200], ["10", "2023-24", "poverty", 2003, 627]]
    save(folder, "group_totals", "area year group students chronically_absent", rows)
    return folder


@pytest.fixture(scope="package")
def town(town_folder):
    return load_site(town_folder, draft=False)


@pytest.fixture(scope="package")
def town_preview(town_folder):
    return load_site(town_folder, draft=True)


@pytest.fixture(scope="package")
def read():
    """A site's download as text, indexed by these columns."""

    def read(site, name, *index):
        text = all_pages(site, downloads)[f"data/{name}.csv"]().removeprefix("\ufeff")
        rows = pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)
        return rows.set_index(list(index)).sort_index() if index else rows

    return read
