"""The memo's view, its page and data/bakeoff.csv."""

import io
import pickle
import re
from dataclasses import replace
from importlib.resources import files

import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser

from schoolpeers.pages import methodology
from schoolpeers.pages.site import Site
from schoolpeers.publish.build import load_site
from schoolpeers.render.renderer import Renderer
from schoolpeers.simulate import simulate_city, write_city
from schoolpeers.views.page import Page
from tests.bakeoff import cities
from tests.reading import slips, text_of
from tests.whole.state import LATEST, YEARS, make_state

LINKED_FROM_OTHER_PAGES = {
    *("peers", "decile", "expected", "usual-range", "gate", "trend", "recovery", "composition"),
    *("coherence", "official", "reading", "track-record", "nearby", "provisional", "alerts"),
}
DEFINITIONS = {str(number) for number in (0, 1, 2, 3, 4, 5, 10, 100)}
CONTENT = list((files("schoolpeers.content") / "methodology").iterdir())


def memo_of(site):
    """Its view, once its page is seen to be whole and to name no school."""
    page = methodology.pages(site)[methodology.PATH]()
    html = Renderer(site.view()).render(methodology.PATH, page)
    tree, text = LexborHTMLParser(html), text_of(html)
    ids = [node.id for node in tree.css("[id]")]
    captions = [node.text() for node in tree.css("caption")]
    targets = {link.attributes["href"].partition("#")[2] for link in tree.css('main a[href*="#"]')}
    assert len(ids) == len(set(ids)) and targets | LINKED_FROM_OTHER_PAGES <= set(ids)
    assert len(captions) == len(set(captions))
    assert slips(text) == re.findall(r"\*\*|\{:|\]\(|\\|[\ue000\ue001]", text) == []
    assert [name for name in site.shown.facts.tables.schools["name"] if name in text] == []
    assert ("lists/flips" in html) == (site.shown.preview is not None)
    return page.view


def memo_of_state(state, folder):
    return memo_of(load_site(state.save(folder / "data"), draft=False))


def row(table, heading):
    (found,) = (cells for cells in table.rows if getattr(cells[0], "text", cells[0]) == heading)
    return list(found[1:])


@pytest.fixture(scope="module")
def memo(example_site):
    return memo_of(example_site)


def test_the_view_holds_plain_values_and_no_school(example_site, memo):
    held, ids = pickle.dumps(memo), example_site.shown.facts.tables.schools["school_id"]
    assert [word for word in ("numpy", "pandas", *ids) if word.encode() in held] == []


def test_a_public_build_has_the_memo_and_its_embeds_but_not_the_table(example_site, memo):
    pages = methodology.pages(example_site)
    embedded = {figure.embed: figure for figure in memo.figures.values() if figure.embed}
    assert set(pages) == {methodology.PATH, *embedded} and methodology.keys(example_site) == []
    for path, figure in embedded.items():
        assert pages[path]() == Page("embed/chart.html", figure, figure.headline)


def test_the_charts_do_not_depend_on_which_school_is_which(example_site, memo):
    shown = example_site.shown
    fits = {year: replace(f, scores=f.scores.iloc[::-1]) for year, f in shown.model.fits.items()}
    adjusted = {year: rows.iloc[::-1] for year, rows in shown.facts.adjusted.items()}
    backwards = replace(
        shown,
        model=replace(shown.model, fits=fits, scores=shown.model.scores.iloc[::-1]),
        facts=replace(shown.facts, adjusted=adjusted),
    )
    assert all(memo.figures.values())
    assert memo_of(Site(backwards)).figures == memo.figures


def test_the_memo_follows_the_editors_choice_about_race(example_preview, example, memo):
    results = example.results
    shown = replace(
        example_preview.shown, model=results.models[True], outcomes=results.outcomes(True)
    )
    chosen = memo_of(Site(shown))
    assert (memo.contest.model, chosen.contest.model) == ("without race", "with race")
    assert (chosen.contest, chosen.other_contest) == (memo.other_contest, memo.contest)
    assert chosen.absence.r_squared == results.models[True].fits[LATEST].r_squared
    assert chosen.absence.confirmed.total == results.verdicts[True].status["confirmed"].sum()


