"""What must hold for every kind of page. The kinds are found in the build, so none is missed."""

import gzip
import re

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from schoolpeers.views.links import AREA_FOLDERS
from tests.browser.measuring import CUT_OFF, OPEN_DETAILS, OVERFLOW, OVERLAPS

DESKTOP = {"width": 1280, "height": 800}
MOUSE_ONLY = """() => [...document.querySelectorAll('main *')].filter((node) =>
  (node.onclick || getComputedStyle(node).cursor === 'pointer') && node.checkVisibility()
  && !node.closest('a[href], button, summary, label, select, input, #map svg')
).map((node) => node.outerHTML.slice(0, 80))"""


def kind_of(path, html):
    """Pages that differ only in their subject are one kind; a school's sections tell its kind."""
    top, *rest = path.split("/")
    if len(rest) == 2 and top == "schools":
        return top, *re.findall(r'<h2 id="([^"]+)"', html), "caution verdicts" in html
    if top == "embed":
        return top, rest[0]
    if top in AREA_FOLDERS.values():
        return top, "<svg" in html
    return re.sub(r"\d+|with(out)?-race/", "", path) if top != "clusters" else (top, len(rest))


@pytest.fixture(scope="module", params=["public", "preview"])
def built(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def paths(built):
    """The longest page of each kind."""
    files = sorted(built.folder.rglob("*.html"), key=lambda file: (file.stat().st_size, file))
    paths = [file.relative_to(built.folder).as_posix() for file in files]
    kinds = {
        kind_of(path, file.read_text(encoding="utf-8")): path
        for path, file in zip(paths, files, strict=True)
    }
    assert len(kinds) > 12
    return sorted(kinds.values())


def test_it_is_accessible_and_fits_a_phone_under_a_sub_path(built, paths, open_tab, violations):
    tab = open_tab(built.url)
    faults = []
    for path in paths:
        tab.goto(built.url + path)
        tab.evaluate(OPEN_DETAILS)
        faults += violations(tab)
        checks = {
            "scrolls sideways": OVERFLOW,
            "cuts off": CUT_OFF,
            "overlaps": OVERLAPS,
            "needs a mouse": MOUSE_ONLY,
        }
        faults += [
            f"{path} {fault}: {found}"
            for fault, script in checks.items()
            if (found := tab.evaluate(script))
        ]
    assert not faults, "\n".join(faults)


def test_it_works_by_keyboard_from_disk(built, paths, open_tab):
    top = built.folder.as_uri() + "/"
    school = built.site.shown.facts.tables.schools.iloc[0]
    tab = open_tab(top, viewport=DESKTOP)
    # The 404 page is a host's to serve, and links from the top of that host. An embed has
    # no masthead.
    for path in (path for path in paths if not path.startswith(("404.html", "embed/"))):
        tab.goto(top + path)
        assert tab.evaluate(OVERFLOW) == 0, path
        assert tab.evaluate(OVERLAPS) == [], path
        tab.keyboard.press("Tab")
        expect(tab.locator(":focus")).to_have_text("Skip to content")
        expect(tab.locator(":focus")).to_be_in_viewport()
        for _ in range(10):
            tab.keyboard.press("Tab")
            if tab.evaluate("document.activeElement.role") == "combobox":
                break
        tab.keyboard.insert_text(school["school_id"])
        with tab.expect_navigation(url=f"{top}schools/{school['school_id']}/index.html"):
            tab.keyboard.press("Enter")


def test_it_reads_the_same_without_javascript(built, paths, open_tab):
    def lines(tab, path):
        tab.goto(built.url + path)
        return set(tab.inner_text("main").splitlines())

    plain, scripted = open_tab(built.url, java_script_enabled=False), open_tab(built.url)
    tools = {"schools/index.html", "compare/index.html", "embed/index.html"}
    assert all("JavaScript" in " ".join(lines(plain, path)) for path in tools)
    for path in sorted(set(paths) - tools):
        words = " ".join(" ".join(lines(plain, path)).split())
        missing = [line for line in lines(scripted, path) if " ".join(line.split()) not in words]
        buttons = scripted.locator("main button").all_inner_texts()
        assert [line for line in missing if not any(text in line for text in buttons)] == [], path


def test_the_404_page_leads_back_from_any_depth(public, tab):
    assert tab.goto(public.url + "schools/gone/for/good.html").status == 404
    assert "404" in tab.faults.pop()
    assert tab.evaluate("getComputedStyle(document.body).margin") == "0px"
    tab.get_by_role("link", name="browse all schools").click()
    expect(tab.locator("#tally")).to_have_text("300 schools")


def test_a_school_page_is_at_most_30_kb_gzipped_with_its_style_and_scripts(built):
    def size(file):
        return len(gzip.compress(file.read_bytes(), 6))

    page = max(built.folder.glob("schools/*/index.html"), key=size)
    tags = LexborHTMLParser(page.read_bytes()).css("link[rel=stylesheet], script[src]")
    loaded = [page.parent / (tag.attrs.get("href") or tag.attrs["src"]) for tag in tags]
    assert len(loaded) >= 2
    assert size(page) + sum(map(size, loaded)) <= 30_000
