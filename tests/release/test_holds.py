"""A hold ends only by a command that names it."""

import os
import shutil
import subprocess
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from importlib.resources import files
from pathlib import Path
from threading import Thread

import pytest
import yaml

from schoolpeers.errors import UserError
from schoolpeers.pages import corrections
from schoolpeers.pages.site import Site
from schoolpeers.publish.swap import swapped_in
from schoolpeers.release.checkpoint_file import read_last_sign_off, signing_lock
from schoolpeers.release.gate import pass_gate
from schoolpeers.release.holds import stray_holds
from schoolpeers.release.list_names import LISTS
from schoolpeers.release.lost_holds import find_lost_holds
from schoolpeers.release.paths import RECORD

# Commit 9de58b7 wrote this for the example city, with these five schools held.
FIRST_RELEASE = Path(__file__).with_name("first_release_checkpoint.toml")
HELD_THEN = {"01Q058", "05Q039", "05Q040", "06Q034", "14W040"}
NEW_ID = "99Z999"


def held_in(newsroom):
    return set(filter(read_last_sign_off(newsroom.folder).checkpoint.is_held, newsroom.names))


@pytest.fixture
def held(newsroom):
    school = newsroom.status(True)[0]
    newsroom.sign(hold=[school])
    return school


@pytest.fixture
def on_two(newsroom):
    """Held. It is unconfirmed on the status list, and on the list that is given with it."""
    lists = newsroom.entries[False]
    school, other = next((s, n) for s in newsroom.status(False) for n in LISTS[1:] if s in lists[n])
    newsroom.sign(release=("status", other), hold=[school])
    return school, other


@pytest.mark.parametrize("option", ["lift", "add"])
def test_a_hold_outlasts_every_sign_off_that_does_not_name_it(newsroom, held, option):
    for other_decision in ({}, {"release": ()}, {"race": True}, {"release": ("trend",)}, {}):
        assert held not in newsroom.sign(**other_decision).released
    assert held in newsroom.sign(**{option: [held.lower()]}).released
    assert held in newsroom.sign().released


@pytest.mark.parametrize(
    ("options", "on_status"), [(["lift"], False), (["add"], False), (["lift", "add"], True)]
)
def test_ending_a_hold_does_not_publish_the_school_where_it_is_unconfirmed(
    newsroom, on_two, options, on_status
):
    school, other = on_two
    lists = newsroom.sign(release=("status", other), **{key: [school] for key in options}).lists
    assert school in lists[other].schools
    assert (school in lists["status"].schools) == on_status


def test_adding_a_held_school_that_only_the_status_list_has_releases_it_there(newsroom, on_two):
    assert on_two[0] in newsroom.sign(add=[on_two[0]]).released


def test_only_a_school_that_would_have_gone_out_counts_as_held_back(newsroom, on_two):
    counts = newsroom.public().shown.release.lists
    assert (counts["status"].held_back, counts[on_two[1]].held_back) == (0, 1)
    assert counts["status"].unconfirmed == len(newsroom.status(False))


def test_a_hold_can_be_lifted_while_no_list_is_released(newsroom, held):
    assert newsroom.sign(release=(), lift=[held]).on_hold == ()


def test_a_new_id_stops_everything_until_the_hold_is_moved_or_lifted(newsroom, held):
    signed, (code,) = newsroom.file.read_bytes(), newsroom.sign().on_hold
    newsroom.change_ids({held: NEW_ID})
    with pytest.raises(UserError, match="1 came, 1 went"):
        newsroom.public()
    for decision in ({}, {"release": ()}, {"add": [NEW_ID]}):
        with pytest.raises(UserError, match=f"{code} .* now belongs to {NEW_ID}"):
            newsroom.sign(**decision)
    assert newsroom.file.read_bytes() == signed
    assert [stray.code for stray in newsroom.packet().strays] == [code]

    for decision, is_held in (
        ({"move": [(held, NEW_ID)]}, True),
        ({"move": [(code, NEW_ID)]}, True),
        ({"lift": [held], "hold": [NEW_ID]}, True),
        ({"lift": [code]}, False),
    ):
        newsroom.file.write_bytes(signed)
        assert (NEW_ID not in newsroom.sign(**decision).released) == is_held
        assert held_in(newsroom) == ({NEW_ID} if is_held else set())


