import io
import re

import numpy as np
import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser

from schoolpeers.pages import approaches
from schoolpeers.pages.approaches import KEY, PATH
from schoolpeers.publish.build import load_site
from tests.pages import all_pages, view_of

SLIPS = r"\b(nan|NaN|None|inf|undefined)\b|[−-]0\.0\b|\b1 (schools|others|bands)|\{[{%]|\*\*"


def read(site):
    """The view, once its page has rendered with no slip and no dead link within it."""
    html = all_pages(site, approaches)[PATH]()
    assert not re.search(SLIPS, LexborHTMLParser(html).css_first("main").text(separator=" "))
    assert set(re.findall(r'href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))
    return view_of(site, approaches, PATH)


@pytest.fixture(scope="module")
def read_city(make_folder):
    return lambda rule, **options: read(load_site(make_folder(rule, **options), draft=False))


def test_the_best_score_is_the_mean_of_the_leaders_scores_weighted_by_schools(example_site):
    study = example_site.shown.studies().approaches
    own = study.scores.query("criterion == 'explained_loo' and approach == '10a'")
    expected = 100 * np.average(own["value"], weights=own["schools"])
    assert read(example_site).scores.best_score == pytest.approx(expected)


def test_a_heat_map_outlines_the_leaders_of_each_band_and_dashes_a_tie(example_site):
    bands = example_site.shown.studies().approaches.by_band["absence"].values()
    leaders = [len(r.leaders) for own in bands for r in (own.ranking, own.ranking_with_prior)]
    marks = view_of(example_site, approaches, PATH).scores.heat_maps[0].drawing.marks
    assert marks.count('stroke-width="2"') == leaders.count(1) > 0
    assert marks.count('dasharray="3,2"') == sum(leaders) - leaders.count(1) > 0


def test_the_public_page_names_no_school_and_has_no_table_to_download(example_site):
    ((_, render),) = all_pages(example_site, approaches).items()
    html, schools = render(), example_site.shown.facts.tables.schools
    assert not [text for text in [*schools["school_id"], *schools["name"], ".csv"] if text in html]


@pytest.mark.parametrize(
    ("file", "codes"),
    [
        ("approaches", {*map(str, range(1, 10)), "10a", "10b"}),
        ("approaches-yardsticks", {"peer_shares", "prior_only"}),
    ],
)
def test_the_previews_tables_have_a_key_and_are_marked(example_preview, file, codes):
    table = pd.read_csv(io.BytesIO(approaches.pages(example_preview)[f"data/{file}.csv"]()))
    key = ["approach", "outcome", "grade_band", "year", "criterion"]
    assert list(table.columns) == [*key, "value", "schools", "caveats"] == list(KEY)
    assert set(table["approach"]) == codes
    assert set(table["outcome"]) == {"chronic_absence", "ela", "math", "graduation"}
    assert not table.duplicated(key).any()
    assert table["caveats"].str.startswith("Preliminary").all()


def test_the_conclusions_change_with_the_data(read_city, linear):
    effect = np.random.default_rng(5).normal(0, 10, 200)
    by_shares = read_city(lambda shares, random: 2 * linear(shares, random) - 15).scores
    by_school = read_city(lambda shares, random: random.normal(40 + effect, 1)).scores
    assert (by_shares.prior.winner, by_school.prior.winner) == ("", "last year alone")
    assert by_shares.prior.answer != by_school.prior.answer


def test_a_better_grouping_than_the_pages_own_is_admitted(read_city):
    view = read_city(lambda shares, random: random.normal(20 + shares["pct_economic_need"], 1))
    assert view.scores.grouping.winner == "need strata (6)"


def test_one_year_has_nothing_that_takes_two(read_city, linear):
    scores = read_city(linear, years=["2024-25"]).scores
    assert (scores.ranking_with_prior, scores.prior.result) == (None, "")
    assert "Next year, %" not in scores.by_criterion


def test_too_few_schools_get_the_descriptions_alone(read_city, linear):
    assert read_city(linear, schools=25).scores is None


def test_with_only_the_required_columns_the_page_has_what_could_not_run(read_city, linear):
    def required(tables):
        columns = ["school_id", "year", "enrollment", "pct_poverty"]
        tables["demographics"] = tables["demographics"][columns]

    scores = read_city(linear, edit=required).scores
    (not_run,) = (gap for gap in scores.left_out if "was not run" in gap)
    assert not_run.startswith("PCA need index (8)")
    assert any("“economic need”." in gap for gap in scores.left_out)
    assert scores.same_shares.result == ""


def test_clustering_in_blocks_is_disclosed(read_city, linear):
    assert read_city(linear, method="approach_block_schools = 100").split_bands == ["high"]


def test_the_real_cities_pages_have_no_slips(nyc_preview, chicago_preview):
    assert list(read(nyc_preview).scores.peers_beaten) == ["middle and high"]
    assert "English proficiency and math" in read(chicago_preview).scores.left_out[0]


def test_a_share_carried_from_the_year_before_is_counted_apart(read_city, linear):
    def hide(tables):
        black = tables["demographics"]["pct_black"].astype(str)
        black[[0, 200]] = ["97", "<2"]
        tables["demographics"]["pct_black"] = black

    assert read_city(linear, edit=hide).scores.shares["carried"] == 1
