"""A reporter's errands, from the home page to the clipboard and the printer."""

import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from schoolpeers.simulate import simulate_city
from schoolpeers.views.links import school_path

CLIPBOARD = ["clipboard-read", "clipboard-write"]
MARK = "Preliminary: not for publication"


@pytest.fixture(scope="module")
def plain_school():
    return school_path(simulate_city().cases.plain[0])


def copy(tab):
    tab.get_by_role("button", name="Copy with source").click()
    expect(tab.locator(".copyable [role=status]")).to_have_text("Copied.")
    return tab.evaluate("navigator.clipboard.readText()").splitlines()


def sheets_of(tab):
    """The text of each printed sheet."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext (poppler) is not on the PATH")
    read = subprocess.run(
        ["pdftotext", "-", "-"], input=tab.pdf(format="Letter"), capture_output=True, check=True
    )
    return [" ".join(sheet.split()) for sheet in read.stdout.decode().split("\f")[:-1]]


def test_two_actions_after_typing_copy_a_schools_sentence(public, open_tab):
    tab = open_tab(public.url, permissions=CLIPBOARD)
    tab.goto(public.url + "index.html")
    tab.get_by_role("combobox").fill("ironwood creek 6")
    tab.keyboard.press("Enter")
    expect(tab.locator("#reading")).to_be_in_viewport()
    assert "M.S. 6 Ironwood Creek" in copy(tab)[1]


@pytest.mark.parametrize("shown", ["public", "preview"])
def test_the_copy_is_the_sentences_with_their_source(shown, request, open_tab, plain_school):
    built = request.getfixturevalue(shown)
    tab = open_tab(built.url, permissions=CLIPBOARD)
    tab.goto(built.url + plain_school)
    warnings, sentences, source = copy(tab)
    assert "fictional" in warnings
    assert (MARK in warnings) == (shown == "preview")
    assert sentences == tab.inner_text(".sentences")
    assert source.startswith("Source: Simulated attendance records (")


def test_where_the_browser_will_not_copy_the_sentences_are_selected(public, tab, plain_school):
    tab.goto(public.url + plain_school)
    tab.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject() }")
    tab.get_by_role("button", name="Copy with source").click()
    expect(tab.locator(".copyable [role=status]")).to_contain_text("copy it yourself")
    assert re.search(r"chronically absent.*Source:", tab.evaluate("`${getSelection()}`"), re.S)


def test_no_year_in_the_answer_is_split_across_two_lines(public, tab, plain_school):
    tab.goto(public.url + plain_school)
    lines = tab.evaluate("""() => {
      const sentences = document.querySelector('.sentences');
      sentences.style.cssText = 'width: 0; overflow-wrap: normal';
      return [...sentences.querySelectorAll('span')].map((year) => year.getClientRects().length);
    }""")
    assert set(lines) == {1}


def test_a_school_page_opens_a_comparison_with_its_nearest_peers(public, tab, plain_school):
    tab.goto(public.url + plain_school)
    tab.locator(".more a").click()
    nearest = tab.locator(".beside tbody a").all_inner_texts()[:4]
    tab.get_by_role("link", name="Compare it with the nearest").click()
    expect(tab.locator(".compare thead a")).to_have_text(nearest)


def test_every_sheet_of_a_preview_is_marked_on_paper(preview, public, open_tab, plain_school):
    for built in (preview, public):
        tab = open_tab(built.url)
        tab.goto(built.url + plain_school)
        sheets = sheets_of(tab)
        assert len(sheets) > 1
        assert {MARK in sheet for sheet in sheets} == {built is preview}


def test_the_checkpoint_packet_prints_on_three_sheets_at_most(preview, open_tab):
    tab = open_tab(preview.url)
    tab.goto(preview.url + "checkpoint/index.html")
    sheets = sheets_of(tab)
    assert len(sheets) <= 3
    assert "schoolpeers sign-off" in " ".join(sheets)
