import pytest

DESKTOP = {"width": 1280, "height": 800}
TABLE = "table.listed >> nth=0"
SHOWN = ".listed tbody:visible"


def gaps(tab):
    """Those of the first table, in order."""
    cells = (
        tab.locator(TABLE).locator("td[data-label^='Gap from expected, 2024']").all_inner_texts()
    )
    return [None if text == "–" else float(text.replace("−", "-")) for text in cells]


def shown(tab):
    tab.wait_for_selector(".side[aria-busy=true]", state="detached")
    return set(tab.locator(SHOWN).evaluate_all("rows => rows.map(row => row.dataset.school)"))


def test_a_list_sorts_by_keyboard_both_ways_and_then_returns_to_its_own_order(open_tab, preview):
    tab = open_tab(preview.url, viewport=DESKTOP)
    tab.goto(f"{preview.url}lists/coherence/index.html")
    before = gaps(tab)
    known = [gap for gap in before if gap is not None]
    assert min(known) < 0 < max(known)
    button = tab.locator(TABLE).locator("[data-key='gap_2024-25'] button")
    for descending in (True, False):
        button.press("Enter")
        assert gaps(tab) == sorted(known, reverse=descending) + [None] * before.count(None)
    button.press("Enter")
    assert gaps(tab) == before


def test_filters_narrow_a_list_and_survive_a_reload(tab, public, violations):
    entries = public.site.shown.lists["coherence"]
    region = next(iter(entries.values()))["region"]
    tab.goto(f"{public.url}lists/coherence/index.html")
    tab.select_option("[name=region]", region)
    tab.select_option("[name=poverty]", "75")
    wanted = {
        id_ for id_, row in entries.items() if row["region"] == region and row["poverty"] >= 75
    }
    assert 0 < len(wanted) < len(entries)
    assert shown(tab) == wanted
    tab.reload()
    assert shown(tab) == wanted
    tab.fill(".list-filters [name=q]", min(wanted).lower())
    assert shown(tab) == {min(wanted)}
    assert violations(tab) == []


def test_a_sorted_list_keeps_its_height_and_every_school(open_tab, preview):
    tab = open_tab(preview.url, viewport=DESKTOP)
    tab.goto(f"{preview.url}lists/coherence/index.html")
    schools, height = shown(tab), tab.evaluate("document.body.offsetHeight")
    rows_at_once, height_at_once = tab.locator("[name=sort]").evaluate("""menu => {
        menu.value = "name";
        menu.dispatchEvent(new Event("input", { bubbles: true }));
        const rows = [...document.querySelectorAll(".listed tbody")];
        return [rows.filter(row => row.offsetHeight).length, document.body.offsetHeight];
    }""")
    assert 0 < rows_at_once < len(schools)
    assert height_at_once == pytest.approx(height, abs=2)
    assert shown(tab) == schools


@pytest.mark.parametrize("path", ["lists/recovery", "lists/flips", "checkpoint"])
def test_on_a_phone_every_figure_is_on_the_screen(open_tab, preview, path):
    tab = open_tab(preview.url)
    tab.goto(f"{preview.url}{path}/index.html")
    tab.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    cells = tab.locator(".listed td, .flips td, .alerts")
    assert (
        cells.evaluate_all("all => Math.max(...all.map(c => c.getBoundingClientRect().right))")
        <= 360
    )
    assert cells.count()


def test_a_lists_chart_works_in_an_article_and_names_only_released_schools(tab, public, embed_in):
    tab.goto(f"{public.url}lists/status/index.html")
    tab.get_by_text("Use this chart").click()
    frame = embed_in(tab.locator("figure textarea").input_value())
    frame.fits()
    drawn = frame.locator("circle[data-school]").evaluate_all(
        "all => all.map(dot => dot.dataset.school)"
    )
    assert sorted(drawn) == list(public.site.shown.lists["status"])
