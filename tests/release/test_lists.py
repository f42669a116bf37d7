import io

import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser

from schoolpeers.errors import UserError
from schoolpeers.folder.config import Note
from schoolpeers.publish.build import load_site
from schoolpeers.release.list_names import LISTS
from schoolpeers.release.paths import PACKET, PRELIMINARY, list_csv_path, list_path
from schoolpeers.release.signing import check_race
from tests.pages import all_pages
from tests.reading import slips, text_of


@pytest.fixture(scope="module", params=["example", "nyc", "chicago"])
def preview(request):
    return request.getfixturevalue(f"{request.param}_preview")


@pytest.fixture(scope="module")
def pages(preview):
    return all_pages(preview)


def table(text, index="school_id"):
    rows = pd.read_csv(io.StringIO(text), dtype={"school_id": str})
    return rows.set_index(index)


def rows_of(html):
    return {row.attrs["data-school"]: row for row in LexborHTMLParser(html).css("[data-school]")}


@pytest.mark.parametrize("race", [None, True])
@pytest.mark.parametrize("name", LISTS)
def test_a_list_and_its_download_hold_its_verdicts_and_the_models_gaps(preview, pages, name, race):
    results = preview.shown.preview.results
    verdicts = getattr(results.verdicts[bool(race)], name)
    html, download = pages[list_path(name, race)](), table(pages[list_csv_path(name, race)]())
    assert list(rows_of(html)) == list(download.index)
    assert download["side"].to_dict() == verdicts["side"].to_dict()
    assert download["caveats"].astype(str).str.startswith("Preliminary").all()
    assert (download["choices_tried"] > 0).all()
    assert not slips(text_of(html))
    scores = results.models[bool(race)].scores.set_index(["school_id", "year"])
    for school, row in rows_of(html).items():
        if (school, "2024-25") in scores.index:
            gap = download.at[school, "gap_2024-25"]
            assert gap == pytest.approx(scores.at[(school, "2024-25"), "gap"], abs=0.1)
            assert f">{gap:+.1f}<".replace("-", "−").replace("+0.0", "0.0") in row.html


def test_confirmed_schools_lead_then_those_that_hold_either_way_then_the_stable(preview, pages):
    rows = table(pages[list_csv_path("status")]())
    other = preview.shown.preview.results.verdicts[True].status["side"]
    order = [
        (
            not row.confirmed,
            row.side,
            other.get(row.Index) != row.side,
            row.composition_stable is not True,
        )
        for row in rows.itertuples()
    ]
    assert order == sorted(order)
    for school, row in rows_of(pages[list_path("status")]()).items():
        assert ("Not flagged in 2024-25" in row.text()) != rows.at[school, "flagged_latest"]


def test_how_sure_names_the_choices_that_drop_a_school(preview, pages):
    rows = rows_of(pages[list_path("status")]())
    how_sure = preview.shown.preview.bakeoff.names.how_sure.query("list == 'status' and not race")
    for school, choices in how_sure.groupby("school_id"):
        text = rows[school].text()
        assert f"{choices['stays'].sum()} of {len(choices)}" in text
        assert [choice not in text for choice in choices["choice"]] == list(choices["stays"])


def test_every_recovery_output_carries_the_baseline_and_the_caveats(example_preview):
    pages = all_pages(example_preview)
    for path in (list_path("recovery"), list_csv_path("recovery"), "lists/index.html", PACKET):
        text = " ".join(pages[path]().split())
        assert "Schools that start high tend to fall most" in text
        assert "leaves out any change from 2018-19" in text
    rows = table(pages[list_csv_path("recovery")]())
    assert list(rows["recovery_gap"]) == pytest.approx(list(rows["endpoint"] - rows["baseline"]))


def test_a_row_carries_its_notes_and_alerts_and_words_stay_text(newsroom):
    alerts = newsroom.findings.results.models[False].alerts
    swings = set(alerts.query("kind == 'swing' and year >= '2022-23'")["school_id"])
    name, school = next((n, s) for n in LISTS for s in newsroom.entries[False][n] if s in swings)
    note = Note(text="=1+1 <script>x</script>", school_ids=(school,))
    newsroom.write_notes(note)
    pages = all_pages(newsroom.preview())
    html, download = pages[list_path(name)](), table(pages[list_csv_path(name)]())
    assert [id_ for id_, row in rows_of(html).items() if "#note-1" in row.html] == [school]
    assert "&lt;script&gt;x" in html
    assert download["notes"].dropna().to_dict() == {school: f"'{note.text}"}
    assert "record-keeping" in rows_of(html)[school].text()
    assert "record-keeping" in download.at[school, "alerts"]


def test_the_packet_has_the_recommendation_and_every_school_that_race_moves(preview, pages):
    packet = text_of(pages[PACKET]())
    without, with_race = (preview.shown.preview.results.verdicts[r].status for r in (False, True))
    race = packet.rpartition("1. Does the public")[2].partition("2. Which lists")[0]
    named = {school for school in {*without.index, *with_race.index} if school in race}
    assert set(without.index) ^ set(with_race.index) <= named
    assert "similar schools are matched on race" in race
    assert preview.shown.studies().bakeoff.recommendations[False] in packet
    assert not slips(packet.partition("To sign")[0])


def test_the_packet_says_under_which_race_decision_a_school_is_confirmed(preview, pages):
    verdicts = preview.shown.preview.results.verdicts
    tags = {
        (True, True): ["Confirmed"],
        (True, False): ["Confirmed only without race"],
        (False, True): ["Confirmed only with race"],
        (False, False): [],
    }
    for row in LexborHTMLParser(pages[PACKET]()).css("tr:has(td.alerts)"):
        school = row.css_first("th .small").text()
        under = tuple(verdicts[r].status["confirmed"].get(school, False) for r in (False, True))
        assert [tag.text() for tag in row.css(".tag")] == tags[under]


def test_every_download_of_a_preview_that_names_schools_is_marked_on_each_row(example_preview):
    pages = all_pages(example_preview)
    one_school = next(path for path in pages if path.endswith("numbers.csv"))
    shared = [path for path in pages if path.endswith(".csv") and not path.startswith("schools/")]
    files = {path: pages[path]().splitlines() for path in (one_school, *shared)}
    naming = {path: lines for path, lines in files.items() if "school_id" in lines[0]}
    assert "data/absence-by-school.csv" in naming
    for path, lines in naming.items():
        assert all(PRELIMINARY in line for line in lines[1:]), path


def test_without_race_shares_there_is_no_race_decision(tmp_path, run):
    assert run("simulate", tmp_path / "data", "--schools", 120).exit_code == 0
    file = tmp_path / "data/demographics.csv"
    races = ["pct_black", "pct_hispanic", "pct_asian", "pct_white"]
    pd.read_csv(file, dtype=str).drop(columns=races).to_csv(file, index=False)
    site = load_site(tmp_path / "data", draft=True)
    pages = all_pages(site)
    assert site.shown.model.fits
    assert not [path for path in pages if "with-race" in path]
    (command,) = LexborHTMLParser(pages[PACKET]()).css("pre")
    assert "--race without " in command.text()
    with pytest.raises(UserError, match="--race without"):
        check_race(True, site.shown.preview.results)
