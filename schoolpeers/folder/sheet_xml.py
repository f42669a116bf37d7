"""What calamine does not tell of a sheet: its extent, its formats and its formulas.

The extent is needed before calamine loads the sheet, which takes memory for every empty cell in it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile, ZipInfo

Cells = dict[int, list[int]]
"""Some cells of a sheet: by row, their columns."""

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
# A percent sign that is quoted, escaped or only a spacer is shown without scaling the number.
_LITERALS = re.compile(r'"[^"]*"|[\\_*].')
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')


def stated_extent(parts: ZipFile, sheet: str) -> tuple[int, int] | None:
    """The rows and columns that the sheet says it has. Not every program writes them."""
    with parts.open(sheet_part(parts, sheet)) as xml:
        found = _DIMENSION.search(xml.read(4096))
    return (int(found[2]), _column(found[1].decode()) + 1) if found else None


def filled_rows(parts: ZipFile, sheet: str) -> Iterator[tuple[int, dict[int, Element]]]:
    """Each row that has values or formulas, with those cells by column. Both count from 0."""
    row = -1
    with parts.open(sheet_part(parts, sheet)) as xml:
        for _, element in ElementTree.iterparse(xml):
            if not element.tag.endswith("}row"):
                continue
            row, column, cells = int(element.get("r", row + 2)) - 1, -1, {}
            for cell in element:
                column = _column(cell.attrib["r"]) if "r" in cell.attrib else column + 1
                if len(cell):
                    cells[column] = cell
            element.clear()
            if cells:
                yield row, cells


def percents_and_formulas(parts: ZipFile, sheet: str) -> tuple[Cells, Cells]:
    """The cells that are formatted as percentages, and the formulas that have no stored value."""
    styles = _percent_styles(parts)
    percents, uncalculated = defaultdict(list), defaultdict(list)
    for row, cells in filled_rows(parts, sheet):
        for column, cell in cells.items():
            if cell.get("s", "0") in styles:
                percents[row].append(column)
            # A formula that gave empty text has the type str.
            has_value = cell.findtext("{*}v") or cell.get("t") == "str"
            if not has_value and cell.find("{*}f") is not None:
                uncalculated[row].append(column)
    return percents, uncalculated


def _percent_styles(parts: ZipFile) -> set[str]:
    if "xl/styles.xml" not in parts.namelist():
        return set()
    styles = ElementTree.fromstring(parts.read("xl/styles.xml"))
    formats = _BUILT_IN_FORMATS | {
        custom.attrib["numFmtId"]: custom.attrib["formatCode"]
        for custom in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        str(position)
        for position, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if "%" in _LITERALS.sub("", formats.get(style.get("numFmtId", ""), ""))
    }


def sheet_part(parts: ZipFile, name: str) -> ZipInfo:
    sheets = ElementTree.fromstring(parts.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    links = {
        sheet.get("name"): link
        for sheet in sheets
        for key, link in sheet.items()
        if key.endswith("}id")
    }
    relations = ElementTree.fromstring(parts.read("xl/_rels/workbook.xml.rels"))
    target = {each.attrib["Id"]: each.attrib["Target"] for each in relations}[links[name]]
    return parts.getinfo(target.lstrip("/") if target.startswith("/") else f"xl/{target}")


def _column(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789"):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
