"""Render pages and write them into a folder."""

from pathlib import Path

from schoolpeers.publish.site import Pages


def write_pages(pages: Pages, folder: Path) -> None:
    for parent in sorted({path.rpartition("/")[0] for path in pages}):
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for path, render in pages.items():
        body = render()
        (folder / path).write_bytes(body.encode() if isinstance(body, str) else body)