def test_the_words_have_no_typed_result_and_no_computing():
    """What is left is the definitions' own numbers. The claims quote their sources."""
    for file in CONTENT:
        source = file.read_text(encoding="utf-8")
        words = re.sub(r"\{[{%#].*?[}%#]\}", "", source, flags=re.S)
        typed = set(re.findall(r"(?<![D\d])\d+(?:[.,-]\d+)*", words))
        assert file.name == "claims.md" or typed <= DEFINITIONS, file.name
        assert re.findall(r"\{%-? (?:set|macro) |\| (?:select|reject|sort|map)", source) == []


def noise(random, school, size):
    return random.normal(0, size, len(school))


@pytest.mark.parametrize(
    ("rate", "results", "failed_factor"),
    [
        (
            lambda s, r: 15 + 0.4 * s.pct_economic_need + 6 * s.lasting + noise(r, s, 2),
            ["out", "wins", "out"],
            "",
        ),
        (
            lambda s, r: 30 + 4 * s.lasting + r.normal(0, 9) * (abs(s.pct_poverty - 50) / 20 - 1),
            ["wins", "passes", "out"],
            "",
        ),
        (lambda s, r: 30 + 0.2 * s.pct_poverty + noise(r, s, 6), ["out", "out", "out"], ""),
        (
            lambda s, r: 30 + 12 * (s.region == "North") + 4 * s.lasting + noise(r, s, 1),
            ["out", "out", "out"],
            "region",
        ),
    ],
    ids=["need unseen by peers", "a curve that shifts", "noise", "region"],
)
def test_the_result_changes_when_the_data_call_for_it(tmp_path, rate, results, failed_factor):
    memo = memo_of(load_site(cities.made_to_order(tmp_path, rate), draft=False))
    assert row(memo.contest.scores, "Result")[1:] == results
    assert memo.contest.failed_factor == failed_factor
    assert bool(memo.failures) == (results[1] == "out")


@pytest.mark.parametrize(
    ("city", "lacks"),
    [
        (cities.one_year, lambda m: [m.contest.stability, m.absence.track_record, m.raw.recovery]),
        (cities.no_baseline, lambda m: [m.checks.baseline, m.checks.gate, m.raw.recovery]),
        (cities.few_schools, lambda m: [m.has_model, m.absence, m.contest.winner]),
        (cities.too_few_for_race, lambda m: [m.other_contest]),
        (cities.required_columns, lambda m: [m.official.check, m.outcomes, m.groups]),
        (cities.no_school_compared, lambda m: [m.compared.schools, *m.figures.values()]),
    ],
)
def test_a_thin_folder_gets_a_whole_memo_without_what_it_cannot_have(tmp_path, memo, city, lacks):
    write_city(city(), tmp_path)
    assert not any(lacks(memo_of(load_site(tmp_path, draft=True))))
    assert all(lacks(memo))


def test_shares_that_are_carried_or_unknown_and_jumps_are_counted(tmp_path):
    state = make_state()
    rows, ids = state.demographics, state.demographics["school_id"]
    is_latest = rows["year"] == LATEST
    rows.loc[is_latest & ids.isin(["0002", "0003"]), "pct_poverty"] = None
    rows.loc[ids == "0004", "pct_disabilities"] = None
    rows.loc[ids == "0005", "pct_poverty"] = None
    rows["enrollment"] = 500 + rows.index % 7
    rows.loc[is_latest & (ids == "0006"), "enrollment"] = 800
    state.attendance.loc[is_latest & (ids == "0007"), "chronically_absent"] = 0
    memo = memo_of_state(state, tmp_path)
    found = memo.compared
    assert (found.schools, found.filled, found.carried, found.jumped) == (58, 3, 2, 1)
    assert row(memo.data.universe, "No poverty or economic need") == [1, 1, 1]
    assert (memo.raw.recovery.schools, memo.raw.recovery.extreme) == (59, 1)


def test_a_year_without_demographics_is_provisional_and_its_change_like_for_like(tmp_path, memo):
    state = make_state(120)
    state.demographics = state.demographics.query("year != @LATEST")
    state.attendance = state.attendance.query("year != @LATEST or school_id <= '0090'")
    early = memo_of_state(state, tmp_path)
    assert early.data.is_provisional and not memo.data.is_provisional
    assert "provisional" in early.figures["readings"].note
    schools, cover, basis = row(early.data.changes, "District")
    assert (schools, basis) == (90, "these alone") and 70 < cover < 80


