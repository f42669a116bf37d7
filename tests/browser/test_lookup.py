"""The readers' look-up: in an article, by keyboard, in Spanish, and against each school's page."""

import gzip
import re

import pytest

from analysis.outcome import BUILT_IN
from schoolpeers.pages.school.answer import answer
from schoolpeers.pages.school.records import outcomes_of, schools_of
from schoolpeers.views.links import LOOKUP, lookup_path, outcome_path

NUMBER = re.compile(r"\d[\d,.-]*\d%?|\d%?")


@pytest.fixture(scope="module")
def kinds(public):
    """One answer of each reading, each reason for none and each doubt."""
    site, found = public.site, {}
    for school in schools_of(site).about:
        for each in (answer(site, school, key) for key in outcomes_of(site, school)):
            reading = each.reading
            kind = (reading.kind, reading.why_mixed) if reading else each.no_reading
            for mark in (kind, *(doubt.kind for doubt in each.doubts)):
                found.setdefault(mark, each)
    return found


@pytest.fixture(scope="module")
def higher(kinds):
    return kinds["higher", ""]


def address(found):
    return lookup_path(found.school_id, found.outcome.key)


def test_its_numbers_and_dots_are_those_of_the_schools_page(tab, public, kinds):
    readings = {each.reading.kind if each.reading else None for each in kinds.values()}
    assert readings == {"higher", "lower", "mixed", "no_clear_difference", None}
    dots = "svg [stroke-linecap=round]"
    for found in kinds.values():
        tab.goto(public.url + outcome_path(found.school_id, found.outcome.key))
        numbers = tab.locator(".big dd").all_inner_texts()
        sides = re.findall("higher|lower|mixed|not clearly", tab.inner_text("#reading"))
        drawn = found.dots and tab.get_attribute(f".lead {dots}", "d")
        for language in ("es", "en"):
            tab.goto(f"{public.url}{address(found)}&lang={language}")
            assert tab.inner_text("h2") == found.name
            assert not re.search("undefined|[{}]", tab.inner_text("main"))
            assert (found.dots and tab.get_attribute(dots, "d")) == drawn
        assert tab.locator(".numbers dd").all_inner_texts() == numbers
        assert re.findall("higher|lower|mixed|not clearly", tab.inner_text("h3")) == sides
        assert tab.locator("#school .caution").count() >= bool(found.doubts)


@pytest.mark.parametrize(("place", "language"), [(0, "en"), (1, "es")])
def test_the_guides_snippet_works_by_keyboard_in_a_narrow_article(
    tab, public, higher, embed_in, place, language
):
    tab.goto(f"{public.url}guide/index.html")
    frame = embed_in(tab.locator("[data-snippet] textarea").nth(place).input_value())
    keyboard = frame.page.keyboard
    frame.fits()
    assert frame.get_attribute("html", "lang") == language
    keyboard.press("Tab")
    keyboard.type("school")
    frame.wait_for_selector("[role=option]")
    frame.fits()
    assert frame.evaluate("document.querySelector('ul').getBoundingClientRect().bottom<innerHeight")
    keyboard.press("Control+A")
    keyboard.type(higher.school_id)
    frame.wait_for_selector(f"[aria-selected=true]:has-text('{higher.school_id}')")
    keyboard.press("Enter")
    assert frame.inner_text("h2") == higher.name
    frame.fits()
    first = frame.inner_text("h3")
    for key in ("Tab", "Tab", "Enter"):
        keyboard.press(key)
    assert frame.inner_text("h3") != first
    assert frame.locator("button").nth(1).get_attribute("aria-pressed") == "true"
    frame.fits()
    assert frame.page.context.cookies() == []


def test_a_schools_page_gives_a_snippet_that_opens_on_it(tab, public, higher, embed_in):
    outcome = outcomes_of(public.site, higher.school_id)[1]
    tab.goto(public.url + outcome_path(higher.school_id, outcome))
    frame = embed_in(tab.locator("#answer textarea").input_value())
    assert frame.inner_text("[aria-pressed=true]") == public.site.config.outcomes[outcome].name
    assert frame.evaluate("document.querySelector('#school a').href") == tab.url


@pytest.mark.parametrize("language", ["en", "es-MX"])
def test_axe_finds_nothing(tab, public, higher, violations, language):
    tab.goto(f"{public.url}{address(higher)}&lang={language}")
    tab.wait_for_selector("svg")
    tab.fill("input", "school")
    tab.wait_for_selector("[role=option]")
    assert tab.get_attribute("html", "lang") == language[:2]
    assert violations(tab) == []


def test_a_definition_with_no_translation_is_given_in_english(tab, public, higher):
    page = f"{public.url}{lookup_path(higher.school_id, 'absence')}&lang=es"
    tab.goto(page)
    usual = tab.inner_text(".sentences")
    assert "décima" in usual and tab.locator(".sentences [lang=en]").count() == 0
    html = (public.folder / LOOKUP).read_text("utf-8")
    field = '"definition": "{}"'.format
    own = html.replace(field(BUILT_IN["absence"].definition), field("missing many days"))
    tab.route(page, lambda route: route.fulfill(body=own, content_type="text/html"))
    tab.reload()
    assert "missing many days" in tab.inner_text(".sentences [lang=en]")
    assert "décima" not in tab.inner_text("main")
    assert NUMBER.findall(tab.inner_text(".sentences")) == NUMBER.findall(usual)


def test_from_disk_a_lower_case_id_loads_under_30_kb(open_tab, public, higher):
    top, asked = public.folder.as_uri(), []
    tab = open_tab(top)
    tab.on("request", lambda request: asked.append(request.url.partition("?")[0]))
    assert higher.school_id.lower() != higher.school_id
    tab.goto(f"{top}/{LOOKUP}?school={higher.school_id.lower()}")
    assert tab.inner_text("h2") == higher.name
    files = [public.folder / url.removeprefix(f"{top}/") for url in asked]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 30_000
    assert "search-data.js" not in [file.name for file in files]


def test_a_wrong_id_is_told_from_a_file_that_failed(tab, public, higher):
    tab.goto(f"{public.url}{LOOKUP}?school=<b>nowhere&lang=constructor")
    assert "<b>nowhere" in tab.inner_text("#notice:visible")
    tab.route("**/schools/*/lookup.js", lambda route: route.abort())
    tab.goto(public.url + address(higher))
    assert "could not load" in tab.inner_text("#notice:visible")
    assert all("Failed to load resource" in fault for fault in tab.faults)
    tab.faults.clear()


def test_a_preview_is_marked_in_spanish_too(open_tab, preview):
    tab = open_tab(preview.url)
    tab.goto(f"{preview.url}{LOOKUP}?lang=es")
    assert tab.inner_text(".preliminary").startswith("Preliminar.")
