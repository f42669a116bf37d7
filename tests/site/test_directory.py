"""The tables behind All schools."""

import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from schoolpeers.figures.palette import Palette
from schoolpeers.figures.shades import difference_shades, level_cuts, level_shades
from schoolpeers.folder.config import Newsroom, contrast_on_white
from schoolpeers.pages import directory, search
from schoolpeers.pages.directory.rates import rates
from schoolpeers.pages.directory.schools import needs, schools
from schoolpeers.pages.directory.topics import topics
from schoolpeers.pages.site import Site
from schoolpeers.publish.build import load_site
from schoolpeers.views.directory import Bound
from tests.pages import all_pages, view_of
from tests.whole.state import LATEST, YEARS, make_state

BASELINE, BEFORE = YEARS[0], YEARS[-2]
ADJUSTED = {"expected", "peers", "gap", "reading", "run"}


def table_of(site, outcome="absence", group="", year=None):
    """The view, and its fields with a row for each school."""
    (topic,) = (each for each in topics(site) if (each.outcome, each.group) == (outcome, group))
    view = rates(site, topic, year or topic.year)
    fields = [*schools(site).fields, *view.fields, *needs(site, year or topic.year)]
    rows = pd.DataFrame({field.key: pd.Series(field.values, dtype=object) for field in fields})
    return view, rows.set_index("id")


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    """Each of the first schools has one thing planted."""
    state = make_state()
    state.schools.loc[50:, "sector"] = "charter"
    rows = state.attendance.set_index(["school_id", "year"]).assign(source="city")
    rows.loc[state.schools["school_id"][50:], "source"] = "charters"
    planted = {
        "0002": (10000, [4298, 4300, 4300, 4304]),
        "0003": (1000, [200, 300, 300, 400]),
        "0004": (50, [10, 15, 15, 18]),
        "0005": (400, [80, 120, 120, 0]),
        "0006": (400, [0, 120, 120, 100]),
        "0007": (5000, [1000, 1500, 1502, 1503]),
    }
    for school_id, (students, absent) in planted.items():
        rows.loc[school_id, "students"] = students
        rows.loc[school_id, "chronically_absent"] = absent
    state.attendance = rows.reset_index()
    shares = state.demographics.astype({"pct_poverty": object}).set_index(["school_id", "year"])
    shares.loc["0003", "pct_poverty"] = "Above 95%"
    shares.loc[("0004", LATEST), "pct_poverty"] = "s"
    shares.loc["0008", "enrollment"] = [300, 300, 300, 900]
    state.demographics = shares.reset_index()
    state.settings |= {
        "years": {"baseline": BASELINE, "scored": list(YEARS[1:])},
        "sources": {
            "city": {"title": "Attendance", "publisher": "The City"},
            "charters": {"title": "Charter reports", "publisher": "The Charter Board"},
        },
        "outcomes": {"ela": {"comparable_since": BEFORE}},
        "notes": [
            {"sectors": ["charter"], "text": "On charters."},
            {"outcomes": ["math"], "text": "On math."},
            {"school_ids": ["0009"], "text": "On one school."},
        ],
    }
    folder = state.save(tmp_path_factory.mktemp("directory") / "state")
    tested = state.attendance[["school_id", "year", "students"]]
    tested = tested.assign(pct=np.random.default_rng(0).uniform(45, 55, len(tested)).round(1))
    outcomes = pd.concat([tested.assign(measure="ela"), tested.assign(measure="math")])
    outcomes.to_csv(folder / "outcomes.csv", index=False)
    return load_site(folder, draft=False)


def test_a_change_adds_up_and_is_called_a_move_only_beyond_chance(state):
    _, rows = table_of(state)
    columns = ["rate", BEFORE, "change", "moved", "since", "moved_since"]
    assert rows.loc["0003", columns].tolist() == [40, 30, 10, "rose", 20, "rose"]
    assert rows.loc["0004", columns].tolist() == [36, 30, 6, "unclear", 16, "unclear"]
    assert rows.loc["0007", columns[:4]].tolist() == [30.1, 30, 0.1, "level"]


