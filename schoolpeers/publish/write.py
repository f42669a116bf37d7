"""Render files and write them into a folder."""

from pathlib import Path

from schoolpeers.pages.site import Pages
from schoolpeers.release.manifest import Checksums, checksum
from schoolpeers.render.renderer import Renderer


def write_pages(renderer: Renderer, pages: Pages, folder: Path) -> Checksums:
    for parent in {path.rpartition("/")[0] for path in pages}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    written = {}
    for path, make in pages.items():
        body = renderer.render(path, make())
        data = body.encode() if isinstance(body, str) else body
        (folder / path).write_bytes(data)
        written[path] = checksum(data)
    return written
