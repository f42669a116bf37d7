"""A site that follows its files: an edit to the data analyses it again, and any other does not."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Lock

import click

from schoolpeers.publish.build import load_site
from schoolpeers.publish.gate import Edition
from schoolpeers.publish.sections import SitePages, all_pages
from schoolpeers.publish.site import Site
from schoolpeers.publish.template_files import KINDS, search_path

Stamps = dict[Path, tuple[int, int]]


class LiveSite:
    def __init__(self, data: Path, draft: bool, base_url: str) -> None:
        self._data, self._draft, self._base_url = data, draft, base_url
        self._lock = Lock()
        self._analysed: tuple[Stamps, Edition] | None = None
        self._laid_out: tuple[Stamps, SitePages] | None = None

    def render(self, path: str) -> str | bytes | None:
        """The file at `path` as things now stand, or None if the site has none."""
        with self._lock:
            render = self._pages().get(path)
            return render() if render else None

    def _pages(self) -> SitePages:
        # Stamps are taken before reading, so an edit made meanwhile is seen the next time.
        tables = _stamps(self._data.glob("*"))
        folders = [folder for kind in KINDS for folder in search_path(self._data, kind)]
        everything = tables | _stamps(file for folder in folders for file in folder.rglob("*"))
        if self._analysed is None or self._analysed[0] != tables:
            edition = load_site(self._data, self._draft).edition
            self._analysed = tables, edition
            for notice in edition.dataset.notices:
                click.echo(f"Note: {notice}")
        if self._laid_out is None or self._laid_out[0] != everything:
            self._laid_out = everything, all_pages(Site(self._analysed[1], self._base_url))
        return self._laid_out[1]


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
