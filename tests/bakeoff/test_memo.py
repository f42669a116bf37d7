"""The memo, the flip-diff page and data/bakeoff.csv, as built."""

import io
import re
from dataclasses import replace
from importlib.resources import files

import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser

from schoolpeers.pages import flips, methodology
from schoolpeers.pages.site import Site
from schoolpeers.publish.build import load_site
from schoolpeers.simulate import write_city
from tests.bakeoff import cities
from tests.reading import slips, text_of

LINKED_FROM_SCHOOL_PAGES = "peers decile expected usual-range gate trend recovery composition "
LINKED_FROM_SCHOOL_PAGES += "coherence official"
DEFINITIONS = {str(number) for number in (0, 1, 2, 3, 4, 5, 10, 100)}


def memo(site):
    return methodology.pages(site)[methodology.PATH]()


def assert_reads_well(html):
    tree, text = LexborHTMLParser(html), text_of(html)
    ids = [node.id for node in tree.css("[id]")]
    targets = {link.attributes["href"][1:] for link in tree.css('a[href^="#"]')}
    assert len(ids) == len(set(ids)) and targets <= set(ids)
    assert slips(text) == re.findall(r"\*\*|\{:|\]\(|\\|[\ue000\ue001]", text) == []


@pytest.fixture(scope="module")
def example_memo(example_site):
    return memo(example_site)


def test_the_public_memo_names_no_school(example_site, example_memo):
    schools = example_site.shown.facts.tables.schools
    text = text_of(example_memo)
    assert [name for name in schools["name"] if name in text] == []
    assert [key for key in schools["school_id"] if key in example_memo] == []
    assert "lists/flips" not in example_memo


def test_a_public_build_has_neither_the_flips_nor_the_table(example_site):
    assert list(methodology.pages(example_site) | flips.pages(example_site)) == [methodology.PATH]


def test_the_charts_do_not_depend_on_which_school_is_which(example_site, example_memo):
    shown = example_site.shown
    fits = {year: replace(f, scores=f.scores.iloc[::-1]) for year, f in shown.model.fits.items()}
    adjusted = {year: rows.iloc[::-1] for year, rows in shown.facts.adjusted.items()}
    backwards = replace(
        shown,
        model=replace(shown.model, fits=fits, scores=shown.model.scores.iloc[::-1]),
        facts=replace(shown.facts, adjusted=adjusted),
    )
    assert example_memo.count("<svg") == 5
    assert memo(Site(backwards)) == example_memo


def test_the_memo_follows_the_editors_choice_about_race(example_preview, example, example_memo):
    with_race = memo(Site(replace(example_preview.shown, model=example.results.models[True])))
    assert "The model shown does not use race" in text_of(example_memo)
    assert "The model shown uses race" in text_of(with_race)
    assert_reads_well(with_race)


def test_no_result_is_typed_into_the_words():
    """What is left is the definitions' own numbers. The claims quote their sources."""
    for file in (files("schoolpeers.content") / "methodology").iterdir():
        words = re.sub(r"\{[{%#].*?[}%#]\}", "", file.read_text(encoding="utf-8"), flags=re.S)
        typed = set(re.findall(r"(?<![D\d])\d+(?:[.,-]\d+)*", words))
        assert file.name == "claims.md" or typed <= DEFINITIONS, file.name


def noise(random, school, size):
    return random.normal(0, size, len(school))


