from dataclasses import replace

import pytest

from analysis.findings import find_all
from schoolpeers.errors import UserError
from schoolpeers.pages import checkpoint, lists
from schoolpeers.pages.site import Site
from schoolpeers.release.gate import pass_gate
from schoolpeers.release.list_names import outcome_of
from schoolpeers.release.paths import PACKET
from schoolpeers.release.signing import check_race
from tests.pages import all_pages, view_of
from tests.reading import slips, text_of


@pytest.fixture(scope="module", params=["example", "nyc", "chicago"])
def preview(request):
    return request.getfixturevalue(f"{request.param}_preview")


@pytest.fixture(scope="module")
def packet(preview):
    return view_of(preview, checkpoint, PACKET)


def test_the_packet_names_every_school_that_race_moves_on_each_outcome(preview, packet):
    results = preview.shown.preview.results
    keys = dict.fromkeys(outcome_of(each.name) for each in packet.models[0].lists)
    for key, effect in zip(keys, packet.race_effects, strict=True):
        without, with_race = (set(results.status(key, race).index) for race in (False, True))
        assert without ^ with_race <= {
            one.school_id for move in effect.moves for one in move.schools
        }


def test_each_race_decision_has_its_own_counts_and_confirmations(preview, packet):
    assert [model.race for model in packet.models] == [False, True]
    for model in packet.models:
        assert model.recommendation == preview.shown.studies().bakeoff.recommendations[model.race]
        for each in (each for each in model.lists if each.kind == "status"):
            status = preview.shown.preview.results.status(outcome_of(each.name), model.race)
            assert each.higher.confirmed + each.lower.confirmed == status["confirmed"].sum()
            assert each.unconfirmed == (~status["confirmed"]).sum()
            for alerted in model.alerted[each.title]:
                assert alerted.confirmed == status.at[alerted.school.school_id, "confirmed"]


def test_the_packet_has_no_slip_of_wording_and_no_letter_for_a_measure(preview):
    text = text_of(all_pages(preview, checkpoint)[PACKET]().replace("code>", "b>"))
    assert not slips(text)
    assert "(c)" not in text


def test_without_race_shares_there_is_no_race_decision(newsroom):
    newsroom.sign(race=True)
    table = newsroom.dataset.tables.demographics
    races = ["pct_black", "pct_hispanic", "pct_asian", "pct_white"]
    unknown = dict.fromkeys(races, float("nan")) | {f"{race}_mark": "missing" for race in races}
    newsroom.change_tables(demographics=table.assign(**unknown))
    site = newsroom.preview()
    packet = view_of(site, checkpoint, PACKET)
    assert ([model.race for model in packet.models], packet.race_effects) == ([False], [])
    assert not [path for path in lists.pages(site) if "race" in path]
    for refused in (newsroom.public, lambda: check_race(True, newsroom.findings.results)):
        with pytest.raises(UserError, match="--race without"):
            refused()
    assert newsroom.sign().race == "without"


def test_a_status_list_that_cannot_be_made_is_neither_reviewed_nor_suggested(newsroom):
    assert view_of(newsroom.preview(), checkpoint, PACKET).release == "status"
    config = newsroom.dataset.config
    years = config.years.model_copy(update={"scored": config.years.scored[-1:]})
    dataset = replace(newsroom.dataset, config=config.model_copy(update={"years": years}))
    findings = find_all(dataset.tables, years, config.method, config.outcomes)
    packet = view_of(Site(pass_gate(dataset, findings, draft=True)), checkpoint, PACKET)
    assert packet.release == "none"
    assert packet.race_effects and not any(each.has_list for each in packet.race_effects)
