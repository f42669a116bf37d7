"""What the memo's chapters share."""

from collections.abc import Iterable, Sequence

import pandas as pd

from analysis.arithmetic import HIGHER, LOWER
from analysis.bakeoff.checks import ModelChecks
from analysis.bakeoff.study import BakeoffSummary
from analysis.coverage import FIFTHS
from schoolpeers.formats import ordinal, percent
from schoolpeers.pages.site import Site
from schoolpeers.views.table import Cell, Column, Table

PATH = "methodology/index.html"
MODELS = {True: "with race", False: "without race"}
FIFTH_NAMES = {
    "students": ("smallest fifth", "{} fifth by size", "largest fifth"),
    "expected": ("lowest expected fifth", "{} fifth by expected", "highest expected fifth"),
}
END_NAMES = {LOWER: "lowest expected twentieth", HIGHER: "highest expected twentieth"}


def bakeoff_of(site: Site) -> BakeoffSummary:
    return site.shown.studies().bakeoff


def race_of(site: Site) -> bool:
    return site.shown.model.race and bakeoff_of(site).has_race


def checks_of(site: Site) -> ModelChecks:
    return bakeoff_of(site).checks[race_of(site)]


def table(
    caption: str, columns: Iterable[Column | str], rows: Iterable[Sequence[Cell]]
) -> Table | None:
    """None without rows. A bare heading is of text in the first column, and of counts after it."""
    typed = [
        each if isinstance(each, Column) else Column(each, "number" if place else "text")
        for place, each in enumerate(columns)
    ]
    filled = [tuple(row) for row in rows]
    return Table(caption, typed, filled) if filled else None


def decimals(digits: int, *headings: str) -> list[Column]:
    return [Column(heading, "number", digits) for heading in headings]


def percents(*headings: str, digits: int = 0) -> list[Column]:
    return [Column(heading, "percent", digits) for heading in headings]


def starred(site: Site, year: str) -> str:
    return year if year in site.config.years.scored else f"{year}*"


def range_groups(site: Site, coverage: pd.DataFrame) -> pd.DataFrame:
    """The range's test in reading order, with each group's `name`."""

    def name(kind: str, group: str) -> str:
        if kind not in FIFTH_NAMES:
            return site.label(group) if kind == "grade_band" else END_NAMES[group]
        first, between, last = FIFTH_NAMES[kind]
        return {1: first, FIFTHS: last}.get(int(group), between.format(ordinal(int(group))))

    rows = [coverage[coverage["kind"] == kind] for kind in ("grade_band", *FIFTH_NAMES)]
    groups = pd.concat([*rows, coverage[coverage["kind"] == "expected_end"][::-1]])
    return groups.assign(name=list(map(name, groups["kind"], groups["group"])))


def range_misses(site: Site, coverage: pd.DataFrame | None) -> list[str]:
    rows = [] if coverage is None else range_groups(site, coverage).to_dict("records")
    return [f"{row['name']} ({percent(row['range_holds'], 1)})" for row in rows if not row["met"]]
