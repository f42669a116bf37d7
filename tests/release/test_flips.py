import io

import pandas as pd
import pytest

from schoolpeers.pages import flips
from schoolpeers.release.paths import FLIPS, FLIPS_CSV
from tests.pages import all_pages, view_of
from tests.reading import slips, text_of


def test_a_public_build_has_no_flips(example_site):
    assert (flips.pages(example_site), flips.keys(example_site)) == ({}, [])


def test_the_page_has_every_school_that_flips_under_the_model_in_use(example_preview):
    names = example_preview.shown.preview.bakeoff.names
    latest = {f"{diff.first}-{diff.second}": diff.schools for diff in names.flips[False]}
    page = view_of(example_preview, flips, FLIPS)
    assert len(page.pairs) == 6
    for pair in page.pairs:
        shown = {row.school_id for table in pair.tables for row in table.rows}
        assert shown == set(latest[pair.anchor].index)
        for place, table in enumerate(pair.tables):
            assert all(row.verdicts[place].side for row in table.rows)
    for table, flipped in zip(page.robustness, names.robustness_flips.values(), strict=True):
        assert {row.school_id for row in table.rows} == set(flipped.index)
    assert slips(text_of(all_pages(example_preview, flips)[FLIPS]())) == []


def test_the_download_runs_the_percentile_as_a_schools_page_does(example_preview):
    table = pd.read_csv(io.StringIO(all_pages(example_preview, flips)[FLIPS_CSV]()))
    diffs = example_preview.shown.preview.bakeoff.names.flips
    assert len(table) == sum(len(diff.schools) for each in diffs.values() for diff in each)
    rows = table[table["first"] == "a"].merge(
        example_preview.shown.facts.standing, on=["school_id", "year"]
    )
    assert list(rows["value_first"]) == pytest.approx(list(rows["peer_percentile"]))
    assert set(rows.loc[rows["side_first"] == "lower", "value_first"]) == {100}
    (key,) = flips.keys(example_preview)
    assert all(map(key.explains, table.columns))
