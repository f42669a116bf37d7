import gc
import json
import re
from dataclasses import is_dataclass

import pytest
from selectolax.lexbor import LexborHTMLParser

from schoolpeers.pages import lists
from schoolpeers.release.links import Links
from schoolpeers.release.list_names import LISTS
from schoolpeers.release.paths import PACKET, PREVIEW_TABLES, RECORD
from schoolpeers.views.links import school_path
from tests.pages import view_of
from tests.reading import text_of


def reachable(value):
    """The identity of everything that a page could get to through records and containers."""
    found = {id(value)}
    if is_dataclass(value):
        inner = list(vars(value).values())
    else:
        inner = gc.get_referents(value) if isinstance(value, dict | list | tuple) else []
    return found.union(*map(reachable, inner))


def figures_of(model):
    """Each expected rate and range limit to four decimals: enough to tell whose it is."""
    values = model.scores[["expected", "range_low", "range_high"]].to_numpy().ravel()
    return {f"{value:.4f}" for value in values}


def figures_in(files):
    numbers = (re.findall(rb"\d+\.\d{4,}", body) for body in files)
    return {f"{float(number):.4f}" for found in numbers for number in found}


@pytest.mark.parametrize("race", [None, False, True])
def test_a_public_edition_cannot_reach_what_is_gated(newsroom, race):
    if race is not None:
        newsroom.sign(race=race)
    findings, shown = newsroom.findings, newsroom.public().shown
    results, names = findings.results, findings.bakeoff.names
    other = results.models[not race]
    gated = [other.scores, other.trend, *other.fits.values(), names.how_sure, names.flips]
    gated += [getattr(each, name) for each in results.verdicts.values() for name in LISTS]
    gated += [own.readings for own in results.outcomes(not race).values()]
    assert set(map(id, gated)) <= reachable(newsroom.preview().shown)
    assert not set(map(id, gated)) & reachable(shown)
    assert shown.model is results.models[bool(race)]
    assert (shown.preview, shown.last_sign_off) == (None, None)


def test_no_gated_value_is_in_a_public_build_made_where_a_preview_was(
    run, contents, example_preview, tmp_path
):
    out, results = tmp_path / "out", example_preview.shown.preview.results
    with_race = figures_of(results.models[True]) - figures_of(results.models[False])
    assert run("--draft", "--zip", "--out", out).exit_code == 0
    preview = contents(out)
    assert with_race <= figures_in([preview[PREVIEW_TABLES["measures"]]])
    links = Links(base_url="")
    for path, body in preview.items():
        if path.endswith(".html"):
            assert b"Preliminary: not for publication" in body, path
            assert b'<meta name="robots" content="noindex' in body, path
            links.add(path, LexborHTMLParser(body))
    assert links.check(preview) == ({}, {})

    assert run("--out", out).exit_code == 0
    public = contents(out)
    gated = {PACKET, "preview.zip", ".gitignore", *PREVIEW_TABLES.values()}
    assert not [path for path in public if path in gated or path.startswith("lists/")]
    # Among thousands of public figures, a few in a hundred match one of these by chance.
    assert len(with_race & figures_in(public.values())) < 0.05 * len(with_race)
    for mark in (b"Preliminary", b"Preview only", b"caution verdicts", b"lists/index.html"):
        assert any(mark in body for body in preview.values())
        assert not [path for path, body in public.items() if mark in body]


def test_a_school_that_was_not_released_has_the_page_that_it_would_have_on_no_list(newsroom):
    (held, released, *_), unconfirmed = newsroom.status(True), newsroom.status(False)[0]
    entries = newsroom.entries[False]
    on_another = next(school for school in entries["trend"] if school not in entries["status"])
    before = newsroom.public_pages()
    newsroom.sign(hold=[held])
    after = newsroom.public_pages()

    def same(path):
        words = text_of if path.endswith(".html") else str
        return words(before[path]()) == words(after[path]())

    assert not same(school_path(released))
    for school in (held, unconfirmed, on_another):
        own = [path for path in after if path.startswith(school_path(school, ""))]
        assert own
        assert all(map(same, own))
    new = set(after) - set(before)
    assert new == {
        "lists/index.html",
        "lists/status/index.html",
        "lists/status/status.csv",
        "embed/charts/list-status.html",
    }
    for body in (after[path]() for path in (*new, RECORD)):
        assert not [school for school in (held, unconfirmed, on_another) if school in body]
        assert "with race" not in body


def test_the_public_list_says_how_many_were_held_back(newsroom):
    newsroom.sign(hold=newsroom.status(True)[:2], add=newsroom.status(False)[:1])
    page = view_of(newsroom.public(), lists, "lists/status/index.html")
    assert page.summary.withheld == (2, len(newsroom.status(False)) - 1)
    assert (page.signed.by, page.signed.on) == (("Managing editor",), "2026-01-05")
    assert [len(group.rows) for group in page.groups if not group.confirmed] == [1]


def test_the_race_decision_can_be_signed_with_no_list(newsroom):
    newsroom.sign(race=True, release=())
    shown, pages = newsroom.public().shown, newsroom.public_pages()
    assert shown.lists == {}
    assert not [path for path in pages if path.startswith("lists/")]
    score = newsroom.findings.results.models[True].scores.iloc[-1]
    own_csv = next(p for p in pages if re.fullmatch(rf"schools/{score.school_id}/.*\.csv", p))
    assert f",{round(score.expected, 4)}," in pages[own_csv]()


def test_the_record_has_the_settings_and_the_sign_off_but_no_code_of_a_held_school(newsroom):
    held, *released = newsroom.status(True)
    checkpoint = newsroom.sign(hold=[held])
    text = newsroom.public_pages()[RECORD]()
    record = json.loads(text)
    assert record["sign_off"]["lists"] == {"status": {"schools": released, "held_back": 1}}
    assert record["method"]["peers"] == 40
    assert record["tables"]["schools"]["rows"] == 300
    for secret in (*checkpoint.on_hold, checkpoint.fingerprint, str(newsroom.folder)):
        assert secret not in text


def test_a_newsroom_writes_its_own_corrections(newsroom):
    (newsroom.folder / "content").mkdir()
    (newsroom.folder / "content/corrections.md").write_text("## 5 January\n\nWe *erred*.")
    page = newsroom.public_pages()["corrections/index.html"]()
    assert "We <em>erred</em>." in page
    assert "No corrections" not in page
