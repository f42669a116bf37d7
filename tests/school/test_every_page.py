"""What must be true of every school's pages, in the example city and both real ones."""

import csv
import io
import re
from math import sin
from xml.etree import ElementTree

import pytest

from schoolpeers.formats import known, number, percent, rounded
from schoolpeers.pages import school
from schoolpeers.pages.warnings import cautions
from schoolpeers.render.renderer import Renderer
from schoolpeers.views.links import outcome_path
from schoolpeers.views.page import Page
from tests.pages import all_pages
from tests.reading import slips, text_of

SIGN = {"higher": 1, "lower": -1}


def by_key(site, table):
    return {
        (row.school_id, key, row.year): row
        for key, results in site.shown.outcomes.items()
        for row in getattr(results, table).itertuples()
    }


def apart(one, other, digits):
    return rounded(one, digits) - rounded(other, digits)


def percents(text):
    return set(re.findall(r"\d+(?:\.\d+)?%", text))


@pytest.fixture(scope="module")
def sample(site, views):
    """One rendered page of every kind that takes other words."""

    def kind(page):
        answer, recovery = page.answer, page.recovery and page.recovery.measure
        return (
            *(answer.outcome.key, answer.no_reading, answer.rate.mark, bool(answer.lacks_latest)),
            answer.reading and (answer.reading.kind, *answer.reading[4:]),
            answer.peers and (answer.peers.loose, answer.peers.is_ranked),
            *(recovery and recovery.progress, *(place.name for place in page.listed)),
        )

    renderer = Renderer(site.view())
    return [
        (page, renderer.render(outcome_path(*key), Page("school/page.html", page)))
        for key, page in {kind(page): (key, page) for key, page in views.items()}.values()
    ]


