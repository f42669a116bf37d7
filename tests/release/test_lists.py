import io
from dataclasses import replace

import pandas as pd
import pytest

from analysis.bakeoff.how_sure import how_sure_of_status
from analysis.breaks import Break
from analysis.clusters.study import NoClusters
from analysis.crowd import crowd
from schoolpeers.folder.config import Note
from schoolpeers.folder.possible_analyses import allowed_analyses
from schoolpeers.pages import checkpoint, flips, lists
from schoolpeers.pages.lists.columns import HOW_SURE
from schoolpeers.release.list_names import LISTS, outcome_of
from schoolpeers.release.paths import (
    FLIPS,
    FLIPS_CSV,
    LISTS_INDEX,
    PACKET,
    PRELIMINARY,
    list_csv_path,
    list_path,
)
from tests.pages import all_pages, view_of
from tests.reading import slips, text_of


@pytest.fixture(scope="module", params=["example", "nyc", "chicago"])
def preview(request):
    return request.getfixturevalue(f"{request.param}_preview")


def download(site, name, race=None):
    text = lists.pages(site)[list_csv_path(name, race)]()
    return pd.read_csv(io.StringIO(text), dtype={"school_id": str}).set_index("school_id")


def rows_of(page):
    return {row.school_id: row for group in page.groups for row in group.rows}


def printed(page, row):
    return {column.key: value for column, value in zip(page.columns, row.values, strict=True)}


def names_in(site):
    return [each.name for each in view_of(site, lists, LISTS_INDEX).lists]


@pytest.mark.parametrize("race", [None, True])
def test_every_list_with_its_download_and_chart_holds_the_analysis_own_figures(preview, race):
    results, (key,) = preview.shown.preview.results, lists.keys(preview)
    assert names_in(preview)[:4] == list(LISTS)
    for name in names_in(preview):
        own = results.outcome(outcome_of(name), bool(race))
        verdicts = getattr(results.verdicts[bool(race)], name, None)
        verdicts = results.status(own.outcome.key, bool(race)) if verdicts is None else verdicts
        page, table = view_of(preview, lists, list_path(name, race)), download(preview, name, race)
        assert list(rows_of(page)) == list(table.index)
        assert table["side"].to_dict() == verdicts["side"].to_dict()
        assert all(PRELIMINARY in caveats for caveats in table["caveats"])
        assert key.has_path(list_csv_path(name, race))
        assert all(map(key.explains, table.columns))

        year = own.scored[-1]
        latest = own.readings[own.readings["year"] == year].set_index("school_id")
        drawn = {p.school_id: p for p in page.figure.drawing.points} if page.figure else {}
        assert set(drawn) == set(verdicts.index) & set(latest.index)
        for school, point in drawn.items():
            values = printed(page, rows_of(page)[school])
            rate, expected, gap = (
                values[k].order for k in (f"rate_{year}", "expected", f"gap_{year}")
            )
            assert (rate, expected) == (point.rate, point.expected)
            assert [rate, expected] == pytest.approx(
                latest.loc[school, ["rate", "expected"]].tolist(), abs=0.0501
            )
            assert gap == pytest.approx(rate - expected) == table.at[school, f"gap_{year}"]
            assert table.at[school, "reading"] == latest.at[school, "reading"]


def test_no_page_of_the_lists_has_a_slip_of_wording(preview):
    pages = all_pages(preview, lists)
    for path in (path for path in pages if path.endswith(".html") and "with-race" not in path):
        assert not slips(text_of(pages[path]())), path


def test_confirmed_schools_lead_then_those_that_hold_either_way_then_the_stable(preview):
    other = preview.shown.preview.results.verdicts[True].status["side"]
    order = [
        (
            not row.confirmed,
            row.side,
            other.get(row.Index) != row.side,
            row.composition_stable is not True,
        )
        for row in download(preview, "status").itertuples()
    ]
    assert order == sorted(order)


def test_a_row_says_where_its_latest_year_or_its_reading_differs_from_the_list(nyc_preview):
    table, rows = (
        download(nyc_preview, "status"),
        rows_of(view_of(nyc_preview, lists, list_path("status"))),
    )
    differs = table["reading"].notna() & (table["reading"] != table["side"])
    assert differs.any()
    assert {school: row.reading_differs for school, row in rows.items()} == differs.to_dict()
    assert [row.flagged_latest for row in rows.values()] == list(table["flagged_latest"])
    assert rows["07X154"].place == "Bronx · District 7"


@pytest.mark.parametrize("name", ["status", "math:status"])
def test_how_sure_names_the_choices_that_drop_a_school(newsroom, name):
    page = view_of(newsroom.preview(), lists, list_path(name))
    how_sure = how_sure_of_status(newsroom.findings.results, outcome_of(name), False)
    assert not how_sure["stays"].all()
    for school, choices in how_sure.groupby("school_id"):
        row = rows_of(page)[school]
        assert row.dropped_by == list(choices.loc[~choices["stays"], "choice"])
        assert printed(page, row)[HOW_SURE].order == choices["stays"].sum()


