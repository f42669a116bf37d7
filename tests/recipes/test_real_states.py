"""Oregon's and Georgia's own files, read here by pandas alone, give what the recipes import."""

import pandas as pd
import pytest

from schoolpeers.folder.read import read_folder
from schoolpeers.importers.catalogue import find_source
from schoolpeers.importers.run import import_files
from schoolpeers.pages.city.areas import Subject
from schoolpeers.pages.city.areas import areas as city_areas
from schoolpeers.pages.city.summary import rate_sentence
from schoolpeers.publish.build import load_site

RATE = "pct_chronically_absent"


def imported(state, real_data, tmp_path):
    if not (files := real_data / "states" / state).is_dir():
        pytest.skip(f"{files} is not here")
    import_files(find_source(state), files, tmp_path)
    return files, read_folder(tmp_path)


def assert_same(ours, theirs, within):
    """Every published number is there, and nothing else is a number."""
    ours, theirs = ours.dropna().sort_index(), pd.to_numeric(theirs, errors="coerce").dropna()
    assert len(ours) == len(theirs) > 0
    assert (
        (ours - theirs.set_axis(theirs.index.set_names(ours.index.names))).abs() <= within
    ).all()


def rates(table, by="school_id", **where):
    for column, value in where.items():
        table = table[table[column] == value]
    return table[table[f"{RATE}_mark"] == ""].set_index(by)[RATE]


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_oregons_rates_are_the_files_and_its_old_poverty_is_not_used(real_data, tmp_path):
    files, dataset = imported("oregon", real_data, tmp_path)
    tables, paths = dataset.tables, sorted(files.glob("regular*"))
    assert len(paths) == 5
    for path in paths:
        year = f"20{path.stem[-4:-2]}-{path.stem[-2:]}"
        rows = pd.read_excel(path, sheet_name=1, dtype=str, engine="calamine")
        schools = rows[rows["Institution Type"].str.endswith("School")]
        theirs = schools.set_index(["Student Group", "Institution ID"])[
            "Percent Chronically Absent"
        ]
        for name, ours in {
            "All Students": rates(tables.attendance, year=year, grade="all"),
            "Grade 9": rates(tables.attendance, year=year, grade="9"),
            "Homeless": rates(tables.groups, year=year, group="temp_housing"),
            "White": rates(tables.groups, year=year, group="white"),
        }.items():
            assert_same(ours, theirs[name], within=0.051)
        totals = rows[~rows.index.isin(schools.index) & (rows["Student Group"] == "All Students")]
        state = float(totals.set_index("District")["Percent Chronically Absent"]["State Level"])
        assert rates(tables.totals, "area", year=year)["Oregon"] == pytest.approx(state, abs=0.051)
    assert dataset.config.years.scored == ("2023-24", "2024-25")
    assert set(tables.demographics.dropna(subset="pct_poverty")["year"]) == {"2023-24", "2024-25"}


def test_georgias_rates_and_shares_are_the_files(real_data, tmp_path):
    files, dataset = imported("georgia", real_data, tmp_path)
    tables, rows = dataset.tables, pd.read_csv(next(files.glob("*.csv")), dtype=str)
    schools = rows[rows["DETAIL_LVL_DESC"] == "School"]
    schools = schools.set_axis(schools["SCHOOL_DSTRCT_CD"] + "-" + schools["INSTN_NUMBER"])

    def published(group):
        """TFS is a count of under ten students, whose rate is withheld."""
        is_few = schools[f"STUDENT_COUNT_{group}"] == "TFS"
        return schools[f"CHRONIC_ABSENT_PERC_{group}"].mask(is_few)

    assert_same(rates(tables.attendance), published("ALL"), within=0)
    for group, theirs in {"black": "BLACK", "poverty": "ED", "disabilities": "SWD"}.items():
        assert_same(rates(tables.groups, group=group), published(theirs), within=0)
    districts = rows[rows["DETAIL_LVL_DESC"] == "District"].set_index("SCHOOL_DSTRCT_NM")
    totals = rates(tables.totals, "area")
    assert_same(totals.drop("Georgia"), districts["CHRONIC_ABSENT_PERC_ALL"], within=0)
    assert totals["Georgia"] == 21.8
    counts = schools[["STUDENT_COUNT_LEP", "STUDENT_COUNT_ALL"]].fillna("0")
    learners, students = (pd.to_numeric(counts[name], errors="coerce") for name in counts)
    shares = tables.demographics.query("pct_english_learners_mark == ''").set_index("school_id")
    assert_same(shares["pct_english_learners"], 100 * learners / students, within=0.0051)


def test_oregons_public_figures_agree_and_give_away_no_tiny_school(real_data, tmp_path):
    imported("oregon", real_data, tmp_path)
    site = load_site(tmp_path, draft=False)
    totals, areas = site.shown.facts.tables.totals, site.shown.groups.areas
    # Its total, less its other schools, is the count at a hidden school of seven.
    assert "2022-23" not in set(totals.query("area == 'Harney County SD 3'")["year"])
    latest = "year == '2024-25'"
    (official,) = totals.query(f"area == 'Oregon' and {latest}")[RATE]
    everyone = areas.query(
        f"kind == 'city' and basis == 'publisher' and group == 'all' and {latest}"
    )
    assert everyone["rate"].tolist() == [round(official, 1)]
    home = Subject(site, city_areas(site)["city", "Oregon"], site.config.outcomes["absence"])
    assert "charter" not in rate_sentence(home, home.rates.official).doubts
    assert "charter" in rate_sentence(home, home.rates.summed).doubts
