"""Every page's interactions in Chromium, and the weight of a school's pages."""

import gzip
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Page, sync_playwright

from benchmarks.report import figure, target

MOST_MILLISECONDS, MOST_KILOBYTES = 50, 30
QUERIES = ("ps 15 manhattan", "stuyvesent", "high school")
FIRST_SEARCH, PNG = "Search: loading, on first use", "Use this chart: PNG"
LATER_ROWS = "The longest list: its later rows, after a pause"
# None of these is the answer to a keystroke or a filter.
WITHOUT_TARGET = (FIRST_SEARCH, PNG, LATER_ROWS)
LAY_OUT_LATER_ROWS = """() => {
  const start = performance.now();
  for (const side of document.querySelectorAll(".side")) side.ariaBusy = false;
  document.body.offsetHeight;
  return performance.now() - start;
}"""
ACT = Path(__file__).with_name("act.js").read_text(encoding="utf-8")

Times = Iterator[tuple[str, float]]
"""An interaction's name and its milliseconds, for each step on a page."""


def interactions(site: Path, chromium: str, repeats: int) -> None:
    """Each step counts with its median over the repeats, and the slowest step decides."""
    pages: list[Callable[[Page, Path], Times]] = [_school, _all_schools, _list, _compare, _look_up]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for steps_on in pages:
            rounds = []
            for _ in range(repeats):
                with browser.new_context() as visit:
                    rounds.append(list(steps_on(visit.new_page(), site)))
            by_name = defaultdict(list)
            for step in zip(*rounds, strict=True):
                by_name[step[0][0]].append(median(taken for _, taken in step))
            for name, times in by_name.items():
                _report(name, times)


def _report(name: str, times: list[float]) -> None:
    value = f"{max(times):.0f} ms"
    if times[1:]:
        value += f" at worst, {median(times):.0f} ms usually"
    if name in WITHOUT_TARGET:
        figure(name, value)
    else:
        target(name, value, f"{MOST_MILLISECONDS} ms", max(times) <= MOST_MILLISECONDS)


def _school(tab: Page, site: Path) -> Times:
    tab.goto((site / "schools" / _schools(site)[-1] / "index.html").as_uri())
    yield FIRST_SEARCH, _act(tab, "#search-input", "a", "#search")
    for query in QUERIES:
        yield from _type(tab, "Search: a keystroke", "#search-input", query, "#search")
    for at, name in enumerate(["Use this chart: SVG", PNG, "Use this chart: CSV"], 1):
        yield name, _act(tab, f".use button:nth-of-type({at})", None, "download")


def _all_schools(tab: Page, site: Path) -> Times:
    tab.goto((site / "schools/index.html").as_uri())
    tab.wait_for_selector("#download")
    tab.evaluate("schoolpeers.finder().then(() => {})")
    # An open map is redrawn after a pause, so it is timed by itself.
    tab.locator("#directory details[id]").evaluate_all(
        "folds => folds.forEach(fold => fold.open = fold.id !== 'map-fold')"
    )

    def steps(name: str, *controls: str) -> Times:
        for control in controls:
            yield from _try_out(tab, f"All schools: {name}", control, "#results")

    yield from _type(tab, "All schools: a name", "#filters [name=q]", QUERIES[-1], "#results")
    yield from steps(
        "a filter", "#choices :is(select, label:first-of-type input)", "#limits input:first-of-type"
    )
    yield from steps(
        "a sort, or another column", "[name=sort]", "#columns label:first-of-type input"
    )
    yield from steps("another outcome, group or year", "#filters .topic select")
    if tab.locator("#map-fold").count():
        yield "All schools: the map", _act(tab, "#map-fold > summary", None, "#map")


def _list(tab: Page, site: Path) -> Times:
    rows = {
        page: page.read_bytes().count(b"<tbody data-list") for page in site.glob("lists/*/*.html")
    }
    if not any(rows.values()):
        return
    tab.goto(max(rows, key=rows.__getitem__).as_uri())
    name, shows = "The longest list", ".list-count, .side"
    yield from _type(tab, f"{name}: a name", ".list-filters [name=q]", QUERIES[-1], shows)
    yield from _try_out(tab, f"{name}: a filter", ".list-filters select:not([name=sort])", shows)
    yield from _try_out(tab, f"{name}: a sort", ".list-filters [name=sort]", shows)
    yield LATER_ROWS, tab.evaluate(LAY_OUT_LATER_ROWS)


def _compare(tab: Page, site: Path) -> Times:
    tab.goto((site / "compare/index.html").as_uri())
    for school in _schools(site):
        yield "Compare: adding a school", _pick(tab, "#add", school, "#chosen")


def _look_up(tab: Page, site: Path) -> Times:
    tab.goto((site / "embed/index.html").as_uri())
    for school in _schools(site):
        yield "The look-up: a school", _pick(tab, "#search", school, "#school")
        last = "#school .outcomes button:last-child"
        yield "The look-up: an outcome", _act(tab, last, None, "#school")


def _act(tab: Page, control: str, value: str | None, shows: str, nth: int = 0) -> float:
    return float(tab.locator(control).nth(nth).evaluate(ACT, [value, shows]))


def _type(tab: Page, name: str, box: str, text: str, shows: str) -> Times:
    """A letter at a time, and then the box is emptied."""
    for length in (*range(1, len(text) + 1), 0):
        yield name, _act(tab, box, text[:length], shows)


def _try_out(tab: Page, name: str, controls: str, shows: str) -> Times:
    """Sets each control and puts it back. A menu gets its second option, and its last."""
    for nth, control in enumerate(tab.locator(controls).all()):
        kind, options = control.evaluate(
            "control => [control.type, [...control.options ?? []].map(option => option.value)]"
        )
        values: list[str | None] = ["1", ""] if kind == "number" else [None, None]
        if options:
            values = [*options[1:2], *options[2:][-1:], control.input_value()]
        for value in values:
            yield name, _act(tab, controls, value, shows, nth)


def _pick(tab: Page, form: str, school_id: str, shows: str) -> float:
    tab.fill(f"{form} input", school_id)
    tab.wait_for_selector(f"{form} [role=option]")
    return _act(tab, f"{form} [role=option]", None, shows)


def _schools(site: Path) -> list[str]:
    """The four that have most to show."""
    files = sorted(site.glob("schools/*/lookup.js"), key=lambda file: file.stat().st_size)
    return [file.parent.name for file in files[-4:]]


def weights(site: Path, chromium: str) -> None:
    """Of every file that Chromium asks for as it opens the page."""
    school = max(site.glob("schools/*/lookup.js"), key=_gzipped).parent.name
    addresses = {
        "The heaviest school page": max(site.glob("schools/*/*.html"), key=_gzipped).as_uri(),
        "The embed with one school": f"{(site / 'embed/index.html').as_uri()}?school={school}",
    }
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for name, address in addresses.items():
            tab = browser.new_page()
            tab.goto(address, wait_until="networkidle")
            files = {Path(url2pathname(urlsplit(each.url).path)) for each in tab.requests()}
            size = sum(map(_gzipped, files)) / 1000
            value = f"{size:.1f} KB gzipped, in {len(files)} files"
            target(name, value, f"{MOST_KILOBYTES} KB", size <= MOST_KILOBYTES)


def _gzipped(file: Path) -> int:
    return len(gzip.compress(file.read_bytes(), 6))