def test_a_school_that_prints_the_same_as_its_baseline_is_not_still_higher(state):
    row = table_of(state)[1].loc["0002"]
    assert row[[BASELINE, "average", "recovery"]].tolist() == [43, 43, "level"]


def test_a_rate_of_exactly_zero_has_a_caution_and_no_change(state):
    view, rows = table_of(state)
    for school_id, year, change in (("0005", LATEST, "change"), ("0006", BASELINE, "since")):
        (tag,) = (tag for tag in rows.loc[school_id, "cautions"] if tag.startswith("0%"))
        assert year in tag and tag in view.cautions
        assert rows.loc[school_id, change] is None
    assert rows.index[rows["doubted"].eq(True)].tolist() == ["0005"]
    assert rows.loc["0006", "change"] == -5


def test_a_school_that_tripled_is_marked_once(state):
    assert table_of(state)[1].loc["0008", "cautions"] == (f"changed since {BEFORE}",)


def test_each_sector_is_credited_to_its_own_source(state):
    view, rows = table_of(state)
    assert {sector: credit.split("from ")[1] for sector, credit in view.credits.items()} == {
        "district": "The City",
        "charter": "The Charter Board",
    }
    assert rows.loc[["0001", "0060"], "source"].tolist() == ["Attendance", "Charter reports"]


def test_no_change_or_earlier_rate_crosses_a_change_of_test(state):
    math, rows = table_of(state, "math")
    assert math.remarks and not {"change", "since", BEFORE, BASELINE} & set(rows)
    ela, rows = table_of(state, "ela")
    assert ela.remarks and not {"since", BASELINE} & set(rows)
    assert rows["change"].tolist() == pytest.approx((rows["rate"] - rows[BEFORE]).tolist())
    assert "change" not in table_of(state, "ela", year=BEFORE)[1]


def test_a_share_is_as_published_and_never_a_stand_in(state):
    poverty = table_of(state)[1]["poverty"]
    assert poverty[["0003", "0004"]].tolist() == [Bound("over 95%", 95, 100), "suppressed"]


def test_a_note_follows_its_outcome_sector_and_school(state):
    view, rows = table_of(state)
    notes = rows.loc[["0001", "0009", "0060"], "notes"].tolist()
    assert notes == [(), ("On one school.",), ("On charters.",)]
    assert view.general_notes == ["On charters."]
    assert set(table_of(state, "math")[1]["notes"]) == {("On math.",)}


def test_a_year_that_borrows_its_needs_says_that_it_is_provisional(tmp_path):
    state = make_state()
    state.demographics = state.demographics[state.demographics["year"] != LATEST]
    site = load_site(state.save(tmp_path / "state"), draft=False)
    assert [(each.outcome, each.group) for each in topics(site)] == [("absence", "")]
    assert any("provisional" in remark for remark in table_of(site)[0].remarks)
    assert table_of(site, year=BEFORE)[0].remarks == []


def test_no_change_is_given_across_an_accepted_break(tmp_path):
    state = make_state()
    state.attendance.loc[state.attendance["year"] == LATEST, "chronically_absent"] //= 3
    finding = f"changed definition: absence, {LATEST}"
    state.settings["accepted"] = [{"findings": [finding], "reason": "A new rule."}]
    _, rows = table_of(load_site(state.save(tmp_path / "state"), draft=False))
    assert set(rows["change"]) | set(rows["since"]) | set(rows["recovery"]) == {None}
    assert set(rows["moved"]) == {"break"}


def test_a_group_comes_only_in_its_public_form(example_preview):
    public = example_preview.shown.groups.schools
    groups = [topic for topic in topics(example_preview) if topic.group]
    assert {topic.group for topic in groups} == set(public.dropna(subset="rate")["group"]) - {"all"}
    for topic in groups:
        _, rows = table_of(example_preview, group=topic.group)
        own = public[(public["group"] == topic.group) & (public["year"] == topic.year)]
        own = own.set_index("school_id")
        exact = own[own["mark"] == ""]
        assert rows.loc[exact.index, "rate"].tolist() == exact["rate"].tolist()
        assert rows["students"].dropna().to_dict() == own["students"].to_dict()
        assert set(rows.loc[rows["change"].isin([-1, 0, 1]), "moved"]) <= {"level"}
        assert all(change == round(change) for change in rows["change"].dropna())


