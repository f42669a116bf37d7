"""The preview's flip-diff page and its table."""

import io
import re

import pandas as pd

from schoolpeers.pages import flips
from schoolpeers.release.paths import FLIPS
from tests.pages import all_pages
from tests.reading import slips, text_of


def test_a_public_build_has_no_flips(example_site):
    assert flips.pages(example_site) == {}


def test_the_flip_page_links_every_school_that_flips(example_preview, example):
    pages, names = all_pages(example_preview, flips), example.bakeoff.names
    html, table = pages[FLIPS](), pd.read_csv(io.StringIO(pages[flips.CSV_PATH]()))
    latest = {(diff.first, diff.second): diff.schools for diff in names.flips[True]}
    flipped = [*latest.values(), *names.robustness_flips.values()]
    assert len(latest) == 6
    assert set(re.findall(r'schools/([^/"]+)/', html)) == {
        i for rows in flipped for i in rows.index
    }
    assert len(table) == sum(len(d.schools) for diffs in names.flips.values() for d in diffs)
    assert slips(text_of(html)) == []
