"""A real Chromium, and the example city built for it: on disk, and served under a sub-path."""

import os
import shutil
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from schoolpeers.pages.sections import site_map
from schoolpeers.pages.site import Site
from schoolpeers.publish.write import write_pages
from schoolpeers.release.checkpoint_file import write_checkpoint
from schoolpeers.release.entries import entries_by_race
from schoolpeers.release.fingerprint import fingerprint
from schoolpeers.release.gate import pass_gate
from schoolpeers.release.list_names import LISTS
from schoolpeers.release.signing import Decision, sign
from schoolpeers.render.renderer import Renderer

PHONE = {"width": 360, "height": 740}
FITS_ITS_FRAME = """() => { const page = document.documentElement;
    return page.scrollWidth <= innerWidth && page.scrollHeight <= innerHeight
        && innerHeight - page.offsetHeight < 2 }"""


@dataclass(frozen=True)
class Built:
    site: Site
    folder: Path
    url: str


class Host(SimpleHTTPRequestHandler):
    """Like GitHub Pages, it answers a missing address with that site's 404.html."""

    def send_error(self, code, *_):
        site = Path(self.directory, self.path.split("/")[1])
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write((site / "404.html").read_bytes())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def publish(browser, tmp_path_factory):
    """Writes the files of a site that `wanted` accepts, and serves them at /NAME/."""
    top = tmp_path_factory.mktemp("host")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=top)) as server:
        Thread(target=server.serve_forever, daemon=True).start()

        def publish(name, shown, wanted=lambda path: True):
            site = Site(shown, f"http://127.0.0.1:{server.server_port}/{name}/")
            pages = {path: make for path, make in site_map(site).items() if wanted(path)}
            write_pages(Renderer(site.view()), pages, top / name)
            return Built(site, top / name, site.base_url)

        yield publish
        server.shutdown()
    shutil.rmtree(top)


@pytest.fixture(scope="package")
def public(publish, example_preview, tmp_path_factory):
    """Signed off, so that it has the released lists too."""
    findings, folder = example_preview.shown.preview, tmp_path_factory.mktemp("signed")
    seen = fingerprint(entries_by_race(findings.results))
    decision = Decision(("Managing editor",), date(2026, 1, 5), seen, False, LISTS)
    write_checkpoint(sign(findings.results, decision), folder)
    dataset = replace(example_preview.shown.dataset, folder=folder)
    return publish("public", pass_gate(dataset, findings, False))


@pytest.fixture(scope="package")
def preview(publish, example_preview):
    return publish("preview", example_preview.shown)


@pytest.fixture
def open_tab(browser):
    """Opens a phone's tab. Its `faults` gathers errors, and requests that leave `top`."""
    tabs = []

    def open_tab(top, **options):
        tab = browser.new_page(**{"viewport": PHONE, **options})
        tab.faults = []

        def fault(is_one, text):
            if is_one:
                tab.faults.append(f"{tab.url}: {text}")

        inside = (top, "data:", "blob:")
        tab.on("console", lambda message: fault(message.type == "error", message.text))
        tab.on("pageerror", lambda error: fault(True, error))
        tab.on("request", lambda request: fault(not request.url.startswith(inside), request.url))
        tabs.append(tab)
        return tab

    yield open_tab
    faults = [fault for tab in tabs for fault in tab.faults]
    for tab in tabs:
        tab.close()
    assert faults == []


@pytest.fixture
def tab(open_tab, public):
    return open_tab(public.url)


@pytest.fixture(scope="package")
def violations():
    """What axe-core finds wrong with a tab as it stands."""

    def violations(tab):
        return [
            f"{tab.url}: {found['id']} at {found['nodes'][0]['target']}"
            for found in Axe().run(tab).response["violations"]
        ]

    return violations


@pytest.fixture
def embed_in(open_tab, tmp_path):
    """Pastes a snippet into an article of 320 px on another origin, and gives its frame."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def embed_in(snippet):
            head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
            (tmp_path / "story.html").write_text(f"{head}<body style='margin:0'>{snippet}", "utf-8")
            tab = open_tab("http://127.0.0.1:", viewport={"width": 320, "height": 640})
            tab.goto(f"http://127.0.0.1:{server.server_port}/story.html")
            frame = tab.frames[1]
            frame.fits = lambda: frame.wait_for_function(FITS_ITS_FRAME, timeout=10_000)
            return frame

        yield embed_in
        server.shutdown()
