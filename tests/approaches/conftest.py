"""Small cities whose outcomes follow a rule that the test chooses."""

import numpy as np
import pandas as pd
import pytest

from analysis.approaches.study import study_approaches
from analysis.facts import find_facts
from analysis.tables import SHARES
from schoolpeers.folder.read import read_folder

YEARS = ("2022-23", "2023-24", "2024-25")


@pytest.fixture(scope="session")
def make_folder(tmp_path_factory):
    """`rule(shares, random)` gives a year's absence. `edit(tables)` may change the tables."""

    def make(rule, schools=200, shares=None, years=YEARS, edit=None, method=""):
        random = np.random.default_rng(3)
        ids = [f"s{number:04}" for number in range(schools)]
        if shares is None:
            shares = random.uniform(2, 24, (schools, len(SHARES)))
        rows = []
        for year in years:
            drawn = pd.DataFrame(shares + random.uniform(0, 0.5, shares.shape), columns=SHARES)
            rate = np.clip(rule(drawn, random), 1, 99)
            rows.append(drawn.assign(school_id=ids, year=year, enrollment=400, rate=rate).round(3))
        panel = pd.concat(rows, ignore_index=True)
        tables = {
            "schools": pd.DataFrame({"school_id": ids, "name": ids, "grade_band": "high"}),
            "attendance": panel[["school_id", "year"]].assign(pct_chronically_absent=panel["rate"]),
            "demographics": panel.drop(columns="rate"),
        }
        if edit:
            edit(tables)
        folder = tmp_path_factory.mktemp("city")
        for name, table in tables.items():
            table.to_csv(folder / f"{name}.csv", index=False)
        settings = f'format = 1\nname = "Testville"\n[years]\nscored = {list(years)}\n'
        (folder / "dataset.toml").write_text(f"{settings}[method]\n{method}", encoding="utf-8")
        return folder

    return make


@pytest.fixture(scope="session")
def make_facts(make_folder):
    def make(rule, **options):
        dataset = read_folder(make_folder(rule, **options), findings_stop=False)
        return find_facts(dataset.tables, dataset.config.years, dataset.config.method)

    return make


@pytest.fixture(scope="session")
def make_study(make_facts):
    return lambda rule, **options: study_approaches(make_facts(rule, **options))


@pytest.fixture(scope="session")
def linear():
    """Absence that rises with poverty and falls with the Asian share, plus noise."""

    def rule(shares, random):
        return 30 + shares["pct_poverty"] - shares["pct_asian"] + random.normal(0, 3, len(shares))

    return rule
