"""Odd but legal folders go through `check`, the preview, `sign-off` and the public build."""

import csv
import json
import re
from importlib import resources
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser

from schoolpeers.cli import main
from schoolpeers.errors import UserError
from schoolpeers.folder.read import read_folder
from tests.reading import slips, text_of
from tests.whole.state import LATEST, YEARS, make_state, years_up_to

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")

ASSETS = resources.files("schoolpeers.templates") / "assets"
MARKUP = """=1+1 <script>zq()</script> <zq> "q' **zq** [zq](zq.html) {{ 7*191 }} | &amp; `zq`"""
LISTS = ("status", "trend", "recovery", "coherence")


def run(*words):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8-sig", "replace")
        for path in found
    }


def publish(state, folder, by="An editor", release=LISTS):
    """The files of the preview, and of the public site once the lists are signed off."""
    data = state.save(folder / "data")
    run("check", data)
    run("--data", data, "--draft", "--out", folder / "preview")
    preview = files_in(folder / "preview")
    command = LexborHTMLParser(preview["checkpoint/index.html"]).css_first("pre").text()
    seen = re.search(r"--fingerprint \w+", command)[0].split()
    run("sign-off", data, *seen, "--by", by, "--race", "without", "--release", ",".join(release))
    run("--data", data, "--out", folder / "site")
    return preview, files_in(folder / "site")


def one_school():
    return make_state(1)


def one_year():
    return make_state(12, [LATEST])


def gaps_between_years():
    return make_state(25, ["2016-17", "2021-22", LATEST])


def thirty_years():
    return make_state(3, years_up_to(LATEST, 30))


def a_year_after_the_scored_ones():
    state = make_state(12)
    state.settings["years"] = {"scored": list(YEARS[1:3]), "baseline": YEARS[0]}
    return state


def only_charters():
    state = make_state(3)
    state.schools["sector"] = "charter"
    return state


def the_same_rate_everywhere_and_no_counts():
    state = make_state(25)
    state.attendance = state.attendance[["school_id", "year"]].assign(pct_chronically_absent=25)
    return state


def other_scripts_and_two_adjusted_sectors():
    state = make_state(12)
    state.schools["name"] = ["北京第一中学", "مدرسة النور", "Школа"] * 4
    state.schools["district"] = ["東区", "西区"] * 6
    state.schools["grade_band"] = ["K-8", "प्राथमिक"] * 6
    state.schools["sector"] = ["district", "charter", "virtual"] * 4
    state.settings["method"] = {"adjusted_sectors": ["district", "charter"]}
    for table in (state.schools, state.attendance, state.demographics):
        table["school_id"] = "学" + table["school_id"]
    return state


@pytest.mark.parametrize(
    "make",
    [
        one_school,
        one_year,
        gaps_between_years,
        thirty_years,
        a_year_after_the_scored_ones,
        only_charters,
        the_same_rate_everywhere_and_no_counts,
        other_scripts_and_two_adjusted_sectors,
    ],
)
def test_every_page_of_an_odd_folder_reads_well(make, tmp_path):
    state = make()
    for files in publish(state, tmp_path):
        assert {f"schools/{id_}/index.html" for id_ in state.schools["school_id"]} <= set(files)
        for path, body in files.items():
            if path.endswith(".html"):
                assert slips(text_of(re.sub("</?code>", "", body))) == [], path
            elif path.endswith((".csv", ".svg")):
                assert not re.search(r"\b(nan|inf)\b", body, re.IGNORECASE), path


@pytest.fixture(scope="module")
def marked_up(tmp_path_factory):
    state = make_state(30)
    schools = state.schools
    for column in ("name", "grade_band", "district", "region"):
        schools[column] = f"{MARKUP} " + schools[column]
    schools[["admission", "topics", "grades", "address", "phone", "building"]] = MARKUP
    schools.loc[29, "sector"] = MARKUP
    state.settings |= {
        "name": MARKUP,
        "site": {"name": MARKUP},
        "labels": dict.fromkeys([*schools, *state.demographics, MARKUP], MARKUP),
        "sources": {"attendance": dict.fromkeys(["title", "publisher", "note"], MARKUP)},
        "notes": [{"text": MARKUP}, {"text": MARKUP, "kind": "response", "school_ids": ["0001"]}],
        "method": {"cluster_grade_band": schools["grade_band"][1]},
    }
    return publish(state, tmp_path_factory.mktemp("marked-up"), by=MARKUP)


