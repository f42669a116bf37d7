"""Which cells of a workbook are formatted as percentages. calamine gives values, not formats."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
# A percent sign that is quoted, escaped or only a spacer is shown without scaling the number.
_LITERALS = re.compile(r'"[^"]*"|[\\_*].')


def percent_cells(path: Path, sheet: str) -> Iterator[tuple[int, int]]:
    """The row and column, from 0, of each such cell that has a value."""
    with ZipFile(path) as parts:
        styles = _percent_styles(parts)
        if not styles:
            return
        row = -1
        for _, element in ElementTree.iterparse(parts.open(_sheet_part(parts, sheet))):
            if not element.tag.endswith("}row"):
                continue
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                column = _column(cell.attrib["r"]) if "r" in cell.attrib else column + 1
                if cell.get("s", "0") in styles and cell.findtext("{*}v"):
                    yield row, column
            element.clear()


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


def _sheet_part(parts: ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(parts.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    links = {
        sheet.get("name"): link
        for sheet in sheets
        for key, link in sheet.items()
        if key.endswith("}id")
    }
    relations = ElementTree.fromstring(parts.read("xl/_rels/workbook.xml.rels"))
    target = {each.attrib["Id"]: each.attrib["Target"] for each in relations}[links[name]]
    return target.lstrip("/") if target.startswith("/") else f"xl/{target}"


def _column(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789"):
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