def test_every_recovery_output_carries_the_baseline_and_the_caveats(example_preview):
    page, rows = (
        view_of(example_preview, lists, list_path("recovery")),
        download(example_preview, "recovery"),
    )
    caveats, pages = page.summary.caveats, all_pages(example_preview, lists, checkpoint)
    assert "2018-19" in caveats
    assert caveats in page.figure.note
    for path in (list_path("recovery"), list_csv_path("recovery"), LISTS_INDEX, PACKET):
        assert caveats in pages[path]()
    assert list(rows["recovery_gap"]) == pytest.approx(list(rows["endpoint"] - rows["baseline"]))


def test_a_row_carries_its_notes_and_alerts_and_words_stay_text(newsroom):
    alerts = newsroom.findings.results.outcome("absence", False).alerts
    swings = set(alerts.query("kind == 'swing' and year >= '2022-23'")["school_id"])
    name, school = next((n, s) for n in LISTS for s in newsroom.entries[False][n] if s in swings)
    note = Note(text="=1+1 <script>x</script>", school_ids=(school,))
    newsroom.write_notes(note, Note(text="Of math", school_ids=(school,), outcomes=("math",)))
    site = newsroom.preview()
    page, table = view_of(site, lists, list_path(name)), download(site, name)
    assert {id_: row.notes for id_, row in rows_of(page).items() if row.notes} == {school: [1]}
    assert "&lt;script&gt;x" in all_pages(site, lists)[list_path(name)]()
    assert table["notes"].dropna().to_dict() == {school: f"'{note.text}"}
    assert rows_of(page)[school].alerts == table.at[school, "alerts"] != ""


def test_the_crowd_leaves_out_any_cell_in_which_a_school_could_be_picked_out():
    spots = [(21, 24.9)] * 5 + [(40, 80)] * 4 + [(99, 100)] * 6
    found = crowd(pd.DataFrame(spots, columns=["expected", "rate"]))
    assert (found.size, found.cells) == (5, [(20, 20, 5), (95, 95, 6)])


def test_a_public_chart_draws_the_released_schools_alone_over_a_crowd_that_no_hold_changes(
    newsroom,
):
    newsroom.sign()
    before = view_of(newsroom.public(), lists, list_path("status")).figure
    held, *released = newsroom.status(True)
    newsroom.sign(hold=[held])
    figure = view_of(newsroom.public(), lists, list_path("status")).figure
    assert sorted(point.school_id for point in figure.drawing.points) == released
    assert sorted(row[0].path.split("/")[1] for row in figure.table.rows) == released
    assert figure.drawing.cells == before.drawing.cells
    assert held not in all_pages(newsroom.public(), lists)[figure.embed]()


def test_a_provisional_year_is_marked_in_every_output(newsroom):
    demographics = newsroom.dataset.tables.demographics
    newsroom.change_tables(demographics=demographics[demographics["year"] < "2024-25"])
    site = newsroom.preview()
    pages, page = (
        all_pages(site, lists, flips, checkpoint),
        view_of(site, lists, list_path("status")),
    )
    dated = [column.heading for column in page.columns if "2024-25" in column.heading]
    assert len(dated) >= 4
    assert all("provisional" in text for text in (*dated, page.finding, page.figure.note))
    for path in (LISTS_INDEX, list_csv_path("math:status"), FLIPS, FLIPS_CSV, PACKET):
        assert "provisional" in pages[path](), path


def test_a_folder_with_absence_alone_has_its_four_lists_and_a_short_fingerprint(newsroom):
    newsroom.change_tables(outcomes=newsroom.dataset.tables.outcomes[:0])
    index = view_of(newsroom.preview(), lists, LISTS_INDEX)
    assert ([each.name for each in index.lists], index.without_a_list) == (list(LISTS), [])
    assert len(newsroom.fingerprint) == 12


def test_a_list_that_a_change_of_definition_prevents_names_its_year(newsroom):
    config = newsroom.dataset.config
    years = config.years.with_breaks([Break("absence", "2023-24")])
    newsroom.dataset = replace(newsroom.dataset, config=config.model_copy(update={"years": years}))
    newsroom.change_tables()
    index = view_of(newsroom.preview(), lists, LISTS_INDEX)
    prevented = [each.name for each in index.lists if "2023-24" in each.why_empty]
    assert prevented == ["trend", "recovery"]
    shown = newsroom.preview().shown
    analyses = allowed_analyses(shown.facts, shown.model, NoClusters.TOO_FEW)
    assert [a.name for a in analyses if a.why_not.endswith("2023-24")] == ["Trend", "Recovery"]
