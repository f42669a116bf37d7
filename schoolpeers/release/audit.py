"""Is a built site fit to publish? The audit reads only the folder, as a visitor would."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from schoolpeers.errors import UserError
from schoolpeers.release import manifest, paths
from schoolpeers.release.leaks import Leaks, unzipped
from schoolpeers.release.links import Links

PAGES_LIMIT = 1_000_000_000
SHOWN = 5

PREVIEW = "It is a preview, or holds part of one"
GATED = "It holds gated content that no sign-off released"
FOREIGN = "It holds files that the build did not make"
ALTERED = "Files have changed or gone since the build"
BROKEN = "It has broken links"


@dataclass(frozen=True)
class Audit:
    files: int
    size: int
    links: int
    warnings: list[str]


def audit(folder: Path) -> Audit:
    """Raises a `UserError` that lists every fault."""
    kind = manifest.kind_of(folder)
    if kind is None:
        raise UserError(f"{folder} is not a site that a build made: it has no {manifest.MARKER}.")
    if kind == manifest.PREVIEW:
        raise _unfit({PREVIEW: ["it was built with --draft"]})
    files = manifest.files_in(folder)
    size = sum(file.lstat().st_size for file in files.values())
    made = manifest.checksums(folder)
    base_url, released = _record(folder)
    links, leaks = Links(base_url), Leaks(released, files)
    faults: dict[str, list[str]] = defaultdict(list)
    faults[ALTERED] += sorted(made.keys() - files.keys())
    for path, file in files.items():
        if path not in made or file.is_symlink():
            faults[FOREIGN].append(path)
        if file.is_symlink():
            continue
        body = file.read_bytes()
        if path in made and manifest.checksum(body) != made[path]:
            faults[ALTERED].append(path)
        if any(paths.PRELIMINARY.encode() in part for part in unzipped(body)):
            faults[PREVIEW].append(leaks.unnamed(path))
        tree = LexborHTMLParser(body) if path.endswith((".html", ".svg")) else None
        if tree and path.endswith(".html"):
            links.add(path, tree)
        if leaks.finds_one(path, body, tree):
            faults[GATED].append(leaks.unnamed(path))
    no_file, no_anchor = links.check(files)
    faults[BROKEN] += _described(no_file)
    if any(faults.values()):
        raise _unfit(faults)
    warnings = [f"No such section: {link}" for link in _described(no_anchor)]
    if size > PAGES_LIMIT:
        warnings.append(
            f"The site is {size / 1e6:,.0f} MB, and GitHub Pages takes {PAGES_LIMIT / 1e6:,.0f} MB."
            " Use another host, or make a site for each region."
        )
    return Audit(len(files), size, len(links.pages), warnings)


def _record(folder: Path) -> tuple[str, dict[str, list[str]]]:
    """The site's address, and the ids released on each list: none, if the record is unreadable."""
    try:
        record = json.loads((folder / paths.RECORD).read_bytes())
        lists = record["sign_off"]["lists"] if record["sign_off"] else {}
        return record["base_url"], {name: rows["schools"] for name, rows in lists.items()}
    except (OSError, ValueError, LookupError, TypeError):
        return "", {}


def _described(links: dict[str, set[str]]) -> list[str]:
    return [
        f"{target}, from {min(pages)}" + (f" and {len(pages) - 1:,} more" if len(pages) > 1 else "")
        for target, pages in sorted(links.items())
    ]


def _unfit(faults: dict[str, list[str]]) -> UserError:
    lines = ["The site is not fit to publish."]
    for fault, places in faults.items():
        if places:
            more = [f"and {len(places) - SHOWN:,} more"] if places[SHOWN:] else []
            lines += [f"- {fault}:", *(f"    {place}" for place in places[:SHOWN] + more)]
    return UserError("\n".join(lines))