@pytest.mark.parametrize(
    ("rate", "says", "does_not_say"),
    [
        (
            lambda s, r: 15 + 0.4 * s.pct_economic_need + 6 * s.lasting + noise(r, s, 2),
            "use the gap from expected (c). It is the only candidate",
            "fails our test",
        ),
        (
            lambda s, r: 30 + 20 * ((s.pct_poverty - 50) / 40) ** 2 + noise(r, s, 2),
            "use the gap from expected (c)",
            "Recommendation No status",
        ),
        (
            lambda s, r: 30 + 4 * s.lasting + r.normal(0, 9) * (abs(s.pct_poverty - 50) / 20 - 1),
            "use the peer percentile (a)",
            "a school stands, use the gap",
        ),
        (
            lambda s, r: 30 + 0.2 * s.pct_poverty + noise(r, s, 6),
            "fails our test of stability from year to year",
            "For status",
        ),
        (
            lambda s, r: 30 + 12 * (s.region == "North") + 4 * s.lasting + noise(r, s, 1),
            "(c) fails on region",
            "For status",
        ),
    ],
    ids=["need unseen by peers", "a lasting curve", "a curve that shifts", "noise", "region"],
)
def test_the_recommendation_changes_when_the_data_call_for_it(tmp_path, rate, says, does_not_say):
    text = text_of(memo(load_site(cities.made_to_order(tmp_path, rate), draft=False)))
    assert says in text and does_not_say not in text


@pytest.mark.parametrize(
    ("city", "says"),
    [
        (cities.one_year, ["Not scored: only one year is scored", "This is provisional"]),
        (cities.no_baseline, ["the data name no baseline year", "there is no gate"]),
        (cities.few_schools, ["too few to fit one", "No status measure can be recommended"]),
        (cities.too_few_for_race, ["every result here is without race"]),
        (cities.required_columns, ["Region could not be tested", "no official comparison"]),
        (cities.no_school_compared, ["none is compared"]),
    ],
)
def test_a_thin_folder_gets_a_memo_that_says_what_is_missing(tmp_path, city, says):
    write_city(city(), tmp_path)
    site = load_site(tmp_path, draft=True)
    built = {path: page() for path, page in (methodology.pages(site) | flips.pages(site)).items()}
    html = built[methodology.PATH]
    assert [words for words in says if words not in text_of(html)] == []
    assert all(f'id="{anchor}"' in html for anchor in LINKED_FROM_SCHOOL_PAGES.split())
    assert_reads_well(html)
    assert_reads_well(built[flips.FLIPS])


def test_new_yorks_memo_explains_why_d_fails(nyc_preview):
    html = memo(nyc_preview)
    assert_reads_well(html)
    assert "Candidate (d) fails, and that is built into it" in text_of(html)
    assert "The middle band in 2023-24: 255 schools, with rates 18.4 points above" in text_of(html)


def test_chicagos_memo_lists_its_changed_setting(chicago_preview):
    html = memo(chicago_preview)
    assert_reads_well(html)
    assert "<code>peers</code> is 15, where the default is 40" in html
    assert "Not scored: the data have no official comparison figures" in text_of(html)


def test_the_table_has_one_row_per_candidate_and_statistic(example_preview, example):
    table = pd.read_csv(io.StringIO(methodology.pages(example_preview)["data/bakeoff.csv"]()))
    values = table.set_index(["candidate", "statistic"])["value"]
    contests = example.bakeoff.summary.contests
    assert list(table.columns[:4]) == ["candidate", "criterion", "statistic", "value"]
    assert values.index.is_unique and values.notna().all()
    assert set(table["candidate"]) == {"raw", *"abcd"} and set(table["criterion"]) == {
        1,
        2,
        3,
        4,
        5,
    }
    assert values["c", "stability"] == pytest.approx(contests[True].score("c", 1))
    assert values["c", "stability_no_race"] == pytest.approx(contests[False].score("c", 1))


def test_the_flip_page_links_every_school_that_flips(example_preview, example):
    pages, names = flips.pages(example_preview), example.bakeoff.names
    html, table = pages[flips.FLIPS](), pd.read_csv(io.StringIO(pages[flips.CSV_PATH]()))
    latest = {(diff.first, diff.second): diff.schools for diff in names.flips[True]}
    flipped = [*latest.values(), *names.robustness_flips.values()]
    assert len(latest) == 6
    assert set(re.findall(r'schools/([^/"]+)/', html)) == {
        i for rows in flipped for i in rows.index
    }
    assert len(table) == sum(len(d.schools) for diffs in names.flips.values() for d in diffs)
    assert_reads_well(html)