@pytest.mark.parametrize("shown", [0, 1], ids=["preview", "public"])
def test_a_users_text_stays_text_in_every_file(marked_up, shown):
    files = marked_up[shown]
    assert text_of(files["schools/0001/index.html"], "h1") == f"{MARKUP} Number 101 School"
    assert MARKUP in text_of(files["lists/status/index.html"])
    for path, body in files.items():
        assert "1337 |" not in body, path
        if path.endswith((".html", ".svg")):
            tree = LexborHTMLParser(body)
            assert not tree.css("zq, [href='zq.html']"), path
            made = tree.css("script, strong, code")
            assert not {"zq", "zq()"} & {node.text() for node in made}, path
        if path.endswith(".svg"):
            ElementTree.fromstring(body)
        elif path.endswith(".csv"):
            cells = {cell for row in csv.reader(body.splitlines()) for cell in row}
            assert not [cell for cell in cells if cell.startswith("=")], path
        elif path.endswith(".js") and "zq" in body:
            for statement in body.splitlines():
                json.loads(statement.partition("=")[2].removesuffix(";"))


def test_a_site_has_these_files_and_no_others(tmp_path):
    state = make_state(25)
    preview, public = publish(state, tmp_path, release=["status"])
    pages = ["clusters", "compare", "corrections", "data", "guide", "schools", "lists"]
    pages += ["methodology", "methodology/approaches", "sectors/district", "regions/lake"]
    pages += ["districts/east", "districts/west", "lists/status", "breakdowns", "embed"]
    expected = {".schoolpeers", "index.html", "404.html", "corrections/record.json"}
    expected |= {f"{page}/index.html" for page in pages} | {"lists/status/status.csv"}
    expected |= {"assets/search-data.js", "assets/directory-data.js"}
    expected |= {f"assets/directory/{t}{year}.js" for t in ("absence/", "needs-") for year in YEARS}
    expected |= {f"assets/{asset.name}" for asset in ASSETS.iterdir()}
    tables = ["absence-by-area", "absence-by-school", "school-directory"]
    expected |= {f"data/{table}.csv" for table in tables} | {"data/school-data.xlsx"}
    for school in state.schools["school_id"]:
        files = ("index.html", "chart.svg", "numbers.csv", "lookup.js")
        expected |= {f"schools/{school}/{file}" for file in files}
        expected.add(f"compare/schools/{school}.js")
    expected |= {path for path in public if path.startswith("embed/charts/")}
    assert set(public) == expected

    gated = {".gitignore", "checkpoint/index.html", "leads/index.html", "leads/absence.csv"}
    gated |= {
        path for path in preview if path.startswith(("embed/charts/leads-", "embed/charts/list-"))
    }
    for name in (*LISTS, "flips"):
        gated |= {f"lists/{name}/index.html", f"lists/{name}/{name}.csv"}
    tables = ["measures", "schools", "bakeoff", "approaches", "approaches-yardsticks", "clusters"]
    gated |= {f"data/{table}.csv" for table in [*tables, "readings", "groups"]}
    assert set(preview) == expected | gated


def blanked(column, year):
    state = make_state(3)
    state.demographics.loc[state.demographics["year"] == year, column] = None
    return state


def test_a_year_without_poverty_is_never_scored(tmp_path):
    state = blanked("pct_poverty", LATEST)
    dataset = read_folder(state.save(tmp_path / "chosen"))
    assert dataset.config.years.scored == YEARS[1:3]
    assert f"{LATEST} has rates, but has no pct_poverty" in dataset.notices[-1]
    state.settings["years"] = {"scored": list(YEARS[1:])}
    with pytest.raises(UserError, match=f"no pct_poverty in demographics for {LATEST}"):
        read_folder(state.save(tmp_path / "given"))


def test_a_share_that_one_scored_year_lacks_is_reported(tmp_path):
    dataset = read_folder(blanked("pct_disabilities", LATEST).save(tmp_path / "data"))
    assert dataset.notices[-1].startswith(f"No school has pct_disabilities in {LATEST},")


@pytest.mark.parametrize("mark", ["s", "<50"])
def test_a_year_of_hidden_rates_is_passed_over_aloud(tmp_path, mark):
    state = make_state(3)
    absent = state.attendance["chronically_absent"].astype(str)
    state.attendance["chronically_absent"] = absent.mask(state.attendance["year"] == LATEST, mark)
    dataset = read_folder(state.save(tmp_path / "data"))
    assert dataset.config.years.latest == YEARS[2]
    assert dataset.notices[-1] == f"{LATEST} has no exact whole-school rate, so it is not scored."


def test_a_grade_band_keeps_its_vowel_signs(tmp_path):
    dataset = read_folder(other_scripts_and_two_adjusted_sectors().save(tmp_path / "data"))
    assert set(dataset.tables.schools["grade_band"]) == {"k-8", "प्राथमिक"}
