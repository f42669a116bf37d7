"""Checks that Hugo has done the same work: the same files, charts, tables and numbers."""

import csv
import re
from pathlib import Path

import click
from selectolax.lexbor import LexborHTMLParser

NUMBER = re.compile(r"[+-]?[\d,]+(\.\d+)?%?")
NEARLY = {"under 0.1%": "0.0%", "over 99.9%": "100.0%"}


def cells_that_agree(ours: Path, theirs: Path) -> tuple[int, int]:
    """How many there are, and how many of them differ only in rounding. Stops at any other."""
    if lone := _files(ours) ^ _files(theirs):
        raise click.ClickException(f"Only one side made {min(lone)}.")
    cells = rounded_apart = 0
    for path in sorted(_files(ours)):
        own, other = _cells(ours / path), _cells(theirs / path)
        if len(own) != len(other):
            raise click.ClickException(f"{path}: we have {len(own)} cells, and Hugo {len(other)}.")
        unlike = [pair for pair in zip(own, other, strict=True) if pair[0] != pair[1]]
        for pair in unlike:
            if not _is_rounding(*pair):
                raise click.ClickException(f"{path}: we have {pair[0]!r}, and Hugo {pair[1]!r}.")
        cells, rounded_apart = cells + len(own), rounded_apart + len(unlike)
    return cells, rounded_apart


def _files(site: Path) -> set[Path]:
    return {file.relative_to(site) for file in site.glob("schools/*/*")}


def _cells(file: Path) -> list[str]:
    """A chart counts as one more cell."""
    text = file.read_text(encoding="utf-8-sig")
    if file.suffix == ".csv":
        return [cell for row in csv.reader(text.splitlines()) for cell in row]
    page = LexborHTMLParser(text)
    cells = [cell.text().strip().replace("−", "-") for cell in page.css("td, th:has(a)")]
    return cells + [chart.attributes["aria-label"] or "" for chart in page.css("svg.chart")]


def _is_rounding(own: str, other: str) -> bool:
    """Hugo rounds a half by the float's last bits, and we add a decimal where one would mislead."""
    own = NEARLY.get(own, own)
    if not (NUMBER.fullmatch(own) and NUMBER.fullmatch(other)):
        return False
    own, other = (text.rstrip("%").replace(",", "") for text in (own, other))
    digits = min(len(text.partition(".")[2]) for text in (own, other))
    return abs(float(own) - float(other)) < 1.5 * 10**-digits
