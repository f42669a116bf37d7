"""The files that hold many schools: right, explained, and with nothing gated in them."""

import io
from dataclasses import replace

import pandas as pd
import pytest

from schoolpeers.formats import percent
from schoolpeers.pages import city, compare, directory, downloads, search
from schoolpeers.pages.school.download import HEADER
from schoolpeers.pages.site import Site
from schoolpeers.publish.build import load_site
from tests.reading import text_of

BY_SCHOOL = "data/absence-by-school.csv"


def rendered(site, *sections):
    return {path: render() for each in sections for path, render in each.pages(site).items()}


def table(text):
    return pd.read_csv(io.StringIO(text), dtype={"school_id": str})


@pytest.fixture(scope="module")
def files(example_site):
    return rendered(example_site, downloads)


def test_every_column_of_every_download_is_in_the_dictionary(files):
    parts = files[downloads.PATH].split("<h3")
    for path in files.keys() - {downloads.PATH}:
        (dictionary,) = [part for part in parts if path in part]
        for column in table(files[path]).columns:
            assert f"<code>{column}</code>" in dictionary, path


def test_every_column_of_a_schools_own_file_is_in_the_dictionary(files):
    (dictionary,) = [part for part in files[downloads.PATH].split("<h3") if "numbers.csv" in part]
    assert [column for column in HEADER if f"<code>{column}</code>" not in dictionary] == []


def test_the_rates_are_the_folders_and_a_bound_is_never_given_as_a_rate(example_site, files):
    given = example_site.shown.facts.tables.attendance.query("grade == 'all'")
    rows = given.merge(table(files[BY_SCHOOL]), on=["school_id", "year"], suffixes=("_given", ""))
    exact = rows["pct_chronically_absent_mark"] == ""
    assert len(rows) == len(given)
    assert rows.loc[exact, "pct_chronically_absent"].tolist() == pytest.approx(
        rows.loc[exact, "pct_chronically_absent_given"].tolist(), abs=1e-4
    )
    assert rows.loc[~exact, "pct_chronically_absent"].isna().all()
    assert "suppressed" in set(rows.loc[~exact, "not_exact"])


def test_a_note_is_on_just_the_rows_that_it_matches(files):
    rows = table(files[BY_SCHOOL])
    matching = rows.eval("year == '2024-25' and grade_band == 'middle' and sector == 'district'")
    assert matching.any()
    assert rows["notes"].fillna("").str.contains("new attendance system").equals(matching)


def test_a_name_stays_text_in_every_download_and_page(town):
    schools = pd.read_csv(town / "schools.csv", dtype=str)
    schools.loc[0, ["name", "district"]] = ["=1+1 <b>Academy</b>", "<i>North"]
    schools.to_csv(town / "schools.csv", index=False)
    files = rendered(load_site(town, draft=False), downloads, city, directory)
    for path in (BY_SCHOOL, "data/school-directory.csv"):
        assert "'=1+1 <b>Academy</b>" in set(table(files[path])["name"])
    for path, html in files.items():
        assert not path.endswith(".html") or ("<b>Academy" not in html and "<i>North" not in html)


def test_no_file_of_many_schools_depends_on_an_adjusted_measure(example_site):
    shown = example_site.shown
    raw_alerts = shown.model.alerts.query("kind != 'far_under'")
    assert len(raw_alerts) < len(shown.model.alerts)
    without = replace(
        shown,
        facts=replace(
            shown.facts,
            standing=shown.facts.standing[["school_id", "year", "rate", "decile"]],
            peers={},
            official=None,
        ),
        model=replace(shown.model, scores=None, lagged=None, trend=None, alerts=raw_alerts),
    )
    sections = (city, directory, search)
    assert rendered(Site(without), *sections) == rendered(example_site, *sections)
    for path in downloads.pages(example_site).keys() - {downloads.PATH}:
        assert downloads.pages(Site(without))[path]() == downloads.pages(example_site)[path]()


def test_a_compare_file_holds_one_schools_figures_under_the_public_model(example_preview):
    files = rendered(example_preview, compare)
    scores = example_preview.shown.model.scores.query("year == '2024-25'")
    assert not example_preview.shown.model.race
    for score in scores.itertuples():
        script = files[f"compare/schools/{score.school_id}.js"]
        assert script.count(r"data-row=\"expected\"") == 1
        assert any(f">{percent(score.expected, n)}<small>" in script for n in (1, 2, 3))
    assert not any(school_id in files[compare.PATH] for school_id in scores["school_id"])


def test_only_the_preview_points_to_its_tables(files, example_preview):
    assert "measures.csv" not in files[downloads.PATH]
    assert "measures.csv" in text_of(downloads.pages(example_preview)[downloads.PATH]())
