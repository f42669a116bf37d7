"""Taking a figure away from its page."""

import csv
import io
from dataclasses import replace
from pathlib import Path

import pytest

from schoolpeers.figures.lines import Band, Lines, Series
from schoolpeers.pages import assets
from schoolpeers.pages.embeds import embed_pages
from schoolpeers.publish.write import write_pages
from schoolpeers.release.paths import PRELIMINARY
from schoolpeers.render.renderer import Renderer
from schoolpeers.views.figure import Figure
from schoolpeers.views.links import chart_path
from schoolpeers.views.page import Page
from schoolpeers.views.table import Column, Table

YEARS = ["2021-22", "2022-23", "2023-24", "2024-25"]
FIGURE = Figure(
    name="elm",
    headline="Down 9 points <since> 2021-22",
    note="Hollow years are not comparable.",
    source="The state & its districts",
    drawing=Lines(
        YEARS,
        [
            Series("This school", dict(zip(YEARS, (38.04, 33, 30, 29), strict=True))),
            Series("Expected", dict.fromkeys(YEARS[1:], 36), "second"),
        ],
        [Band(dict.fromkeys(YEARS[1:], (22, 51)), 0.1)],
        set_apart=YEARS[:1],
    ),
    table=Table(
        "By year",
        [Column("Year"), Column("Rate", "percent", 1), Column("Gap", "signed"), Column("Who")],
        [("2021-22", 38.04, -1200, "=1+1"), ("2022-23", "suppressed", None, "All")],
    ),
    place="Elm",
    embed=chart_path("elm"),
)


@pytest.fixture
def figure_tab(publish, open_tab, example_preview):
    built = publish("figure", example_preview.shown, lambda path: False)
    own = built.folder.parent / "figure-data"
    (own / "content").mkdir(parents=True, exist_ok=True)
    (own / "content/guide.md").write_text("{{ figure(page) }}")
    article = {"index.html": lambda: Page("article.html", FIGURE, "Elm", content="guide.md")}
    pages = article | embed_pages([FIGURE]) | assets.pages(built.site)
    view = built.site.view()
    write_pages(Renderer(replace(view, folder=own)), pages, built.folder)
    tab = open_tab(built.url)
    tab.goto(built.url)
    tab.get_by_text("Use this chart").click()
    return tab


def saved(tab, kind):
    with tab.expect_download() as download:
        tab.get_by_role("button", name=kind).click()
    assert download.value.suggested_filename == f"elm.{kind.lower()}"
    return Path(download.value.path()).read_bytes()


def test_the_csv_has_bare_numbers_and_its_words_in_columns_of_their_own(figure_tab):
    first, second = csv.DictReader(io.StringIO(saved(figure_tab, "CSV").decode("utf-8-sig")))
    assert list(first.values())[:4] == ["2021-22", "38.0", "-1200", "'=1+1"]
    assert first["Headline"] == f"Elm: {FIGURE.headline}"
    assert first["Source"] == f"Source: {FIGURE.source}"
    assert first["Notes"].startswith(PRELIMINARY) and first["Notes"].endswith(FIGURE.note)
    assert (second["Rate (%)"], second["Gap"], second["Notes"]) == ("", "", "Rate: suppressed.")


def test_the_images_carry_the_headline_the_source_and_the_warning(figure_tab, violations):
    assert violations(figure_tab) == []
    svg, png = saved(figure_tab, "SVG"), saved(figure_tab, "PNG")
    words, height = figure_tab.evaluate(
        """text => { const svg = new DOMParser().parseFromString(text, "image/svg+xml");
        return [[...svg.querySelectorAll("text")].map(each => each.textContent).join(" "),
                +svg.documentElement.getAttribute("height")] }""",
        svg.decode(),
    )
    for part in (f"Elm: {FIGURE.headline}", "29%", PRELIMINARY, FIGURE.note, FIGURE.source):
        assert part in words
    assert [int.from_bytes(png[at : at + 4]) for at in (16, 20)] == [1200, 2 * height]


def test_the_snippet_fits_its_chart_in_a_narrow_article_on_another_origin(figure_tab, embed_in):
    frame = embed_in(figure_tab.locator("textarea").input_value())
    assert FIGURE.headline in frame.inner_text("main")
    assert frame.fits()
    frame.locator("summary").press("Enter")
    assert "38.0%" in frame.inner_text("main")
    assert frame.fits()