def test_a_hold_does_not_stay_behind_on_an_id_that_another_school_takes(newsroom, held):
    other = newsroom.status(True)[1]
    newsroom.change_ids({held: NEW_ID, other: held})
    with pytest.raises(UserError, match=f"is on {held}.* now belongs to {NEW_ID}"):
        newsroom.sign()
    newsroom.sign(move=[(held, NEW_ID)])
    assert held_in(newsroom) == {NEW_ID}


def test_a_new_name_or_an_old_namesake_raises_no_doubt(newsroom):
    held, namesake, *_ = newsroom.status(True)
    newsroom.change_names({namesake: newsroom.names[held]})
    newsroom.sign(hold=[held])
    newsroom.change_names({held: "A new name"})
    assert namesake in newsroom.sign().released
    assert held_in(newsroom) == {held}


def test_the_holds_of_the_first_release_survive_a_new_sign_off(newsroom):
    shutil.copyfile(FIRST_RELEASE, newsroom.file)
    assert not newsroom.sign(release=LISTS).released & HELD_THEN
    assert held_in(newsroom) == HELD_THEN


def test_a_file_cut_at_any_line_is_refused_or_keeps_every_hold(tmp_path):
    lines, kept = FIRST_RELEASE.read_text("utf-8").splitlines(keepends=True), []
    for end in range(len(lines)):
        (tmp_path / "checkpoint.toml").write_text("".join(lines[:end]), "utf-8")
        with suppress(UserError):
            kept.append(len(read_last_sign_off(tmp_path).holds))
    assert set(kept) == {len(HELD_THEN)}


def merge(newsroom, ours, theirs, *style):
    """Signs twice from the present sign-off, and merges the two as git does."""
    base, their_file = (shutil.copy(newsroom.file, f"{newsroom.file}.{n}") for n in ("base", "b"))
    fingerprint = newsroom.sign(**theirs).fingerprint
    newsroom.file.replace(their_file)
    shutil.copy(base, newsroom.file)
    if "names" in ours:
        newsroom.change_names(ours.pop("names"))
        assert newsroom.fingerprint != fingerprint
    newsroom.sign(**ours)
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    subprocess.run(["git", "merge-file", *style, newsroom.file, base, their_file], check=False)
    return "<<<<<<<" in newsroom.file.read_text("utf-8")


@pytest.mark.parametrize(("style", "newline"), [([], "\n"), (["--diff3"], "\r\n")])
def test_signing_over_a_merge_conflict_keeps_the_holds_of_both_sides(
    newsroom, held, run, style, newline
):
    _, ours, theirs, renamed, *_ = newsroom.status(True)
    our_side = {"hold": [ours], "names": {renamed: "A new name"}}
    assert merge(newsroom, our_side, {"hold": [theirs]}, *style)
    newsroom.file.write_text(newsroom.file.read_text("utf-8"), "utf-8", newline=newline)
    with pytest.raises(UserError, match="Leave the file as it is"):
        newsroom.public()
    checked = run("check", newsroom.folder)
    assert (checked.exit_code, "merge of two sign-offs" in checked.output) == (1, True)
    assert theirs in [one.school_id for one in newsroom.packet().held]
    newsroom.sign()
    assert held_in(newsroom) == {held, ours, theirs}


def test_a_merge_without_conflict_cannot_release_a_held_school(newsroom):
    lists = newsroom.entries[False]
    school, other = next((s, n) for s in newsroom.status(False) for n in LISTS[1:] if s in lists[n])
    newsroom.sign()
    assert not merge(newsroom, {"hold": [school]}, {"release": ("status", other)})
    with pytest.raises(UserError, match="merge of two sign-offs"):
        newsroom.public()
    assert school not in newsroom.sign(release=LISTS).released


