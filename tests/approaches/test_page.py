import io
import re

import numpy as np
import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser

from schoolpeers.formats import percent
from schoolpeers.pages.approaches import PATH, pages
from schoolpeers.publish.build import load_site

SLIPS = r"\b(nan|NaN|None|inf|undefined)\b|[−-]0\.0\b|\b1 (schools|others|bands)|\{[{%]|\*\*"


def read(site):
    html = pages(site)[PATH]()
    text = " ".join(LexborHTMLParser(html).css_first("main").text(separator=" ").split())
    assert not re.search(SLIPS, text)
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))
    return text


@pytest.fixture(scope="module")
def read_city(make_folder):
    return lambda rule, **options: read(load_site(make_folder(rule, **options), draft=False))


def test_the_answer_comes_first_and_is_the_studys(example_site):
    text, best = read(example_site), example_site.shown.studies().approaches.overall.ranking[0]
    assert text.index(f"It explained {percent(100 * best.score, 1)}") < text.index("A score of")
    assert "halved" not in text


def test_the_page_names_no_school(example_site):
    html, schools = pages(example_site)[PATH](), example_site.shown.facts.tables.schools
    assert not [text for text in [*schools["school_id"], *schools["name"]] if text in html]


def test_only_the_preview_has_the_tables_of_scores(example_site, example_preview):
    assert list(pages(example_site)) == [PATH]
    assert ".csv" not in pages(example_site)[PATH]()
    table = pd.read_csv(io.StringIO(pages(example_preview)["data/approaches.csv"]()))
    key = ["approach", "outcome", "grade_band", "year", "criterion"]
    assert list(table.columns[:6]) == [*key, "value"]
    assert set(table["approach"]) == {*map(str, range(1, 10)), "10a", "10b"}
    assert not table.duplicated(key).any()


def test_the_conclusions_change_with_the_data(read_city, linear):
    effect = np.random.default_rng(5).normal(0, 10, 200)
    by_shares = read_city(lambda shares, random: 2 * linear(shares, random) - 15)
    by_school = read_city(lambda shares, random: random.normal(40 + effect, 1))
    assert "Regression (10a) led" in by_shares
    assert "result matter most? No." in by_shares
    assert "result matter most? Yes." in by_school


def test_a_better_grouping_than_the_pages_own_is_admitted(read_city):
    text = read_city(lambda shares, random: random.normal(20 + shares["pct_economic_need"], 1))
    assert "It is not the best here: need strata (6) predicted" in text


def test_one_year_says_what_takes_two(read_city, linear):
    text = read_city(linear, years=["2024-25"])
    assert "Approaches 5 and 10b were not run" in text
    assert "There is no score for the next year" in text


def test_too_few_schools_get_the_reason_and_the_descriptions(read_city, linear):
    text = read_city(linear, schools=25)
    assert "could not be compared for Testville" in text
    assert "Gaussian mixture" in text


def test_with_only_the_required_columns_the_page_says_what_could_not_run(read_city, linear):
    def required(tables):
        columns = ["school_id", "year", "enrollment", "pct_poverty"]
        tables["demographics"] = tables["demographics"][columns]

    text = read_city(linear, edit=required)
    assert "PCA need index (8) was not run" in text
    assert "Poverty stands in for it" in text


def test_clustering_in_blocks_is_disclosed(read_city, linear):
    text = read_city(linear, method="approach_block_schools = 100")
    assert "more than 100 schools is halved" in text


def test_the_real_cities_pages_have_no_slips(nyc_preview, chicago_preview):
    assert "Regression (10a) led" in read(nyc_preview)
    assert "Not scored: English (ELA) and math" in read(chicago_preview)


def test_a_share_carried_from_the_year_before_is_not_called_a_median(read_city, linear):
    def hide(tables):
        black = tables["demographics"]["pct_black"].astype(str)
        black[[0, 200]] = ["97", "<2"]
        tables["demographics"]["pct_black"] = black

    assert "The filled values include 1 bound far under" in read_city(linear, edit=hide)
