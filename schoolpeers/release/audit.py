"""Is a built site fit to publish? The audit reads only the folder, as a visitor would."""

import csv
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from schoolpeers.errors import UserError
from schoolpeers.release import manifest, paths
from schoolpeers.release.links import Links

PAGES_LIMIT = 1_000_000_000
SHOWN = 5
ADJUSTED_COLUMN = re.compile(r"(z|expected|peer_percentile|outlier|range_low|range_high)(_|$)")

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
    if size > PAGES_LIMIT:
        too_big = f"It is larger than the {PAGES_LIMIT / 1e6:,.0f} MB that GitHub Pages allows"
        raise _unfit({too_big: [f"{size / 1e6:,.0f} MB"]})

    made = manifest.checksums(folder)
    base_url, released = _record(folder)
    links = Links(base_url)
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
        if paths.PRELIMINARY.encode() in body:
            faults[PREVIEW].append(path)
        if _is_gated_path(path, released) or _is_gated_table(path, body, released):
            faults[GATED].append(path)
        if path.endswith(".html"):
            tree = LexborHTMLParser(body)
            links.add(path, tree)
            if _has_gated_verdict(path, tree, released):
                # The school's id is left out of the path, because the log may be public.
                faults[GATED].append(re.sub("^schools/[^/]+/", "schools/.../", path))
    no_file, no_anchor = links.check(files)
    faults[BROKEN] += _described(no_file)
    if any(faults.values()):
        raise _unfit(faults)
    warnings = [f"No such section: {link}" for link in _described(no_anchor)]
    return Audit(len(files), size, len(links.pages), warnings)


def _record(folder: Path) -> tuple[str, dict[str, list[str]]]:
    """The site's address, and the ids released on each list: none, if the record is unreadable."""
    try:
        record = json.loads((folder / paths.RECORD).read_bytes())
        lists = record["sign_off"]["lists"] if record["sign_off"] else {}
        return record["base_url"], {name: rows["schools"] for name, rows in lists.items()}
    except (OSError, ValueError, LookupError, TypeError):
        return "", {}


def _is_gated_path(path: str, released: dict[str, list[str]]) -> bool:
    if path.startswith(paths.LISTS_FOLDER):
        allowed = [
            (paths.LISTS_INDEX, paths.list_path(n), paths.list_csv_path(n)) for n in released
        ]
        return not any(path in own for own in allowed)
    return path == paths.PACKET or path in paths.PREVIEW_TABLES.values()


def _is_gated_table(path: str, body: bytes, released: dict[str, list[str]]) -> bool:
    """Whether a CSV lists an unreleased school, or gives an adjusted measure for several."""
    if not path.endswith(".csv"):
        return False
    rows = csv.DictReader(body.decode("utf-8-sig", "replace").splitlines())
    columns = rows.fieldnames or []
    name = next((name for name in released if path == paths.list_csv_path(name)), None)
    if "school_id" not in columns or not (name or any(map(ADJUSTED_COLUMN.match, columns))):
        return False
    schools = {row["school_id"] for row in rows}
    return not schools <= set(released[name]) if name else len(schools) > 1


def _has_gated_verdict(path: str, tree: LexborHTMLParser, released: dict[str, list[str]]) -> bool:
    """A list marks each school with `data-list`, and a school's page has a `verdicts` box."""
    if path.startswith("schools/"):
        own = path.split("/")[1]
        is_released = any(own in schools for schools in released.values())
        return not is_released and tree.css_first(".verdicts") is not None
    return any(
        row.attrs.get("data-school") not in released.get(row.attrs["data-list"] or "", [])
        for row in tree.css("[data-list][data-school]")
    )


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
