import copy
import re

import pytest

from schoolpeers.errors import UserError
from schoolpeers.pages import checkpoint, lists
from schoolpeers.release.changes import changes_since, stop_if_stale
from schoolpeers.release.checkpoint import NEWER_KEYS
from schoolpeers.release.paths import PACKET, list_path
from tests.pages import all_pages, view_of
from tests.reading import slips, text_of


@pytest.fixture
def now(newsroom):
    return copy.deepcopy(newsroom.entries[False])


def test_schools_that_came_went_and_moved_are_counted_and_not_named(newsroom, now):
    (gone, demoted, moved, *_), promoted = newsroom.status(True), newsroom.status(False)[0]
    signed, status = newsroom.sign(), now["status"]
    del status[gone]
    status[demoted]["confirmed"], status[promoted]["confirmed"] = False, True
    gap = status[moved]["gap_2024-25"]
    status[moved]["gap_2024-25"] = gap + 0.1

    change = changes_since(signed, now, newsroom.names)["status"]
    assert (change.came, change.went) == ([promoted], [gone, demoted])
    assert change.moved == {moved: {"gap_2024-25": (gap, gap + 0.1)}}
    with pytest.raises(UserError, match="status: 1 came, 2 went, 1 with changed") as stop:
        stop_if_stale(signed, now, newsroom.names)
    assert not any(school in stop.value.message for school in (gone, demoted, moved, promoted))


def test_a_newcomer_cannot_pass_for_a_school_that_was_held_back(newsroom, now):
    held = newsroom.status(True)[0]
    signed = newsroom.sign(hold=[held])
    now["status"]["99X999"] = now["status"].pop(held)
    change = changes_since(signed, now, newsroom.names)["status"]
    assert (change.came, len(change.held_went)) == (["99X999"], 1)


def test_a_change_to_what_was_not_released_voids_nothing(newsroom, now):
    held, unconfirmed = newsroom.status(True)[0], newsroom.status(False)[0]
    signed = newsroom.sign(hold=[held])
    now["trend"].clear()
    now["status"][held]["students"] += 1
    now["status"][held]["name"] = "Another name"
    del now["status"][unconfirmed]
    assert changes_since(signed, now, newsroom.names) == {}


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
    newer = rf"(?m)^({'|'.join(NEWER_KEYS)}|hold_marks) = .*\n"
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

    packet = newsroom.packet()
    (changed,) = packet.last.changed
    named = changed.came, changed.went, packet.held, packet.last.added["status"]
    assert [[one.school_id for one in each] for each in named] == [[came], [went], [held], [added]]
    assert {one.school_id: text for one, text in changed.moved}[
        moved
    ] == f"students: 7 → {students}"
    assert not slips(
        text_of(all_pages(newsroom.preview(), checkpoint)[PACKET]().replace("code>", "b>"))
    )


@pytest.mark.parametrize("key", ["region", "expected", "poverty", "reading"])
def test_a_sign_off_covers_everything_that_a_row_prints(newsroom, now, key):
    signed, school = newsroom.sign(), newsroom.status(True)[0]
    now["status"][school][key] = "something else"
    assert list(changes_since(signed, now, newsroom.names)["status"].moved[school]) == [key]


def test_an_older_sign_off_publishes_no_figure_that_it_did_not_cover(newsroom):
    newsroom.sign()
    forget_names(newsroom)
    columns = {
        column.key for column in view_of(newsroom.public(), lists, list_path("status")).columns
    }
    assert columns & {"expected", "poverty", "reading"} == {"expected"}
    assert newsroom.packet().last.lacks_figures
