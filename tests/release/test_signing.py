from datetime import date, timedelta

import pytest

from schoolpeers.errors import UserError
from schoolpeers.release.checkpoint_file import read_last_sign_off
from schoolpeers.release.list_names import LISTS
from schoolpeers.release.signing import Decision, sign

# Every later version must read this.
FORMAT_1 = """format = 1
signed_by = ["Managing editor"]
signed_on = 2026-01-05
race = "with"
fingerprint = "0123456789ab"
on_hold = ["d6e119da69e3"]

[lists.status]
held_back = ["d6e119da69e3"]

[lists.status.schools."007"]
side = "higher"
confirmed = true
students = 465
gap_2024-25 = 28.1
"""


def test_a_status_list_is_its_confirmed_schools(newsroom):
    assert newsroom.status(confirmed=False)
    checkpoint = newsroom.sign()
    assert list(checkpoint.lists) == ["status"]
    assert list(checkpoint.lists["status"].schools) == newsroom.status(confirmed=True)


def test_an_unconfirmed_school_goes_in_by_name_and_any_can_be_held_back(newsroom):
    (held, *rest), added = newsroom.status(True), newsroom.status(False)[0]
    signed = newsroom.sign(add=[added.lower()], hold=[held]).lists["status"]
    assert set(signed.schools) == {*rest, added}
    assert len(signed.held_back) == 1


def test_a_held_school_is_off_every_list_and_nothing_unreleased_is_named(newsroom):
    lists = newsroom.entries[False]
    held = next(school for school in lists["trend"] if school in lists["recovery"])
    checkpoint = newsroom.sign(release=("status", "trend", "recovery"), hold=[held])
    released = {school for signed in checkpoint.lists.values() for school in signed.schools}
    text = newsroom.file.read_text(encoding="utf-8")
    schools = newsroom.dataset.tables.schools
    assert held not in released
    assert {school for school in schools["school_id"] if school in text} == released
    written = {name for name in schools["name"] if f'"{name}"' in text}
    assert written == {newsroom.names[school] for school in released}


@pytest.mark.parametrize("option", ["add", "hold", "lift"])
def test_a_mistyped_id_is_refused(newsroom, option):
    with pytest.raises(UserError, match=f'--{option} "99X999"'):
        newsroom.sign(**{option: ["99X999"]})
    assert not newsroom.file.exists()


def test_a_school_cannot_be_both_added_and_held(newsroom):
    school = newsroom.status(False)[:1]
    with pytest.raises(UserError, match="both"):
        newsroom.sign(add=school, hold=school)


def test_another_fingerprint_is_refused_without_giving_away_the_right_one(newsroom):
    right, newsroom.fingerprint = newsroom.fingerprint, "0123456789ab"
    with pytest.raises(UserError, match="fingerprint") as refusal:
        newsroom.sign()
    assert right not in refusal.value.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_reads_back_as_signed_however_it_was_saved(newsroom, encoding):
    checkpoint = newsroom.sign(race=True, release=LISTS)
    newsroom.file.write_text(newsroom.file.read_text("utf-8"), encoding, newline="\r\n")
    assert read_last_sign_off(newsroom.folder).checkpoint == checkpoint


def test_format_1_is_read(tmp_path):
    (tmp_path / "checkpoint.toml").write_text(FORMAT_1)
    checkpoint = read_last_sign_off(tmp_path).checkpoint
    assert checkpoint.uses_race
    assert checkpoint.lists["status"].schools["007"]["gap_2024-25"] == 28.1
    assert (checkpoint.is_held("008"), checkpoint.is_held("007")) == (True, False)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format = 1", "format = 2", "Upgrade"),
        ('race = "with"\n', "", "- race: "),
        (FORMAT_1[FORMAT_1.index("on_hold") :], "", "- on_hold: "),
        ("lists.status]", "lists.worst]", "- lists.worst"),
        ("format = 1", "<<<<<<< HEAD", "line 1"),
    ],
)
def test_a_damaged_file_gets_an_error_with_its_place(tmp_path, old, new, said):
    (tmp_path / "checkpoint.toml").write_text(FORMAT_1.replace(old, new))
    with pytest.raises(UserError, match=said) as refusal:
        read_last_sign_off(tmp_path)
    assert "delete" not in refusal.value.message


@pytest.mark.parametrize(("days", "said"), [(1, "in the future"), (-36500, "before 2024-25")])
def test_a_day_on_which_the_lists_cannot_have_been_signed_is_refused(newsroom, days, said):
    day = date.today() + timedelta(days)
    with pytest.raises(UserError, match=said):
        sign(newsroom.findings.results, Decision(("Editor",), day, newsroom.fingerprint, False, ()))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"--race": None}, "--race"),
        ({"--release": None}, "--release"),
        ({"--release": "status,none"}, "none alone"),
        ({"--release": "worst"}, "choose among"),
        ({"--by": "YOUR NAME"}, "name of the editor"),
        ({"--move": "01Q058"}, "OLD=NEW"),
        ({"--by": " "}, "name of the editor"),
    ],
)
def test_the_command_takes_no_decision_for_the_editors(run, tmp_path, change, said):
    given = {"--fingerprint": "a", "--by": "Editor", "--race": "with", "--release": "none"} | change
    words = [word for pair in given.items() if pair[1] for word in pair]
    result = run("sign-off", tmp_path, *words)
    assert result.exit_code == 2
    assert said in result.output