def test_a_sign_off_waits_for_another_and_keeps_its_hold(newsroom, run, monkeypatch):
    first, second, *_ = newsroom.status(True)
    monkeypatch.setattr("schoolpeers.folder.read.read_folder", lambda _: newsroom.dataset)
    monkeypatch.setattr("analysis.findings.find_all", lambda *_: newsroom.findings)
    words = ("--fingerprint", newsroom.fingerprint, "--by", "Editor", "--race", "without")
    command = ("sign-off", newsroom.folder, *words, "--release", "status", "--hold", second)
    other = Thread(target=run, args=command)
    with signing_lock(newsroom.folder):
        other.start()
        other.join(timeout=1)
        assert not newsroom.file.exists()
        newsroom.sign(hold=[first])
    other.join()
    assert held_in(newsroom) == {first, second}


@pytest.fixture
def rebuild(newsroom, held, tmp_path):
    """Replaces the record of a site that held a school back. Gives the holds found lost."""
    record = tmp_path / "site" / RECORD
    record.parent.mkdir(parents=True)

    def build():
        lost = find_lost_holds(newsroom.dataset, tmp_path / "site")
        site = Site(pass_gate(newsroom.dataset, newsroom.findings, False, lost))
        record.write_text(corrections.pages(site)[RECORD](), "utf-8")
        return len(lost)

    assert build() == 0
    return build


@pytest.mark.parametrize("withdrawn_first", [False, True])
def test_a_lost_hold_stops_the_lists_however_many_builds_come_between(
    newsroom, held, rebuild, withdrawn_first
):
    if withdrawn_first:
        newsroom.sign(release=())
        assert rebuild() == 0
    newsroom.file.unlink()
    assert [rebuild(), rebuild()] == [1, 1]
    newsroom.sign(release=())
    assert rebuild() == 1
    newsroom.sign()
    with pytest.raises(UserError, match="held back 1 school") as stop:
        rebuild()
    assert held not in stop.value.message


def test_as_many_other_holds_do_not_stand_in_for_a_lost_one(newsroom, held, rebuild):
    newsroom.file.unlink()
    newsroom.sign(hold=[newsroom.status(True)[1]])
    with pytest.raises(UserError, match="held back 1 school"):
        rebuild()


def test_holding_the_same_schools_again_publishes(newsroom, held, rebuild):
    newsroom.file.unlink()
    newsroom.sign(hold=[held])
    assert rebuild() == 1


def test_a_first_release_hold_asks_about_a_namesake_only_if_its_school_has_closed(newsroom, held):
    other = newsroom.status(True)[1]
    hold = replace(read_last_sign_off(newsroom.folder).holds[0], name=None)
    facts = newsroom.findings.results.facts
    schools = facts.tables.schools.replace({"name": {newsroom.names[other]: newsroom.names[held]}})
    facts = replace(facts, tables=replace(facts.tables, schools=schools))
    still_open = replace(facts, panel=facts.panel.assign(rate=30.0, year=facts.years.latest))
    assert stray_holds([hold], still_open, {held}) == []
    closed = replace(facts, panel=facts.panel[facts.panel["school_id"] != held])
    assert [stray.namesakes for stray in stray_holds([hold], closed, {held})] == [[other]]


def test_a_hold_that_was_lifted_is_not_taken_for_a_lost_one(newsroom, held, rebuild):
    newsroom.sign(lift=[held])
    newsroom.sign()
    assert rebuild() == 0


@pytest.mark.skipif(not all(map(shutil.which, ("bash", "curl", "sha256sum"))), reason="no tools")
@pytest.mark.parametrize(("address", "stops"), [("site", True), ("never-published", False)])
def test_the_workflow_notices_a_hold_of_the_live_site_that_is_lost(
    newsroom, rebuild, tmp_path, address, stops
):
    workflow = yaml.safe_load((files("schoolpeers") / "starter/pages.yml").read_text("utf-8"))
    (fetch,) = [step for step in workflow["jobs"]["build"]["steps"] if "if" in step]
    runner = tmp_path / "runner"
    runner.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.handle_request).start()
        names = {"BASE_URL": f"http://127.0.0.1:{host.server_port}/{address}", "no_proxy": "*"}
        subprocess.run(
            ["bash", "-ec", fetch["run"]], cwd=runner, env=os.environ | names, check=True
        )
    newsroom.file.unlink()
    newsroom.sign()
    stop = pytest.raises(UserError, match="held back 1 school") if stops else nullcontext()
    with stop, swapped_in(runner / "site", False, newsroom.folder):
        assert not find_lost_holds(newsroom.dataset, runner / "site")