def test_an_accepted_break_is_listed_with_its_reason(tmp_path):
    state = make_state()
    rows = state.demographics
    rows["pct_poverty"] = rows["pct_poverty"].mask(rows["year"] >= YEARS[2], lambda p: p * 0.4)
    finding = f"changed definition: pct_poverty, {YEARS[2]}"
    state.settings["accepted"] = [{"findings": [finding], "reason": "A *new* test of income."}]
    data = memo_of_state(state, tmp_path).data
    assert data.breaks.rows == [("Poverty", YEARS[2], "all")]
    assert [text.endswith("A *new* test of income.") for text in data.accepted] == [True]
    assert data.caveats == []


def test_each_outcome_says_where_its_range_misses_and_that_its_readings_change(tmp_path):
    strict = {"coverage_points": 1, "coverage_errors": 0, "reading_holds": 100, "scale": "straight"}
    write_city(cities.with_settings(simulate_city(150), method=strict), tmp_path)
    site = load_site(tmp_path, draft=False)
    memo = memo_of(site)
    for totals, misses in [(memo.absence, memo.range_misses), *memo.outcomes.compared]:
        held = site.shown.outcomes[totals.outcome.key].coverage["range_holds"]
        assert len(misses) == (~held.round(9).between(94, 96)).sum() > 0
        assert not totals.curved
    assert any(totals.track_record.often_changes for totals, _ in memo.outcomes.compared)


def test_new_yorks_readings_and_their_tests(nyc_preview):
    memo = memo_of(nyc_preview)
    absence, others = memo.absence, [totals for totals, _ in memo.outcomes.compared]
    assert memo.figures["readings"].table.column("Schools") == [344, 697, 151, 287]
    assert (absence.directed, absence.confirmed.total, memo.compared.loose) == (631, 32, 295)
    assert [(t.schools, t.curved, t.track_record.cases) for t in (absence, *others)] == [
        (1479, False, 1216),
        (1114, True, 771),
        (1075, True, 775),
        (404, True, 174),
    ]
    assert memo.checks.range_trials.column("Groups") == [17] * 6 and memo.range_misses == []
    assert [band for _, band, _, _ in memo.official.unusable][1] == "middle"


def test_an_outcomes_totals_are_those_of_its_own_list_and_readings(example, memo):
    for totals in (memo.absence, *(totals for totals, _ in memo.outcomes.compared)):
        key = totals.outcome.key
        rows = example.results.outcome(key, False).readings.set_index(["year", "school_id"])
        before, now = (rows.loc[year, "reading"] for year in totals.years[-2:])
        directed = now[now.isin(["higher", "lower"])].to_dict()
        listed = example.results.status(key, False).query("confirmed")["side"].to_dict()
        assert totals.repeated == len(directed.items() & before.to_dict().items()) > 0
        assert totals.confirmed_alike == len(directed.items() & listed.items())
        assert totals.confirmed.total == len(listed)


def test_chicagos_memo_is_of_the_model_in_use_from_summary_to_chart(chicago_preview):
    memo = memo_of(chicago_preview)
    assert (memo.contest.winner, memo.other_contest.winner) == ("(c)", "(a)")
    in_table = memo.contest.stability.column("(c) Model")[-1]
    assert f"(c) correlates at {in_table:.2f}" in memo.figures["stability"].headline
    assert ("peers", "40", "15") in memo.data.settings
    assert {outcome.key: why for outcome, why in memo.outcomes.raw_only} == {
        "dropout": "too_few_have_it",
        "college": "year_not_scored",
    }


def test_the_table_has_one_row_per_candidate_and_statistic(example_preview, example):
    (key,) = methodology.keys(example_preview)
    table = pd.read_csv(io.StringIO(methodology.pages(example_preview)[key.path]()))
    values = table.set_index(["candidate", "statistic"])["value"]
    contests = example.bakeoff.summary.contests
    assert list(table.columns[:4]) == ["candidate", "criterion", "statistic", "value"]
    assert values.index.is_unique and values.notna().all()
    assert set(table["candidate"]) == {"raw", *"abcd"}
    assert set(table["criterion"]) == {1, 2, 3, 4, 5}
    assert values["c", "stability"] == pytest.approx(contests[True].score("c", 1))
    assert values["c", "stability_no_race"] == pytest.approx(contests[False].score("c", 1))
    assert set(table["caveats"]) == {" ".join(example_preview.warnings())} != {""}
