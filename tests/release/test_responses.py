import pytest

from schoolpeers.folder.config import Note
from schoolpeers.publish.summary import summary
from schoolpeers.views.links import school_path


def response(text, *schools, **more):
    return Note(kind="response", text=text, school_ids=schools, **more)


@pytest.fixture
def schools(newsroom):
    """One that is held, one released, one unconfirmed, and one on a list that is not released."""
    (held, released, *_), lists = newsroom.status(True), newsroom.entries[False]
    on_trend = next(school for school in lists["trend"] if school not in lists["status"])
    return held, released, newsroom.status(False)[0], on_trend


def public_notes(newsroom):
    return {note.text: note.school_ids for note in newsroom.public().config.notes}


def test_a_response_goes_out_only_with_a_released_place_or_when_marked_public(newsroom, schools):
    held, released, *_ = schools
    newsroom.write_notes(
        *(response(f"From {school}", school) for school in schools),
        response("Shared", held, released),
        response("Open", held, public=True),
        Note(text="Caveat", school_ids=(held,)),
    )
    always = {"Open": (held,), "Caveat": (held,)}
    assert public_notes(newsroom) == always
    newsroom.sign(hold=[held])
    with_its_place = {f"From {released}": (released,), "Shared": (released,)}
    assert public_notes(newsroom) == always | with_its_place
    newsroom.sign(release=())
    assert public_notes(newsroom) == always


def test_a_withheld_response_is_in_no_public_file_even_by_a_newsrooms_template(newsroom, schools):
    held, released, *_ = schools
    newsroom.write_notes(response("Kept back", held), response("Sent out", released))
    newsroom.sign(hold=[held])
    partials = newsroom.folder / "templates/partials"
    partials.mkdir(parents=True)
    (partials / "footer.html").write_text(
        "{% for note in config.notes %}{{ note.text }}{% endfor %}"
    )
    pages, own = newsroom.public_pages(), (school_path(held, ""), school_path(released, ""))
    others = tuple({school_path(school, "") for school in newsroom.names} - set(own))
    files = {path: str(pages[path]()) for path in pages if not path.startswith(others)}
    assert "Sent out" in files["index.html"]
    assert "Sent out" in files["lists/status/status.csv"]
    assert not [path for path, body in files.items() if "Kept back" in body]


def test_the_build_counts_the_withheld_responses_and_the_packet_names_them(newsroom, schools):
    held, released, unconfirmed, _ = schools
    newsroom.write_notes(response("Shared", held, released), response("Own", unconfirmed))
    newsroom.sign(hold=[held])
    log = " ".join(summary(newsroom.public(), [], newsroom.folder, zipped=False))
    assert "2 responses" in log
    assert not [school for school in schools if school in log]
    packet = newsroom.packet()
    assert [one.school_id for one in packet.withheld] == [held, unconfirmed]
    assert [[one.school_id for one in ids] for ids in packet.shared_responses] == [[held, released]]