@pytest.fixture(scope="module")
def some_ids(site):
    ids = site.shown.facts.tables.schools["school_id"].tolist()
    return ids[:: len(ids) // 60]


def test_every_school_has_a_first_page_and_one_for_each_outcome_with_a_rate(site, views):
    tables = site.shown.facts.tables
    others = tables.outcomes.dropna(subset="pct")
    expected = {(key, "absence") for key in tables.schools["school_id"]}
    assert views.keys() == expected | set(zip(others["school_id"], others["measure"], strict=True))
    paths = school.pages(site)
    for page in views.values():
        assert all(tab.path in paths for tab in page.heading.tabs)
        assert all(f"schools/{row.href[3:]}" in paths for row in page.others.rows)


def test_the_answer_is_the_results(site, views):
    readings, history, latest = by_key(site, "readings"), by_key(site, "history"), 0
    for (key, outcome), page in views.items():
        answer, at = page.answer, (key, outcome, page.answer.rate.year)
        assert bool(answer.reading) == (at in readings) == (not answer.no_reading), at
        if answer.rate.is_given:
            assert answer.rate.value == history[at].rate_given
        if row := readings.get(at):
            assert answer.reading[:2] == (row.reading, row.run)
            assert (answer.rate.value, answer.expected) == (row.rate, row.expected)
            latest += row.year == site.config.years.latest
    assert latest == sum(year == site.config.years.latest for *_, year in readings) > 0


def test_the_numbers_and_the_rank_bear_out_the_headline(views):
    directed = [
        page for page in views.values() if page.answer.reading and page.answer.reading.kind in SIGN
    ]
    assert directed
    for page in directed:
        answer, sign = page.answer, SIGN[page.answer.reading.kind]
        assert sign * apart(answer.rate.value, answer.expected, answer.digits) > 0, answer
        assert sign * page.gap > 0
        if answer.peers and known(answer.peers.mean):
            assert sign * apart(answer.rate.value, answer.peers.mean, answer.digits) > 0, answer
        if answer.reading.peers_usable:
            assert page.rank.startswith(answer.reading.kind)


def test_the_dots_and_the_table_are_the_peers_that_are_counted(views):
    for page in views.values():
        answer, peers = page.answer, page.answer.peers
        if peers:
            dots, rate = page.among_others.drawing, round(answer.rate.value, 9)
            assert dots == answer.dots
            assert dots.own.rate == answer.rate.value
            assert len(dots.rates) == len(page.others.rows) == peers.total
            assert sum(round(other, 9) < rate for other in dots.rates) == peers.lower
            assert sum(round(other, 9) > rate for other in dots.rates) == peers.higher
            assert [row.rate for row in page.others.rows] == list(map(percent, dots.rates))
            if dots.average:
                assert dots.average.rate == peers.mean
                assert peers.mean == pytest.approx(sum(dots.rates) / peers.total)


def test_the_chart_over_time_speaks_of_the_answers_year_and_rates(views):
    for page in views.values():
        answer, figure = page.answer, page.over_time
        assert bool(figure) == answer.rate.is_given
        if figure:
            own, expected = figure.drawing.series
            assert answer.rate.year == max(figure.drawing.printed)
            assert answer.rate.year in figure.headline
            assert own.rates[answer.rate.year] == answer.rate.value
            assert expected.rates.get(answer.rate.year) == (page.score and answer.expected)
            if size := re.search(r"([\d.]+) points?", figure.headline):
                first, last = (float(text[:-1]) for text in figure.drawing.printed.values())
                assert abs(last - first) == pytest.approx(float(size[1]), abs=0.5), figure.headline


def test_rounding_makes_no_change_out_of_nothing(site, views):
    changes = [(page.answer, page.answer.change) for page in views.values() if page.answer.change]
    assert changes
    for answer, change in changes:
        if sign := SIGN.get(change.direction):
            assert sign * (answer.rate.value - change.before) >= site.config.method.same_rate - 1e-9
            assert sign * apart(answer.rate.value, change.before, answer.digits) > 0
        else:
            assert abs(answer.rate.value - change.before) < 1


def test_no_test_result_is_set_against_another_years(views):
    for page in views.values():
        if page.answer.outcome.is_test and not page.answer.outcome.comparable_since:
            assert page.answer.change is None
            assert len(page.over_time.drawing.printed) == 1
            assert not any(
                line.solid or line.dotted for line in page.over_time.drawing.layout().lines
            )


def test_a_loose_match_and_a_doubtful_rate_are_copied_and_saved_with_the_answer(site, views):
    copied = ("loose", "extreme", "far_under", "swing", "few_tested", "provisional")
    seen = 0
    for (key, outcome), page in views.items():
        for caution in cautions(site, outcome).get((key, page.answer.rate.year), []):
            if caution.kind in copied and (caution.kind != "loose" or page.answer.peers):
                seen += 1
                assert caution.text in page.doubts
                assert not page.among_others or caution.text in page.among_others.note
    assert seen


def test_the_arithmetic_adds_up_on_either_scale(site, views):
    for (_, outcome), page in views.items():
        if score := page.score:
            total = rounded(score.average, 2) + sum(points for _, points in page.arithmetic.terms)
            assert total == pytest.approx(rounded(score.expected, 2))
            assert bool(page.arithmetic.angles) == site.shown.outcomes[outcome].curved
            if page.arithmetic.angles:
                turned_back = [100 * sin(angle) ** 2 for angle in page.arithmetic.angles]
                assert turned_back == pytest.approx([score.average, score.expected])


def test_a_rate_outside_its_range_is_printed_outside_it(views):
    for page in views.values():
        if (score := page.score) and score.range_side:
            edge = score.range_high if score.range_side == "higher" else score.range_low
            assert SIGN[score.range_side] * apart(score.rate, edge, page.years.range_digits) > 0


def test_only_a_preview_has_a_place_on_a_list_or_a_second_model(site, views):
    is_preview = site.shown.preview is not None
    assert any(page.listed for page in views.values()) == is_preview
    assert any(page.years and page.years.both_models for page in views.values()) == is_preview


def test_groups_are_the_public_ones(site, views):
    rows = site.shown.groups.schools.dropna(subset="rate")
    rates = rows.groupby(["school_id", "year"])["rate"].agg(set).to_dict()
    figures = {key: page.groups for (key, _), page in views.items() if page.groups}
    assert bool(figures) == bool(rates)
    for key, figure in figures.items():
        drawn = {row.first.rate for row in figure.drawing.rows}
        assert drawn <= rates[key, figure.table.caption[-7:]]
        assert all(size >= 10 and size % 10 == 0 for *_, size in figure.table.rows)


def test_every_measure_is_there_or_has_a_reason(views):
    for (_, outcome), page in views.items():
        if outcome == "absence":
            composition = page.profile.composition
            assert bool(page.recovery.measure) != bool(page.recovery.why_not)
            assert bool(composition.steadiness) != bool(composition.why_not)
            assert bool(page.grades.coherence) != bool(page.grades.why_not)


def test_every_kind_of_page_prints_the_answers_numbers_and_no_other(sample):
    for page, html in sample:
        answer = page.answer
        if answer.reading:
            mean = answer.peers.mean if answer.peers else None
            numbers = {
                percent(rate, answer.digits) for rate in (answer.rate.value, mean) if known(rate)
            }
            numbers.add(f"{number(answer.expected, answer.digits)}%")
            assert percents(text_of(html, ".big")) == numbers
            copied = percents(text_of(html, ".sentences")) - numbers
            before = percent(answer.change.before, answer.digits) if answer.change else ""
            assert copied <= percents(" ".join([before, *page.doubts]))
            assert numbers <= percents(text_of(html, ".sentences"))
            if answer.reading.kind in SIGN:
                assert text_of(html, "#reading b") == answer.reading.kind


def test_no_kind_of_page_has_a_slip_of_wording(sample):
    for page, html in sample:
        address = page.profile.contact.address if page.profile else ""
        text = text_of(html.replace(address or "\0", "")).replace(page.answer.name, "It")
        assert slips(text) + re.findall(r"\b[a-z]{3,}\.[A-Z][a-z ]", text) == [], page.answer


def test_the_csv_holds_the_results_and_the_pages_warnings(site, some_ids):
    files, scores, found = all_pages(site, school), by_key(site, "scores"), {}
    for key in some_ids:
        text = files[f"schools/{key}/numbers.csv"]().removeprefix("\ufeff")
        for row in csv.DictReader(io.StringIO(text)):
            assert all(map(school.keys(site)[0].explains, row))
            assert all(warning in row["notes"] for warning in site.warnings())
            for outcome in site.shown.outcomes:
                prefix = "" if outcome == "absence" else f"{outcome}_"
                if row.get(f"{prefix}expected"):
                    numbers = [float(row[prefix + name]) for name in ("rate", "expected")]
                    found[key, outcome, row["year"]] = numbers
                for caution in cautions(site, outcome).get((key, row["year"]), []):
                    assert caution.text in row["notes"]
    assert found.keys() == {at for at in scores if at[0] in some_ids}
    for at, numbers in found.items():
        assert numbers == pytest.approx([scores[at].rate, scores[at].expected], rel=1e-5)


def test_a_saved_chart_is_well_formed_and_carries_its_source_and_warning(site, views, some_ids):
    files = all_pages(site, school)
    for key in some_ids:
        if figure := views[key, "absence"].over_time:
            svg = ElementTree.fromstring(files[f"schools/{key}/chart.svg"]())
            words = " ".join(" ".join(svg.itertext()).split()).replace("- ", "-")
            assert all(part in words for part in (figure.headline, figure.source, *site.warnings()))
        else:
            assert f"schools/{key}/chart.svg" not in files
