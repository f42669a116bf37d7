"""Search and filtering in Chromium, and the weight of a school page."""

import gzip
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from selectolax.lexbor import LexborHTMLParser

from benchmarks.timing import Figures

QUERIES = ("ps 15 manhattan", "stuyvesent", "high school", "alder street")
# From the event to the end of the layout that follows it.
TIME_EVENTS = """async ([selector, values]) => {
  const field = document.querySelector(selector), times = [];
  field.focus();
  for (const value of values) {
    const start = performance.now();
    field.value = value;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    await new Promise((resume) => setTimeout(resume));
    document.body.offsetHeight;
    times.push(performance.now() - start);
    await new Promise((resume) => setTimeout(resume, 50));
  }
  return times;
}"""


def in_browser(site: Path, chromium: str) -> Figures:
    typed = [query[:length] for query in QUERIES for length in range(1, len(query) + 1)]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page()
        tab.goto((site / "guide/index.html").as_uri())
        loading = tab.evaluate(
            "async () => { const start = performance.now(); await schoolpeers.finder();"
            " return performance.now() - start }"
        )
        search = _spread(tab, "#search-input", typed)
        tab.goto((site / "schools/index.html").as_uri())
        tab.wait_for_selector("#download")
        filtering = _spread(tab, "input[name=min]", [str(rate) for rate in range(0, 60, 5)])
        browser.close()
    return {
        "Search: loading, on first use": f"{loading:.0f} ms",
        "Search: a keystroke, median / worst": search,
        "Filtering all schools, median / worst": filtering,
    }


def page_weight(site: Path) -> Figures:
    def size(file: Path) -> int:
        return len(gzip.compress(file.read_bytes(), 6))

    page = max(site.glob("schools/*/index.html"), key=size)
    tags = LexborHTMLParser(page.read_bytes()).css("link[rel=stylesheet], script[src]")
    loaded = [page.parent / str(tag.attrs.get("href") or tag.attrs["src"]) for tag in tags]
    total = sum(map(size, [page, *loaded]))
    return {"Largest school page with its CSS and scripts, gzipped": f"{total / 1000:.1f} KB"}


def _spread(tab: Page, selector: str, values: list[str]) -> str:
    times = sorted(tab.evaluate(TIME_EVENTS, [selector, values]))
    return f"{times[len(times) // 2]:.0f} / {times[-1]:.0f} ms"
