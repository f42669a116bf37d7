"""Data folders of one year, from a few rows of groups."""

import pandas as pd

from analysis.facts import find_facts
from analysis.groups.study import study_groups
from schoolpeers.folder.read import read_folder

YEAR = "2024-25"
SETTINGS = f"""format = 1
name = "Town"
years.scored = ["{YEAR}"]
sources.state.title = "State"
sources.city.title = "City"
"""


def school(school_id, district="East", headline=None, shares=None, **groups):
    """Each group is (students, absent), or a dict of cells. The headline is `all` unless given."""
    students, absent, *_ = headline or groups["all"]
    key = {"school_id": school_id, "year": YEAR}
    return {
        "schools": [
            {"school_id": school_id, "name": school_id, "grade_band": "high", "district": district}
        ],
        "attendance": [key | _cells((students, absent)) | {"source": "state"}],
        "demographics": [key | {"enrollment": students, "pct_poverty": 50} | (shares or {})],
        "groups": [key | {"group": group} | _cells(cells) for group, cells in groups.items()],
    }


def area(name, **groups):
    key = {"area": name, "year": YEAR}
    return {"group_totals": [key | {"group": g} | _cells(cells) for g, cells in groups.items()]}


def _cells(given):
    if isinstance(given, dict):
        return given
    return dict(zip(["students", "chronically_absent", "source"], given, strict=False))


def study(folder, *parts):
    (folder / "dataset.toml").write_text(SETTINGS, encoding="utf-8")
    for name in {name for part in parts for name in part}:
        if rows := [row for part in parts for row in part.get(name, [])]:
            pd.DataFrame(rows, dtype=object).to_csv(folder / f"{name}.csv", index=False)
    dataset = read_folder(folder)
    facts = find_facts(dataset.tables, dataset.config.years, dataset.config.method)
    return study_groups(facts, "Town")


def by_group(rows, column="rate", **where):
    """A column of the matching rows, with None for NaN."""
    for name, value in where.items():
        rows = rows[rows[name] == value]
    values = [None if pd.isna(value) else value for value in rows[column]]
    return dict(zip(rows["group"], values, strict=True))
