"""A site that follows its files: an edit to the data analyses it again, and any other does not."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Lock

import click

from schoolpeers.pages import assets
from schoolpeers.pages.sections import site_map
from schoolpeers.pages.site import Pages, Site
from schoolpeers.publish.build import load_site
from schoolpeers.render.renderer import Renderer
from schoolpeers.render.template_files import KINDS, built_in_folder, stop_if_unused

Stamps = dict[Path, tuple[int, int]]


class LiveSite:
    def __init__(self, data: Path, draft: bool, base_url: str) -> None:
        self._data, self._draft, self._base_url = data, draft, base_url
        self._lock = Lock()
        self._analysed: tuple[Stamps, Site, Pages] | None = None
        self._compiled: tuple[Stamps, Renderer] | None = None

    def render(self, path: str) -> str | bytes | None:
        """The file at `path` as things now stand, or None if the site has none."""
        with self._lock:
            # Stamps are taken before reading, so an edit made meanwhile is seen the next time.
            tables = _stamps(self._data.glob("*"))
            site, pages = self._site(tables)
            renderer = self._renderer(site, tables)
            make = assets.pages(site).get(path) or pages.get(path)
            return renderer.render(path, make()) if make else None

    def _site(self, tables: Stamps) -> tuple[Site, Pages]:
        """Assets can come and go without a new analysis, so they are left out."""
        if self._analysed is None or self._analysed[0] != tables:
            site = load_site(self._data, self._draft, self._base_url)
            copied = assets.pages(site)
            pages = {path: make for path, make in site_map(site).items() if path not in copied}
            self._analysed = tables, site, pages
            for notice in site.shown.dataset.notices:
                click.echo(f"Note: {notice}")
        return self._analysed[1:]

    def _renderer(self, site: Site, tables: Stamps) -> Renderer:
        folders = [
            folder for kind in KINDS for folder in (self._data / kind, built_in_folder(kind))
        ]
        everything = tables | _stamps(file for folder in folders for file in folder.rglob("*"))
        if self._compiled is None or self._compiled[0] != everything:
            stop_if_unused(self._data)
            self._compiled = everything, Renderer(site.view())
        return self._compiled[1]


def _stamps(files: Iterable[Path]) -> Stamps:
    """When each file changed, and its size. Editors' hidden and lock files are passed over."""
    stamps = {}
    for file in files:
        # An editor may replace a file between its being listed and being looked at.
        with suppress(OSError):
            if file.is_file() and not file.name.startswith((".", "~")):
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size
    return stamps
