"""How the audit knows gated content: by its path, by the marks of a list, or by its columns."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import tee
from pathlib import PurePosixPath
from urllib.parse import unquote
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineWorkbook
from selectolax.lexbor import LexborHTMLParser, LexborNode

from analysis.outcome import ABSENCE
from schoolpeers.release import paths
from schoolpeers.release.list_names import outcome_of

CHARTS = "embed/charts/"
GATED_PATHS = (
    *(paths.LISTS_FOLDER, paths.LEADS_FOLDER, "checkpoint/"),
    *(CHARTS + paths.LIST_CHART, f"{CHARTS}leads-"),
)
"""How they start."""
# How the name of an adjusted measure starts, as a column, a heading or a script's key.
ADJUSTED = re.compile(
    r"(z|expected|gap|nearby.?gap|outlier|confirmed|unusual.?trend|range.?(low|high)"
    r"|(peer.?)?percentile|peer.?(mean|rate))(?![a-z])",
    re.IGNORECASE,
)
# "Reading" can also be a test or a town, so a column of readings is known by its cells too.
READING = re.compile(r"reading(?![a-z])", re.IGNORECASE)
READING_WORDS = re.compile(r"\W*(higher|lower|mixed|no.clear.difference)\b", re.IGNORECASE)
SCRIPT_DATA = re.compile(rb"^window\.[^=\s]+=(.*);$", re.MULTILINE)
JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')
LINKED_SCHOOL = re.compile(r"([^/]+)/[^/]+\.html")


def unzipped(body: bytes) -> Iterator[bytes]:
    """A file's bytes, and those of each file inside it. A workbook is a zip."""
    yield body
    if body.startswith(b"PK") and is_zipfile(io.BytesIO(body)):
        with ZipFile(io.BytesIO(body)) as archive:
            yield from map(archive.read, archive.namelist())


class Leaks:
    def __init__(self, released: Mapping[str, Sequence[str]], files: Iterable[str]) -> None:
        """`released` has the ids on each released list."""
        self._released = {name: set(schools) for name, schools in released.items()}
        folders = (path.split("/") for path in files)
        self._schools = {parts[1] for parts in folders if parts[0] == "schools" and parts[2:]}
        self._list_files = {
            path: schools
            for name, schools in self._released.items()
            for path in (
                paths.list_path(name),
                paths.list_csv_path(name),
                f"{CHARTS}{paths.list_chart_name(name)}.html",
            )
        }

    def finds_one(self, path: str, body: bytes, tree: LexborHTMLParser | None) -> bool:
        """`tree` is that of a page or an SVG."""
        if self._is_gated_path(path) or (tree and self._has_unreleased_place(path, tree)):
            return True
        listed = self._list_files.get(path)
        return any(
            len(schools) > 1 if listed is None else not schools <= listed
            for schools in self._with_adjusted_measures(path, body, tree)
        )

    def unnamed(self, path: str) -> str:
        """Without a school's id, for a log that may be public."""
        own = self._owner(path)
        return path.replace(own, "...") if own else path

    def _owner(self, path: str) -> str | None:
        """The school whose own file this is."""
        file = PurePosixPath(path)
        return next((part for part in (*file.parts[1:], file.stem) if part in self._schools), None)

    def _is_gated_path(self, path: str) -> bool:
        if path in self._list_files or (path == paths.LISTS_INDEX and self._released):
            return False
        return path.startswith(GATED_PATHS) or path in paths.PREVIEW_TABLES.values()

    def _has_unreleased_place(self, path: str, tree: LexborHTMLParser) -> bool:
        """A place on a list is marked `data-list`, and a school's page has a `verdicts` box."""
        if (own := self._owner(path)) and tree.css_first(".verdicts"):
            page = PurePosixPath(path).stem
            outcome = ABSENCE if page == "index" else page
            lists = [name for name in self._released if outcome_of(name) == outcome]
            if not any(own in self._released[name] for name in lists):
                return True
        return any(
            place.attrs["data-school"] not in self._released.get(place.attrs["data-list"] or "", ())
            for place in tree.css("[data-list][data-school]")
        )

    def _with_adjusted_measures(
        self, path: str, body: bytes, tree: LexborHTMLParser | None
    ) -> Iterator[set[str]]:
        """The schools of each table that has an adjusted measure, or is a list's own."""
        if tree:
            for table in tree.css("table"):
                headings = [heading.text().strip() for heading in table.css("thead th")]
                if _has_adjusted(headings, _cells(table)):
                    yield self._in_page_table(table)
            for script in tree.css("script[type='application/json']"):
                yield self._in_json(path, script.text().encode())
        elif path.endswith(".csv"):
            text = io.StringIO(body.decode("utf-8-sig", "replace"), newline="")
            yield _in_sheet(csv.reader(text), is_list=path in self._list_files)
        elif path.endswith(".xlsx") and is_zipfile(io.BytesIO(body)):
            workbook = CalamineWorkbook.from_filelike(io.BytesIO(body))
            for name in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
                yield _in_sheet(sheet.iter_rows())
        elif path.endswith(".json") and path != paths.RECORD:
            yield self._in_json(path, body)
        elif path.endswith(".js"):
            yield from (self._in_json(path, data) for data in SCRIPT_DATA.findall(body))

    def _in_page_table(self, table: LexborNode) -> set[str]:
        """Those that it links to; or else its rows, if they are headed School."""
        links = (unquote(link.attrs["href"] or "") for link in table.css("a[href]"))
        if linked := {id_ for link in links for id_ in LINKED_SCHOOL.findall(link)} & self._schools:
            return linked
        is_of_schools = table.css("thead th")[0].text().strip() == "School"
        return {row.text() for row in table.css("tbody tr") if is_of_schools}

    def _in_json(self, path: str, text: bytes) -> set[str]:
        """A school's own data has its own measures, beside the raw rates of its peers."""
        if self._owner(path):
            return set()
        keys: set[str] = set()

        def note_keys(record: dict[str, object]) -> dict[str, object]:
            keys.update(key for key in record if key.islower())
            return record

        try:
            json.loads(text, object_hook=note_keys)
        except ValueError:
            return set()
        strings = set(map(json.loads, set(JSON_STRING.findall(text))))
        is_adjusted = _has_adjusted(keys, strings) or strings & {"expected", "no_clear_difference"}
        return strings & self._schools if is_adjusted else set()


def _has_adjusted(names: Collection[str], cells: Iterable[str]) -> bool:
    """`cells` are read only where a name leaves it in doubt."""
    if any(map(ADJUSTED.match, names)):
        return True
    return any(map(READING.match, names)) and any(map(READING_WORDS.match, cells))


def _cells(table: LexborNode) -> Iterator[str]:
    for cell in table.css("td"):
        yield cell.text()


def _in_sheet(rows: Iterator[Sequence[object]], is_list: bool = False) -> set[str]:
    header = list(map(str, next(rows, [])))
    if "school_id" not in header:
        return set()
    rows, again = tee(rows)
    if not (is_list or _has_adjusted(header, (str(cell) for row in again for cell in row))):
        return set()
    at = header.index("school_id")
    return {str(row[at]) for row in rows if row[at:]}
