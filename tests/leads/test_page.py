import csv
import shutil
from dataclasses import replace

import pandas as pd
import pytest

from schoolpeers.folder.config import Note
from schoolpeers.options import EXAMPLE_CITY
from schoolpeers.pages import leads
from schoolpeers.pages.leads.evidence import HELD
from schoolpeers.pages.site import Site
from schoolpeers.pages.warnings import cautions, provisional_sentence
from schoolpeers.publish.build import load_site
from schoolpeers.release.checkpoint_file import LastSignOff
from schoolpeers.release.holds import Hold, code_of
from schoolpeers.release.paths import LEADS, PRELIMINARY
from tests.pages import all_pages, view_of


def download(site):
    text = leads.pages(site)["leads/absence.csv"]().removeprefix("\ufeff")
    return list(csv.DictReader(text.splitlines()))


def test_a_public_build_has_nothing_of_leads(example_site):
    assert leads.pages(example_site) == {}
    assert leads.keys(example_site) == []


def test_every_file_is_marked_preliminary(example_preview):
    files = all_pages(example_preview, leads)
    assert {LEADS, "leads/math.html", "embed/charts/leads-absence-beating-the-odds.html"} < {*files}
    assert all(PRELIMINARY in render() for render in files.values())
    assert all(PRELIMINARY in row["caveats"] for row in download(example_preview))


def test_the_download_has_every_lead_with_its_schools_own_figures_and_alerts(example_preview):
    rows, view = download(example_preview), view_of(example_preview, leads, LEADS)
    kinds = pd.Series([row["kind"] for row in rows]).value_counts().to_dict()
    assert kinds == {kind: each.total for kind, each in view.sections.items() if each.total}
    readings = example_preview.shown.outcomes["absence"].readings.set_index(["school_id", "year"])
    warned = 0
    for row in rows:
        if row["kind"] in ("new_reading", "odds", "run", "several"):
            key = row["school_id"], row["year"]
            assert float(row["rate"]) == pytest.approx(readings.loc[key, "rate"], abs=1e-3)
            assert row["side"] == readings.loc[key, "reading"]
            for caution in cautions(example_preview, "absence").get(key, []):
                warned += 1
                assert caution.text in row["caveats"] or caution.kind == "not_validated"
    assert warned


def test_a_held_school_is_marked_and_left_out_of_the_chart(example_preview):
    first = view_of(example_preview, leads, LEADS).odds_figure.table.rows[0][0]
    school_id = first.path.split("/")[1]
    last = LastSignOff(holds=[Hold(code_of("signed", school_id), "signed", None)])
    site = Site(replace(example_preview.shown, last_sign_off=last))
    assert first not in view_of(site, leads, LEADS).odds_figure.table.column("School")
    held = [row for row in download(site) if row["held"] == "true"]
    assert {row["school_id"] for row in held} == {school_id}
    assert all(HELD in row["caveats"] for row in held)


def test_a_caveat_goes_with_the_chart_and_a_response_stays_with_its_lead(example_preview):
    shown = example_preview.shown
    first = view_of(example_preview, leads, LEADS).odds_figure.table.rows[0][0]
    school = [first.path.split("/")[1]]
    notes = (
        Note(text="Half days count now.", years=[shown.facts.years.latest]),
        Note(text="It shares a register.", school_ids=school),
        Note(text="We disagree.", school_ids=school, kind="response"),
    )
    config = shown.dataset.config.model_copy(update={"notes": notes})
    site = Site(replace(shown, dataset=replace(shown.dataset, config=config)))
    view = view_of(site, leads, LEADS)
    assert notes[0].text in view.cautions
    assert [note.text in view.odds_figure.note for note in notes] == [True, True, False]
    for row in download(site):
        is_its = row["school_id"] in school
        assert [note.text in row["caveats"] for note in notes] == [True, is_its, is_its]


def test_on_release_day_the_page_the_chart_and_the_download_are_provisional(tmp_path):
    folder = shutil.copytree(EXAMPLE_CITY, tmp_path / "city")
    table = pd.read_csv(folder / "demographics.csv", dtype=str, keep_default_na=False)
    latest = table["year"].max()
    table[table["year"] != latest].to_csv(folder / "demographics.csv", index=False)
    site = load_site(folder, draft=True)
    view, sentence = view_of(site, leads, LEADS), provisional_sentence(latest)
    assert view.year == latest
    assert view.change.fell > 0
    assert view.cautions[0] == sentence
    assert sentence in view.odds_figure.note
    assert all(sentence in row["caveats"] for row in download(site))
