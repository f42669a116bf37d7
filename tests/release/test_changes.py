import copy
import re

import pytest

from schoolpeers.errors import UserError
from schoolpeers.release.changes import changes_since, stop_if_stale
from schoolpeers.release.checkpoint import NEWER_KEYS
from schoolpeers.release.paths import PACKET
from tests.pages import all_pages
from tests.reading import slips, text_of


@pytest.fixture
def now(newsroom):
    return copy.deepcopy(newsroom.entries[False])


def test_schools_that_came_went_and_moved_are_counted_and_not_named(newsroom, now):
    (gone, demoted, moved, *_), promoted = newsroom.status(True), newsroom.status(False)[0]
    checkpoint, status = newsroom.sign(), now["status"]
    del status[gone]
    status[demoted]["confirmed"], status[promoted]["confirmed"] = False, True
    gap = status[moved]["gap_2024-25"]
    status[moved]["gap_2024-25"] = gap + 0.1

    change = changes_since(checkpoint, now, newsroom.names)["status"]
    assert (change.came, change.went) == ([promoted], [gone, demoted])
    assert change.moved == {moved: {"gap_2024-25": (gap, gap + 0.1)}}
    with pytest.raises(UserError, match="status: 1 came, 2 went, 1 with changed") as stop:
        stop_if_stale(checkpoint, now, newsroom.names)
    assert not any(school in stop.value.message for school in (gone, demoted, moved, promoted))


def test_a_newcomer_cannot_pass_for_a_school_that_was_held_back(newsroom, now):
    held = newsroom.status(True)[0]
    checkpoint = newsroom.sign(hold=[held])
    now["status"]["99X999"] = now["status"].pop(held)
    change = changes_since(checkpoint, now, newsroom.names)["status"]
    assert (change.came, len(change.held_went)) == (["99X999"], 1)


def test_a_change_to_what_was_not_released_voids_nothing(newsroom, now):
    held, unconfirmed = newsroom.status(True)[0], newsroom.status(False)[0]
    checkpoint = newsroom.sign(hold=[held])
    now["trend"].clear()
    now["status"][held]["students"] += 1
    now["status"][held]["name"] = "Another name"
    del now["status"][unconfirmed]
    assert changes_since(checkpoint, now, newsroom.names) == {}


def test_editing_the_race_decision_by_hand_stops_the_build(newsroom):
    newsroom.sign(race=False)
    text = newsroom.file.read_text("utf-8")
    newsroom.file.write_text(text.replace('race = "without"', 'race = "with"'), "utf-8")
    with pytest.raises(UserError, match="changed what was signed"):
        newsroom.public()


def test_a_list_cannot_go_out_under_other_names(newsroom):
    first, second, *_ = newsroom.status(True)
    names, previewed = newsroom.names, newsroom.fingerprint
    newsroom.sign()
    newsroom.change_names({first: names[second], second: names[first]})
    with pytest.raises(UserError, match="0 with changed figures, 2 under another name") as stop:
        newsroom.public()
    assert names[first] not in stop.value.message
    assert newsroom.fingerprint != previewed


def forget_names(newsroom):
    """As the first release signed."""
    newer = rf"(?m)^({'|'.join(NEWER_KEYS)}|holds_made) = .*\n"
    newsroom.file.write_text(re.sub(newer, "", newsroom.file.read_text("utf-8")))


@pytest.mark.parametrize("numbered", [False, True])
def test_a_sign_off_that_recorded_no_names_still_holds(newsroom, numbered):
    newsroom.sign()
    forget_names(newsroom)
    if numbered:
        newsroom.change_names({id_: f"School {n:03}" for n, id_ in enumerate(newsroom.names)})
    assert list(newsroom.public().shown.lists["status"]) == newsroom.status(True)


@pytest.mark.parametrize("reverse", [False, True])
def test_a_sorted_name_column_stops_even_a_sign_off_that_recorded_no_names(newsroom, reverse):
    newsroom.sign()
    forget_names(newsroom)
    in_order = sorted(newsroom.names.values(), reverse=reverse)
    newsroom.change_names(dict(zip(newsroom.names, in_order, strict=True)))
    with pytest.raises(UserError, match="alphabetical"):
        newsroom.public()
    newsroom.sign()
    assert newsroom.public().shown.release


def test_the_next_packet_names_the_schools(newsroom, now):
    came, moved, held, *_ = newsroom.status(True)
    added, ids = newsroom.status(False)[0], newsroom.dataset.tables.schools["school_id"]
    went = next(school for school in ids if school not in now["status"])
    newsroom.sign(hold=[held], add=[added])
    students = now["status"][moved]["students"]
    text = newsroom.file.read_text("utf-8").replace(came, went)
    newsroom.file.write_text(text.replace(f"students = {students}\n", "students = 7\n"), "utf-8")

    packet = text_of(all_pages(newsroom.preview())[PACKET]())
    since = packet.partition("Since the last")[2]
    names = dict(zip(ids, newsroom.dataset.tables.schools["name"], strict=True))
    assert "no longer holds" in packet
    for lead, school in {"Came:": came, "Went:": went, "lift them:": held, "again:": added}.items():
        assert f"{lead} {names[school]} {school}." in since
    assert f"{moved} students: 7 → {students}" in since
    assert not slips(since.partition("To sign")[0])
