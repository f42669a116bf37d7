"""The bake-off's results under the model that the pages use, and the names of their parts."""

import pandas as pd

from analysis.arithmetic import HIGHER, LOWER
from analysis.bakeoff.checks import ModelChecks
from analysis.bakeoff.study import BakeoffSummary
from analysis.coverage import FIFTHS
from schoolpeers.formats import ordinal, percent
from schoolpeers.pages.site import Site

PATH = "methodology/index.html"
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


def year_heading(site: Site, year: str) -> str:
    return year if year in site.config.years.scored else f"{year} (a\N{NO-BREAK SPACE}check)"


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