def test_the_preview_has_each_outcomes_gap_reading_and_run(example_preview):
    for key, own in example_preview.shown.outcomes.items():
        if own.scored:
            wanted = own.readings[own.readings["year"] == own.scored[-1]].set_index("school_id")
            rows = table_of(example_preview, key)[1].dropna(subset="reading")
            for column in ("reading", "run"):
                assert rows[column].to_dict() == wanted[column].to_dict()
            assert rows["gap"].to_dict() == pytest.approx(wanted["gap"].to_dict(), abs=0.1001)


def test_no_public_script_holds_an_adjusted_measure(example_site, example_preview):
    def contents(site):
        scripts = (make() for path, make in directory.pages(site).items() if path.endswith(".js"))
        tables = [json.loads(text.split("]=", 1)[1].rstrip(";\n")) for text in scripts]
        keys = {field["key"] for table in tables for field in table["fields"]}
        return keys, {tag for table in tables for tag in table.get("cautions", ())}

    (keys, tags), (all_keys, all_tags) = contents(example_site), contents(example_preview)
    assert all_keys - keys == ADJUSTED
    assert all_tags - tags == {"loose match", "far under expected"}


def test_the_public_files_are_the_same_without_any_adjusted_result(example_site):
    def files(shown):
        return {path: make() for path, make in all_pages(Site(shown), directory, search).items()}

    shown = example_site.shown
    gone = dict.fromkeys(["scores", "readings", "standing", "fits", "peer_groups"])
    outcomes = {
        key: replace(own, alerts=own.alerts.query("kind != 'far_under'"), **gone)
        for key, own in shown.outcomes.items()
    }
    groups = replace(shown.groups, schools=shown.groups.schools.drop(columns="peer_rate"))
    facts = replace(shown.facts, standing=shown.facts.standing[["school_id", "year", "decile"]])
    raw = replace(shown, facts=facts, outcomes=outcomes, groups=groups)
    assert files(raw) == files(shown)


@pytest.mark.parametrize("name", ["example_site", "example_preview"])
def test_the_key_explains_every_column(name, request):
    site = request.getfixturevalue(name)
    (key,) = directory.keys(site)
    fields = [*schools(site).fields, *needs(site, site.config.years.latest)]
    fields += [field for topic in topics(site) for field in rates(site, topic, topic.year).fields]
    assert {f.csv_name for f in fields if f.csv_name and not key.explains(f.csv_name)} == set()


def test_the_plain_list_has_every_school_once_with_its_rate(state):
    tables = view_of(state, directory, directory.PATH).plain
    listed = [(row[0].path.split("/")[1], row[-1]) for table in tables for row in table.rows]
    assert sorted(listed) == sorted(table_of(state)[1]["rate"].items())


@pytest.mark.parametrize("accent", ["#0b6b6b", "#a8500a", "#000000", "#001a4d", "#d00000"])
def test_the_maps_shades_can_be_told_apart_under_any_accent(accent):
    palette = Palette.of(Newsroom(accent=accent))
    contrasts = list(map(contrast_on_white, level_shades(palette)))
    assert all(darker / lighter > 1.5 for lighter, darker in pairwise(contrasts))
    lowest, *_, highest = (np.array(list(bytes.fromhex(c[1:]))) for c in difference_shades(palette))
    assert np.linalg.norm(lowest - highest) > 100


@pytest.mark.parametrize(("low", "high"), [(5, 75), (84, 97), (0, 3), (55, 100), (100, 100)])
def test_the_maps_cuts_are_round_and_inside_the_scale(low, high):
    cuts = level_cuts(low, high)
    assert 0 < cuts[0] < cuts[-1] < 100 and len({b - a for a, b in pairwise(cuts)}) == 1
    assert high - low < 5 or low < cuts[0] < cuts[-1] < high


def test_new_yorks_charters_and_02m615(nyc_preview):
    view, rows = table_of(nyc_preview)
    assert rows.loc["02M615", "recovery"] == "level"
    assert "Schools Finder" in view.credits["charter"]
    assert "Schools Finder" not in view.credits["district"]
