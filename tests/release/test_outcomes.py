"""Each outcome's list is released by its own name, and by nothing else."""

import pytest

from schoolpeers.errors import UserError
from schoolpeers.folder.config import Note
from schoolpeers.pages import lists, school
from schoolpeers.release.list_names import LISTS
from schoolpeers.views.links import outcome_path
from tests.pages import view_of

BOTH = ("status", "math:status")


@pytest.fixture
def change_math(newsroom):
    def change():
        rows = newsroom.dataset.tables.outcomes
        is_math = (rows["measure"] == "math") & rows["school_id"].isin(
            newsroom.status(True, "math")
        )
        newsroom.change_tables(outcomes=rows.assign(pct=rows["pct"].mask(is_math, 50.0)))

    return change


@pytest.fixture
def on_both(newsroom):
    """Gives math the figures of absence. Then finds a school on both lists, confirmed or not."""
    rows, rates = newsroom.dataset.tables.outcomes, newsroom.findings.results.panel
    rates = rates.dropna(subset="rate").assign(measure="math", pct=rates["rate"], pct_mark="")
    newsroom.change_tables(outcomes=rates.reindex(columns=rows.columns))
    return lambda confirmed: min(
        {*newsroom.status(confirmed)} & {*newsroom.status(confirmed, "math")}
    )


def test_releasing_every_list_of_absence_releases_no_other_outcome(newsroom):
    newsroom.sign(release=LISTS)
    site = newsroom.public()
    assert list(site.shown.lists) == list(LISTS)
    assert not [path for path in lists.pages(site) if "math" in path]
    page = outcome_path(newsroom.status(True, "math")[0], "math")
    assert view_of(site, school, page).listed == []


def test_an_outcome_released_by_name_is_its_confirmed_schools_on_its_own_pages(newsroom):
    newsroom.sign(release=("math:status",))
    site, confirmed = newsroom.public(), newsroom.status(True, "math")
    assert {name: list(rows) for name, rows in site.shown.lists.items()} == {
        "math:status": confirmed
    }
    (place,) = view_of(site, school, outcome_path(confirmed[0], "math")).listed
    assert place.path in lists.pages(site)
    assert view_of(site, school, outcome_path(confirmed[0], "absence")).listed == []


def test_new_test_results_leave_the_absence_lists_and_their_fingerprint_alone(
    newsroom, change_math
):
    previewed, signed = newsroom.fingerprint, newsroom.sign(release=LISTS)
    change_math()
    assert newsroom.fingerprint != previewed
    assert list(newsroom.public().shown.lists) == list(LISTS)
    newsroom.fingerprint = previewed
    assert newsroom.sign(release=LISTS) == signed
    with pytest.raises(UserError, match="list math:status"):
        newsroom.sign(release=BOTH)


def test_new_or_removed_results_stop_a_build_that_released_them(newsroom, change_math):
    newsroom.sign(release=BOTH)
    for change in (
        change_math,
        lambda: newsroom.change_tables(outcomes=newsroom.dataset.tables.outcomes[:0]),
    ):
        change()
        with pytest.raises(UserError, match=r"signed on [\d-]+:\n- math:status: \d+ came, [1-9]"):
            newsroom.public()


def test_an_outcome_that_the_folder_lacks_is_refused(newsroom):
    with pytest.raises(UserError, match=r'"maths:status".*math:status'):
        newsroom.sign(release=("maths:status",))


def test_a_hold_made_on_one_outcome_applies_to_every_list_later(newsroom, on_both):
    held = on_both(True)
    newsroom.sign(hold=[held])
    signed = newsroom.sign(release=BOTH)
    assert held not in signed.released
    assert newsroom.public().shown.release.lists["math:status"].held_back == 1


def test_a_school_is_added_to_one_outcome_at_a_time(newsroom, on_both):
    added = on_both(False)
    for word, outcomes in {added: ["absence"], f"Math:{added.lower()}": ["math"]}.items():
        assert newsroom.sign(release=BOTH, add=[word]).outcomes_released(added) == outcomes
    with pytest.raises(UserError, match="not on a list for math"):
        newsroom.sign(add=[f"math:{added}"])


def test_adding_to_another_outcome_does_not_end_a_hold(newsroom):
    held = newsroom.status(False, "math")[0]
    newsroom.sign(release=BOTH, hold=[held])
    with pytest.raises(UserError, match=f"--lift {held}"):
        newsroom.sign(release=BOTH, add=[f"math:{held}"])
    assert held in newsroom.sign(release=BOTH, add=[f"math:{held}"], lift=[held]).released


def test_a_response_goes_out_only_on_the_outcomes_where_its_school_is_released(newsroom, on_both):
    school_id = on_both(False)
    about = {"Absence": ("absence",), "Math": ("math",), "Both": ("absence", "math"), "Any": ()}
    newsroom.write_notes(
        *(
            Note(kind="response", text=text, school_ids=(school_id,), outcomes=keys)
            for text, keys in about.items()
        )
    )
    newsroom.sign(release=BOTH, add=[f"math:{school_id}"])
    site = newsroom.public()
    assert {note.text: note.outcomes for note in site.config.notes} == dict.fromkeys(
        ("Math", "Both", "Any"), ("math",)
    )
    assert site.shown.responses_withheld == 1
    assert view_of(site, school, outcome_path(school_id, "absence")).before.responses == []
