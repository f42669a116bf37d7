"""The preview as one file, to send to editors."""

from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

ZIP = "preview.zip"


def write_zip(folder: Path, paths: Iterable[str]) -> None:
    """The zip goes inside the preview, so that git ignores it and the next build replaces it."""
    with ZipFile(folder / ZIP, "w") as archive:
        # The .gitignore goes too, in case the zip is opened inside a repository.
        for path in sorted([".gitignore", *paths]):
            # A bare ZipInfo has a fixed date, so the same preview gives the same bytes.
            entry = ZipInfo(f"preview/{path}")
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, (folder / path).read_bytes(), ZIP_DEFLATED)
