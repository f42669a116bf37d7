TABLE = "table.listed >> nth=0"


def column(tab, heading):
    """Each school of the first table, with its text under that heading."""
    return tab.locator(TABLE).evaluate(
        """(table, heading) => {
          const at = [...table.tHead.rows[0].cells].findIndex((th) => th.textContent === heading);
          return [...table.tBodies].map((b) => [b.dataset.school, b.rows[0].cells[at].textContent]);
        }""",
        heading,
    )


def test_a_list_sorts_by_keyboard_both_ways_and_then_returns_to_its_own_order(open_tab, preview):
    tab = open_tab(preview.url)
    tab.goto(f"{preview.url}lists/coherence/index.html")
    heading = "Gap from expected, 2024-25"
    before = column(tab, heading)
    gaps = {school: float(text.replace("−", "-")) for school, text in before if text != "–"}
    assert min(gaps.values()) < 0 < max(gaps.values())
    button = tab.locator(TABLE).get_by_role("button", name=heading)
    for descending in (True, False):
        button.press("Enter")
        shown = [gaps.get(school) for school, _ in column(tab, heading)]
        without_a_gap = [None] * (len(before) - len(gaps))
        assert shown == sorted(gaps.values(), reverse=descending) + without_a_gap
    button.press("Enter")
    assert column(tab, heading) == before
