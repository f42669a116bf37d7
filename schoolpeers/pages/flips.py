"""The preview's flip-diff tables: the schools on which two measures disagree."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from analysis.bakeoff.candidates import NAMES
from analysis.bakeoff.flips import FlipDiff
from analysis.bakeoff.study import BakeoffNames
from schoolpeers.pages.site import Pages, Site
from schoolpeers.release.paths import FLIPS
from schoolpeers.render.spreadsheet import csv_text

CSV_PATH = "lists/flips/flips.csv"
SCHOOL_COLUMNS = ["name", "grade_band", "admission", "students", "rate", "decile"]
FLIP_COLUMNS = [
    f"{column}_{which}" for which in ("first", "second") for column in ("side", "value", "gap")
]


def pages(site: Site) -> Pages:
    if site.shown.preview is None:
        return {}
    names = site.shown.preview.bakeoff.names
    return {FLIPS: partial(_page, site, names), CSV_PATH: partial(_csv, site, names)}


def _page(site: Site, names: BakeoffNames) -> str:
    bakeoff, schools = site.shown.studies().bakeoff, _schools(site)
    latest = {(diff.first, diff.second): diff for diff in names.flips[bakeoff.has_race]}
    last_seen = schools.groupby("school_id").last()
    return site.render(
        "flips.html",
        FLIPS,
        pairs=[
            (diff, {which: _flagged_by(which, diff, schools) for which in ("first", "second")})
            for diff in latest.values()
        ],
        robustness={
            race: _records(flips.join(last_seen).sort_values("side_with_robustness", kind="stable"))
            for race, flips in names.robustness_flips.items()
        },
        has_gate=bool(bakeoff.checks[False].persistence_years),
        has_race=bakeoff.has_race,
        names=NAMES,
        csv_path=CSV_PATH,
    )


def _flagged_by(which: str, diff: FlipDiff, schools: pd.DataFrame) -> list[dict]:
    """Higher before lower, and the widest gap first."""
    rows = diff.only(which).join(schools.xs(diff.year, level="year"))
    rows = rows.assign(reach=-rows[f"gap_{which}"].abs())
    return _records(rows.sort_values([f"side_{which}", "reach"]))


def _csv(site: Site, names: BakeoffNames) -> str:
    schools, columns = _schools(site), [*SCHOOL_COLUMNS, *FLIP_COLUMNS]

    caveats = " ".join(site.warnings())

    def rows() -> Iterator[tuple]:
        for race, diffs in names.flips.items():
            for diff in diffs:
                table = diff.schools.join(schools.xs(diff.year, level="year"))[columns]
                for row in table.itertuples():
                    yield (race, diff.first, diff.second, diff.year, *row, caveats)

    header = ["race", "first", "second", "year", "school_id", *columns, "caveats"]
    return csv_text(header, rows())


def _schools(site: Site) -> pd.DataFrame:
    """Indexed by school_id and year, earliest year first."""
    facts = site.shown.facts
    rows = facts.standing.merge(facts.panel[["school_id", "year", "admission"]])
    rows = rows.merge(facts.tables.schools[["school_id", "name"]])
    return rows.set_index(["school_id", "year"])[SCHOOL_COLUMNS]


def _records(table: pd.DataFrame) -> list[dict]:
    return table.rename_axis("school_id").reset_index().to_dict("records")
