"""The preview's flip tables: the schools on which two measures disagree."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd

from analysis.bakeoff.candidates import NAMES, Candidate
from analysis.bakeoff.flips import FlipDiff
from analysis.findings import Findings
from schoolpeers.formats import count, listed, number, percent, signed, upper_first
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.tables import Columns, table
from schoolpeers.pages.warnings import provisional_note
from schoolpeers.pages.words import MODELS, school_type, sentences, year_name
from schoolpeers.release.paths import FLIPS, FLIPS_CSV
from schoolpeers.render.spreadsheet import csv_text
from schoolpeers.views.download import Download
from schoolpeers.views.flips import Flip, Flips, FlipsPage, Pair, Verdict
from schoolpeers.views.page import Page
from schoolpeers.views.table import Cell, Link

TITLE = "Where the measures disagree"
DESCRIPTION = "The schools whose chronic absence one measure flags and another does not."
CAVEAT = (
    "Use this to judge the measures, not the schools: a flag is for one year, and is no listing."
)
BOTH = ("first", "second")
SCHOOL_COLUMNS = ["name", "grade_band", "admission", "students", "rate", "decile"]
FLIP_COLUMNS = [f"{column}_{which}" for which in BOTH for column in ("side", "value", "gap")]
KEY = {
    "race": "Whether the two regressions, c and d, use race.",
    "first, second": "The two measures: a is the peer percentile, b the official comparison, c the"
    " gap from expected, and d the lagged gap, which also allows for last year’s rate.",
    "year, school_id, name, grade_band, admission": "The school year, and the school.",
    "students, rate, decile": "Its students, its rate of chronic absence, and its need decile.",
    "side_first, side_second": "higher or lower absence, where that measure flags the school.",
    "value_first, value_second": "For a, the percentile: 100 is lower absence than at all its"
    " similar schools. For b, the gap in points. For c and d, z.",
    "gap_first, gap_second": "The rate less that measure’s own expectation, in points.",
    "caveats": "The warnings of the page.",
}


def pages(site: Site) -> Pages:
    if (findings := site.shown.preview) is None:
        return {}
    return {FLIPS: partial(_page, site, findings), FLIPS_CSV: partial(_csv, site, findings)}


def keys(site: Site) -> list[Download]:
    about = f"A row per race decision, pair of measures, year and school. {CAVEAT}"
    return [Download(TITLE, FLIPS_CSV, about, KEY, gated=True)] if site.shown.preview else []


def _page(site: Site, findings: Findings) -> Page:
    bakeoff, schools = findings.bakeoff, _schools(site)
    race = site.shown.model.race
    latest = {(diff.first, diff.second): diff for diff in bakeoff.names.flips[race]}.values()
    pairs = [_pair(site, diff, _in_year(schools, diff.year)) for diff in latest]
    columns: Columns = ["Pair", "Both", "First only", "Second only"]
    counts: list[list[Cell]] = [
        [Link(p.heading, f"{FLIPS}#{p.anchor}"), diff.both, *(len(t.rows) for t in p.tables)]
        for diff, p in zip(latest, pairs, strict=True)
    ]
    view = FlipsPage(
        has_race=bakeoff.summary.has_race,
        counts=table("Schools flagged by each pair of measures", columns, counts),
        pairs=pairs,
        has_status_list=bool(bakeoff.summary.checks[False].persistence_years),
        robustness=[
            _with_robustness(site, each, flips.join(schools.groupby("school_id").last()))
            for each, flips in bakeoff.names.robustness_flips.items()
        ],
        provisional=provisional_note(site, site.config.years.latest),
        download=FLIPS_CSV,
    )
    return Page("flips.html", view, TITLE, DESCRIPTION, "lists/flips.md")


def _pair(site: Site, diff: FlipDiff, schools: pd.DataFrame) -> Pair:
    first, second, year = NAMES[diff.first], NAMES[diff.second], year_name(site, diff.year)

    def flagged_by(which: str, one: str, other: str) -> Flips:
        rows = [
            _flip(site, id_, row, _verdict(diff, "first", row), _verdict(diff, "second", row))
            for id_, row in diff.only(which).join(schools).to_dict("index").items()
        ]
        caption = f"flagged by the {one} but not the {other}, {year}"
        return Flips(caption, (upper_first(first), upper_first(second)), rows)

    return Pair(
        anchor=f"{diff.first}-{diff.second}",
        heading=f"{upper_first(first)} and {second}, {year}",
        tables=(flagged_by("first", first, second), flagged_by("second", second, first)),
    )


def _verdict(diff: FlipDiff, which: str, row: dict[Any, Any]) -> Verdict:
    candidate, value = getattr(diff, which), row[f"value_{which}"]
    figures = f"{signed(row[f'gap_{which}'])} points"
    if candidate is Candidate.PEERS:
        figures += f", percentile {number(value)}"
    elif candidate is not Candidate.OFFICIAL:
        figures += f", z\N{NO-BREAK SPACE}{signed(value, 2)}"
    return Verdict(row[f"side_{which}"], figures)


def _with_robustness(site: Site, race: bool, flips: pd.DataFrame) -> Flips:
    in_order = flips.sort_values("side_with_robustness", kind="stable").to_dict("index")
    return Flips(
        f"would stand differently under the model {MODELS[race]}",
        ("Scored years", f"With {listed(site.config.years.robustness)}"),
        [
            _flip(
                site, id_, row, Verdict(row["side"], ""), Verdict(row["side_with_robustness"], "")
            )
            for id_, row in in_order.items()
        ],
    )


def _flip(site: Site, school_id: Any, row: dict[Any, Any], first: Verdict, second: Verdict) -> Flip:
    about = (
        upper_first(school_type(site, row["grade_band"], row["admission"])),
        count(row["students"], "student"),
        f"need decile {number(row['decile'])}",
        f"rate {percent(row['rate'])}",
    )
    name = printed_names(site)[school_id]
    return Flip(school_id, name, " · ".join(filter(None, about)), (first, second))


def _csv(site: Site, findings: Findings) -> str:
    schools, columns = _schools(site), [*SCHOOL_COLUMNS, *FLIP_COLUMNS]

    def rows() -> Iterator[tuple[object, ...]]:
        for race, diffs in findings.bakeoff.names.flips.items():
            for diff in diffs:
                flips = diff.schools.join(_in_year(schools, diff.year))[columns]
                said = sentences(*site.warnings(), CAVEAT, provisional_note(site, diff.year))
                for row in flips.itertuples():
                    yield race, diff.first, diff.second, diff.year, *row, said

    return csv_text(["race", *BOTH, "year", "school_id", *columns, "caveats"], rows())


def _in_year(schools: pd.DataFrame, year: str) -> pd.DataFrame:
    return schools[schools.index.get_level_values("year") == year].droplevel("year")


def _schools(site: Site) -> pd.DataFrame:
    """Indexed by school_id and year, earliest year first."""
    facts = site.shown.facts
    rows = facts.standing.merge(facts.panel[["school_id", "year", "admission"]])
    rows = rows.merge(facts.tables.schools[["school_id", "name"]])
    return rows.set_index(["school_id", "year"])[SCHOOL_COLUMNS]
