"""Replace an output folder whole, or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from schoolpeers.errors import UserError

MARKER = ".schoolpeers"


@contextmanager
def swapped_in(out: Path, draft: bool) -> Iterator[Path]:
    """Yields an empty folder, which becomes `out` if the block ends well."""
    out = out.resolve()
    new, old = (out.with_name(f".{out.name}.{state}") for state in ("new", "old"))
    out.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(out.with_name(f".{out.name}.lock")):
        held = {file.name for file in out.iterdir()} if out.exists() else set()
        if held - {".gitkeep"} and MARKER not in held:
            raise UserError(f"{out} holds files that a build did not make. Choose another --out.")
        shutil.rmtree(new, ignore_errors=True)
        new.mkdir()
        yield new
        (new / MARKER).write_text("preview" if draft else "public", encoding="utf-8")
        if ".gitkeep" in held:
            (new / ".gitkeep").touch()
        if out.exists():
            out.rename(old)
        new.rename(out)
        shutil.rmtree(old, ignore_errors=True)
