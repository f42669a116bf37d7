"""A folder that lacks something still gets pages that read well and say what is missing."""

import re

import pandas as pd
import pytest

from schoolpeers.pages import city, compare, directory, downloads, guide, not_found, search
from schoolpeers.publish.build import load_site
from tests.pages import all_pages
from tests.reading import slips, text_of

REQUIRED = {
    "schools": ["school_id", "name", "grade_band"],
    "attendance": ["school_id", "year", "pct_chronically_absent"],
    "demographics": ["school_id", "year", "enrollment", "pct_poverty"],
}


def edit(folder, name, change):
    table = pd.read_csv(folder / f"{name}.csv", dtype=str, keep_default_na=False)
    change(table).to_csv(folder / f"{name}.csv", index=False)


def keep_years(folder, *years):
    for name in ("outcomes", "benchmark", "totals"):
        (folder / f"{name}.csv").unlink()
    edit(folder, "attendance", lambda rows: rows[rows["year"].isin(years)].drop(columns="source"))
    edit(folder, "demographics", lambda rows: rows[rows["year"].isin(years)])
    settings = f'format = 1\nname = "Town"\n[years]\nscored = {list(years)}\n'
    (folder / "dataset.toml").write_text(settings, encoding="utf-8")


def one_year(folder):
    keep_years(folder, "2024-25")


def no_baseline(folder):
    keep_years(folder, "2022-23", "2023-24", "2024-25")


def no_places(folder):
    (folder / "totals.csv").unlink()
    places = ["district", "region", "latitude", "longitude"]
    edit(folder, "schools", lambda rows: rows.drop(columns=places))


def required_columns(folder):
    one_year(folder)
    (folder / "boundaries.geojson").unlink()
    edit(folder, "attendance", lambda rows: rows.query("grade == 'all'"))
    edit(folder, "attendance", lambda rows: rows.assign(pct_chronically_absent=rows.index % 50))
    for name, columns in REQUIRED.items():
        edit(folder, name, lambda rows, columns=columns: rows[columns])


@pytest.mark.parametrize(
    ("strip", "path", "says"),
    [
        (lambda folder: None, "index.html", "at or under"),
        (one_year, "index.html", "Recovery is not shown"),
        (no_baseline, "index.html", "Recovery is not shown"),
        (no_places, "schools/index.html", "There is no map"),
        (required_columns, "data/index.html", "does not name its sources"),
    ],
)
def test_a_small_folder_gets_whole_pages(town, strip, path, says):
    strip(town)
    site = load_site(town, draft=False)
    sections = (city, compare, directory, downloads, guide, not_found, search)
    files = {path: render() for path, render in all_pages(site, *sections).items()}
    assert says in text_of(files[path])
    for name, body in files.items():
        if name.endswith(".html"):
            assert slips(text_of(re.sub("</?code>", "", body))) == [], name
        elif isinstance(body, str):
            assert not re.search(r"\bnan\b", body, re.IGNORECASE), name
