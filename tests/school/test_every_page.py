"""What must be true of every school's page, in the example city and both real ones."""

import csv
import io
import re
from xml.etree import ElementTree

import pytest

from tests.reading import slips, text_of

NUMBER = r"(\d+(?:\.\d+)?)"
RATE = re.compile(rf"In (\d{{4}}-\d\d), {NUMBER}% of students")
BEFORE = re.compile(rf"(up|down) from {NUMBER}% the year before")
MODEL = re.compile(
    rf"expects about {NUMBER}%; {NUMBER}% is (\w+) the usual range, {NUMBER}% to {NUMBER}%"
)
PEERS = re.compile(r"Its rate was (higher|lower) than at (all )?(\d+) of its (\d+ )?most similar")
WIDEST = re.compile(rf"<b>(\d+) points?</b>, for [^:]+: {NUMBER}% here, against {NUMBER}%")


@pytest.fixture(scope="module")
def answers(files):
    pages = {path.split("/")[1]: html for path, html in files.items() if path.endswith(".html")}
    return {key: text_of(html.partition("</section>")[0], "#answer") for key, html in pages.items()}


def prints(printed, value):
    digits = len(printed.partition(".")[2])
    return abs(float(printed) - value) <= 0.5 * 10**-digits + 1e-9


def by_key(table):
    return {(row.school_id, row.year): row for row in table.itertuples()}


def test_every_school_has_a_page(site, answers):
    assert sorted(answers) == site.shown.facts.tables.schools["school_id"].tolist()


def test_no_page_has_a_slip_of_wording(site, files):
    about = site.shown.facts.tables.schools.set_index("school_id")
    for path, html in files.items():
        if path.endswith(".html"):
            own_words = html.replace(about["address"][path.split("/")[1]] or "\0", "")
            assert slips(text_of(own_words)) == [], path


def test_the_rate_and_its_change_are_the_results(site, answers):
    panel = site.shown.facts.panel.dropna(subset="rate")
    rates, changes = by_key(panel), 0
    for key in panel.loc[panel["year"] == site.config.years.latest, "school_id"]:
        year, rate = RATE.search(answers[key]).groups()
        assert year == site.config.years.latest
        assert prints(rate, rates[key, year].rate), key
        if before := BEFORE.search(answers[key]):
            changes += 1
            assert prints(before[2], rates[key, site.config.years.scored[-2]].rate), key
            assert (
                float(rate) > float(before[2])
                if before[1] == "up"
                else float(rate) < float(before[2])
            )
    assert changes > len(answers) / 2


def test_the_expected_rate_and_range_are_the_results_and_bear_out_the_verdict(site, answers):
    scores = site.shown.model.scores
    for score in scores[scores["year"] == site.config.years.latest].itertuples():
        expected, rate, where, low, high = MODEL.search(answers[score.school_id]).groups()
        values = (score.expected, score.rate, score.range_low, score.range_high)
        assert all(map(prints, (expected, rate, low, high), values)), score
        rate, low, high = float(rate), float(low), float(high)
        assert where == ("above" if rate > high else "below" if rate < low else "within"), score
        assert where == {"higher": "above", "lower": "below", "": "within"}[score.range_side]


def test_the_count_of_similar_schools_is_that_of_their_rates(site, answers):
    year, counted = site.config.years.latest, 0
    schools = site.shown.facts.adjusted[year]
    rates = schools["rate"].to_numpy()
    for row, links in site.shown.facts.peers[year].groupby("row")["peer_row"]:
        if said := PEERS.search(answers[schools["school_id"][row]]):
            counted += 1
            theirs = rates[links]
            beyond = theirs < rates[row] if said[1] == "higher" else theirs > rates[row]
            assert (int(said[3]), int(said[4] or said[3])) == (beyond.sum(), len(theirs))
            assert bool(said[2]) == beyond.all()
    assert counted > len(schools) / 4


def test_a_loose_match_ends_by_saying_so(site, answers):
    standing = site.shown.facts.standing
    for row in standing[standing["year"] == site.config.years.latest].itertuples():
        says_so = "so it has no close match. Source" in answers[row.school_id]
        assert says_so == (row.loose or row.peer_count < 10)


def test_an_alert_that_doubts_the_rate_is_copied_with_it(site, answers):
    alerts = site.shown.model.alerts
    latest = alerts[alerts["year"] == site.config.years.latest]
    doubted = set(latest.loc[latest["kind"].isin(["extreme", "far_under", "swing"]), "school_id"])
    current = {key for key, text in answers.items() if f"In {site.config.years.latest}," in text}
    assert {key for key in current if "can reflect" in answers[key]} == doubted


def test_the_csv_holds_the_results(site, files):
    scores = by_key(site.shown.model.scores)
    found = {
        (row["school_id"], row["year"]): (float(row["rate"]), float(row["expected"]))
        for path, text in files.items()
        if path.endswith(".csv")
        for row in csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
        if row["expected"]
    }
    assert found.keys() == scores.keys()
    for key, score in scores.items():
        assert found[key] == pytest.approx((score.rate, score.expected), rel=1e-5)


def test_a_saved_chart_is_well_formed_and_carries_its_source_and_warning(site, files):
    warning = "Preliminary" if site.shown.preview else "fictional"
    charts = [text for path, text in files.items() if path.endswith(".svg")]
    assert charts
    for chart in charts:
        words = " ".join(ElementTree.fromstring(chart).itertext())
        assert "Source:" in words
        assert warning in words


def test_a_page_calls_its_school_back_just_when_the_lists_of_schools_do(site, files):
    back = site.shown.facts.recovery["back"]
    said = {path.split("/")[1] for path, html in files.items() if "It counts as <a" in html}
    assert said == set(back.index[back])


def test_the_widest_difference_from_the_peers_is_the_widest_in_the_table(files):
    checked = 0
    for path, html in files.items():
        if said := WIDEST.search(html):
            checked += 1
            points, own, theirs = map(float, said.groups())
            assert points == pytest.approx(abs(own - theirs), abs=0.5), path
            table = html.partition('class="makeup"')[2].partition("</table>")[0]
            rows = re.findall(r"<td>(\d+)%<i[^>]*></i>\s*<td>(\d+)%", table)
            assert all(abs(int(a) - int(b)) <= points + 1 for a, b in rows), path
    assert checked > len(files) / 10
