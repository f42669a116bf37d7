"""The public tables of areas: the publisher's own figures, and sums of schools."""

from functools import partial

import pandas as pd

from analysis.areas import AREA, CITY
from analysis.changes import is_extreme
from analysis.groups.areas import LEAST_COVERAGE, Basis
from analysis.groups.rates import FEWEST_SHOWN, exact_rate
from analysis.outcome import ABSENCE
from analysis.tables import Mark
from schoolpeers.pages.city.areas import area_sums, areas
from schoolpeers.pages.downloads import bulk, warnings
from schoolpeers.pages.downloads.bulk import DIGITS, NOT_EXACT, YEAR, BulkFile
from schoolpeers.pages.listings import in_order
from schoolpeers.pages.site import Site
from schoolpeers.pages.warnings import provisional_note
from schoolpeers.pages.words import sentences
from schoolpeers.views.download import Download
from schoolpeers.views.links import AREA_FOLDERS

AREA_YEAR = {"kind, name": "A district, region or sector, or the whole (city).", **YEAR}
SUM = {
    "schools, students": "Those in the sum. A place sums only the sectors that are compared.",
    "pct_sum_of_schools": "The rate of those schools together, weighted by students."
    f" Empty for under {FEWEST_SHOWN}.",
}
LAST_COLUMNS = {
    "notes": "Notes on the area’s schools.",
    "cautions": "Reasons to check the rate, or not to set it against another year’s.",
}
NEVER_JOIN = "The publisher counts differently from a sum of schools, so never join the two."
PARTED = "The sum cannot be set against the year before: its schools or their counting differ."
TOO_FEW_COVERED = "too few covered"

ABSENCE_KEY = Download(
    "Absence by area",
    "data/absence-by-area.csv",
    f"A row per area and year. {NEVER_JOIN}",
    {**AREA_YEAR, **SUM, "pct_official": "The publisher’s own rate.", **LAST_COLUMNS},
)
OUTCOMES_KEY = Download(
    "Other outcomes by area",
    "data/outcomes-by-area.csv",
    "A row per area, year and outcome. These are sums of schools, not official totals. A year in"
    " which too few schools have the outcome is left out.",
    {**AREA_YEAR, "outcome": "What is measured.", **SUM, **LAST_COLUMNS},
)
GROUPS_KEY = Download(
    "Student groups by area",
    "data/groups-by-area.csv",
    f"A row per area, year, basis and group. {NEVER_JOIN}",
    {
        **AREA_YEAR,
        "basis": "“publisher” is its own figure: prefer it. “sum” adds up the schools that show"
        " the group, which leaves out the smallest groups.",
        "group": "Set it against “all”, or the rest, of the same basis and source.",
        "students": "The group’s size, to the nearest ten.",
        "pct_chronically_absent": "The group’s rate, rounded so that no child can be picked out.",
        "not_exact": f"{NOT_EXACT} Or “{TOO_FEW_COVERED}”: the sum would have under"
        f" {LEAST_COVERAGE}% of the group.",
        "schools": "Those in a sum.",
        "pct_covered": "The share of the group’s students who are in a sum, rounded down.",
        "source": "Where the publisher’s figure comes from.",
        **LAST_COLUMNS,
    },
)


def files(site: Site) -> list[BulkFile]:
    found = [BulkFile(ABSENCE_KEY, partial(_sums, site, [ABSENCE]))]
    if others := [key for key in site.shown.outcomes if key != ABSENCE]:
        found.append(BulkFile(OUTCOMES_KEY, partial(_sums, site, others)))
    if len(site.shown.groups.areas):
        found.append(BulkFile(GROUPS_KEY, partial(_groups, site)))
    return found


def _sums(site: Site, outcomes: list[str]) -> pd.DataFrame:
    return _sorted(pd.concat(_sums_of(site, key) for key in outcomes))


def _sums_of(site: Site, key: str) -> pd.DataFrame:
    outcome = site.config.outcomes[key]
    sums = area_sums(site)[key]
    parted = sums.changes.loc[sums.changes["parted"], [*AREA, "year"]].assign(parted=True)
    rows = sums.rates.merge(parted, how="left")
    rows["is_extreme"] = is_extreme(rows["rate"], outcome) | is_extreme(rows["official"], outcome)
    return _described(site, rows, key).assign(
        outcome=key,
        pct_sum_of_schools=rows["rate"].round(DIGITS),
        pct_official=rows["official"].round(DIGITS),
    )


def _groups(site: Site) -> pd.DataFrame:
    rows = site.shown.groups.areas.assign(parted=False)
    is_thin = (rows["basis"] == Basis.SUM) & (rows["mark"] == Mark.MISSING)
    return _sorted(
        _described(site, rows, ABSENCE).assign(
            pct_chronically_absent=exact_rate(rows),
            not_exact=bulk.not_exact(rows["rate"], rows["mark"]).mask(is_thin, TOO_FEW_COVERED),
            pct_covered=rows["coverage"],
            source=bulk.source_titles(site, rows["source"]),
        )
    )


def _described(site: Site, rows: pd.DataFrame, outcome: str) -> pd.DataFrame:
    matched_on = rows[[*AREA, "year"]].assign(group=rows.get("group", ""))

    def words(kind: str, name: str, year: str, group: str) -> str:
        matched = (
            note
            for note in areas(site)[kind, name].caveats
            if note.is_about(outcome, warnings.both_sides(group))
            and (not note.years or year in note.years)
        )
        return sentences(*warnings.note_texts(matched, group))

    return rows.assign(
        year_use=bulk.year_uses(site, rows["year"]),
        notes=bulk.each_distinct(matched_on, words),
        cautions=warnings.with_warnings(
            site,
            warnings.level_cautions(site, rows, outcome),
            bulk.each_distinct(rows[["year"]], partial(provisional_note, site)),
            rows["parted"].eq(True).map({True: PARTED, False: ""}),
        ),
    )


def _sorted(rows: pd.DataFrame) -> pd.DataFrame:
    """District 9 comes before District 10."""
    places = {"kind": [*AREA_FOLDERS, CITY], "name": in_order(rows["name"])}
    order = rows.assign(**{by: pd.Categorical(rows[by], own) for by, own in places.items()})
    return order.sort_values([*AREA, "year"], kind="stable", ignore_index=True).astype(
        dict.fromkeys(AREA, "str")
    )
