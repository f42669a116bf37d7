"""The wording of the example city's pages, stored once.

After rewording, run `uv run pytest tests/wording --snapshot-update` and read the diff.
"""

import pytest
from selectolax.lexbor import LexborHTMLParser
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from schoolpeers.views.links import outcome_path
from tests.pages import all_pages
from tests.reading import text_of

PAGES = [
    *("index.html", "breakdowns/index.html", "schools/index.html", "compare/index.html"),
    *("guide/index.html", "data/index.html", "methodology/index.html", "clusters/index.html"),
    *("methodology/approaches/index.html", "leads/index.html", "checkpoint/index.html"),
    *("lists/index.html", "lists/status/index.html", "districts/1/index.html", "404.html"),
]
PROSE = "main :is(h1, h2, h3, p, li, dt, dd, figcaption, summary):not(:has(p, li))"


class TextFile(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.fixture(scope="module")
def prose(example_preview):
    """A line for each heading, paragraph and item. Tables and charts are tested as values."""
    pages = all_pages(example_preview)

    def prose(path):
        tree = LexborHTMLParser(pages[path]())
        tree.strip_tags(["table", "svg", "noscript"])
        return "".join(f"{text_of(node.html, 'body')}\n" for node in tree.css(PROSE))

    return prose


@pytest.mark.parametrize(
    "path", PAGES, ids=lambda path: path.removesuffix("/index.html").replace("/", "-")
)
def test_page(prose, snapshot, path):
    assert prose(path) == snapshot(extension_class=TextFile)


@pytest.mark.parametrize(
    ("outcome", "reading"),
    [
        *(("absence", each) for each in ("higher", "lower", "mixed", "no_clear_difference")),
        ("math", "higher"),
    ],
)
def test_school(prose, snapshot, example_preview, outcome, reading):
    readings = example_preview.shown.outcomes[outcome].readings
    latest = readings[readings["year"] == example_preview.config.years.latest]
    school_id = latest.loc[latest["reading"] == reading, "school_id"].min()
    assert prose(outcome_path(school_id, outcome)) == snapshot(extension_class=TextFile)


def test_school_of_another_sector(prose, snapshot, example_preview):
    schools = example_preview.shown.facts.tables.schools
    school_id = schools.loc[schools["sector"] == "charter", "school_id"].min()
    assert prose(outcome_path(school_id, "absence")) == snapshot(extension_class=TextFile)
