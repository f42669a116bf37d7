"""A Hugo project that makes the school pages' tables, charts and CSVs from the same results.

Hugo fills the tables and draws the charts itself, from unrounded numbers. What a page shows (which
year, which other schools) and a chart's words and labels come from our finished views.
"""

import csv
import json
import shutil
from collections import defaultdict
from functools import reduce
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.outcome import ABSENCE
from analysis.outcome_results import OutcomeResults
from analysis.tables import EVERYONE, KEY, PEER_SHARES, SHARES
from schoolpeers.formats import known, upper_first
from schoolpeers.pages import school
from schoolpeers.pages.site import Site
from schoolpeers.views.figure import Figure
from schoolpeers.views.labels import GROUPS
from schoolpeers.views.page import Page
from schoolpeers.views.school import OtherSchool, SchoolPage

Record = dict[str, Any]

HISTORY = ["rate", "rate_given", "rate_mark", "count", "students", "students_filled", "source"]
SCORE = ["expected", "gap", "z", "range_low", "range_high", "middle_low", "middle_high", "average"]
STANDING = ["peer_count", "peers_higher", "peers_lower", "peer_mean", "peer_percentile", "decile"]


def write_hugo_project(site: Site, ours: Path, project: Path) -> None:
    """`ours` has our finished files, for the wording of the CSVs' notes."""
    shutil.copytree(Path(__file__).with_name("hugo"), project)
    _write_json(project / "config/_default/params.json", _settings(site))
    results = Results(site)
    for path, make in school.pages(site).items():
        page = make() if path.endswith(".html") else None
        if not (isinstance(page, Page) and isinstance(view := page.view, SchoolPage)):
            continue
        key, outcome = view.answer.school_id, view.answer.outcome.key
        params, outputs = _page(view, path) | results.of_page(view), ["html"]
        if outcome == ABSENCE:
            params |= results.of_school(view) | {"notes": _notes(ours / path)}
            outputs += ["numbers", "chart"] if view.over_time else ["numbers"]
        front_matter = {"url": "/" + path.removesuffix("index.html"), "outputs": outputs}
        _write_json(project / f"content/{outcome}/{key}.md", front_matter | {"params": params})


def _settings(site: Site) -> Record:
    years, given = site.config.years, site.shown.facts.given_shares
    return {
        "shares": SHARES,
        "given_shares": given,
        "peer_shares": [share for share in PEER_SHARES if share in given],
        "latest": years.latest,
        "drift_years": [years.composition_start, *years.endpoint],
        "labels": {key: upper_first(site.label(key)) for key in (*SHARES, "enrollment")},
        "sums": {key: _sums(own) for key, own in site.shown.outcomes.items()},
        "sources": {key: source.title for key, source in site.config.sources.items()},
    }


def _page(view: SchoolPage, path: str) -> Record:
    answer, others = view.answer, view.others

    def other(row: OtherSchool) -> Record:
        page = f"/{answer.outcome.key}/{row.href.split('/')[1]}"
        return {"path": page, "year": others.year, "admission": row.admission}

    return {
        "id": answer.school_id,
        "href": "../" + path.removeprefix("schools/"),
        "name": answer.name,
        "place": answer.place,
        "sector": answer.sector,
        "key": answer.outcome.key,
        "outcome": answer.outcome.name,
        "year": others.year,
        "headings": others.headings,
        "own": others.own and other(others.own),
        "others": [other(row) for row in others.rows],
        "yearly": view.years and {row[0]: row[-1] for row in view.years.table.rows},
        "terms": view.arithmetic.terms,
        "dots": _figure(view.among_others, "rates", "own", "average"),
        "over_time": _figure(view.over_time, "years", "set_apart", "breaks", "printed"),
    }


def _figure(figure: Figure | None, *drawn: str) -> Record:
    if figure is None:
        return {}
    words = ("name", "headline", "note", "unseen_note", "source")
    return {name: getattr(figure, name) for name in words} | {
        name: getattr(figure.drawing, name) for name in drawn
    }


def _notes(page: Path) -> dict[str, str]:
    with page.with_name("numbers.csv").open(encoding="utf-8-sig") as file:
        return {row["year"]: row["notes"] for row in csv.DictReader(file)}


class Results:
    """The analysis's tables, as each school's rows."""

    def __init__(self, site: Site) -> None:
        facts, self.label = site.shown.facts, site.label
        self.years = {key: _by_school(_years(site, key)) for key in site.shown.outcomes}
        self.groups = _by_school(site.shown.groups.schools)
        self.drift = _by_school(facts.drift)
        self.steps = _by_school(facts.transitions)
        self.recovery = _by_school(facts.recovery.reset_index())
        self.steadiness = facts.steadiness.to_dict()

    def of_page(self, view: SchoolPage) -> Record:
        rows = self.years[view.answer.outcome.key][view.answer.school_id]
        return {
            "years": {row["year"]: _nested(row) for row in rows},
            "is_scored": any(known(row["expected"]) for row in rows),
        }

    def of_school(self, view: SchoolPage) -> Record:
        key, steps = view.answer.school_id, self.steps[view.answer.school_id]
        pages = [Path(tab.path).stem for tab in view.heading.tabs[1:]]
        return {
            "other_outcomes": [f"/{outcome}/{key}" for outcome in pages],
            "has_makeup": bool(view.profile and view.profile.makeup),
            "groups": view.groups and self._groups(key, view.groups),
            "drift": self.drift[key],
            "steps": [step for step in steps if step["year"] == steps[-1]["year"]],
            "recovery": next(iter(self.recovery[key]), None),
            "steadiness": self.steadiness.get(key),
        }

    def _groups(self, key: str, figure: Figure) -> Record:
        assert figure.table
        caption, order = figure.table.caption, [*GROUPS]
        rows = [row for row in self.groups[key] if caption.endswith(row["year"])]
        sources = [row["source"] for row in rows if row["group"] != EVERYONE]
        rows = [row for row in rows if row["source"] in sources]
        rows.sort(key=lambda row: [*order, row["group"]].index(row["group"]))
        rows.sort(key=lambda row: sources.index(row["source"]))
        table = [
            {
                "name": cells[0],
                "own": _published(row["rate"], row["mark"]),
                "peers": known(row["peer_rate"]) and _published(row["peer_rate"]),
                "students": row["students"],
            }
            for row, cells in zip(rows, figure.table.rows, strict=True)
        ]
        return _figure(figure, "rows") | {"caption": caption, "table": table}


def _years(site: Site, outcome: str) -> pd.DataFrame:
    """A row per school and year."""
    facts, own = site.shown.facts, site.shown.outcomes[outcome]
    parts = [(own.history, HISTORY), (own.scores, SCORE)]
    parts += [(own.standing, STANDING), (own.readings, ["reading", "run"])]
    if outcome == ABSENCE:
        shares = [f"{share}_{part}" for share in SHARES for part in ("given", "mark")]
        parts += [
            (facts.panel, ["enrollment_given", *shares]),
            (own.standing, ["peer_enrollment", *(f"peer_{share}" for share in SHARES)]),
            (facts.official, ["official_rate", "comparison", "usable"]),
            (facts.coherence, ["coherence"]),
        ]
    tables = (table.reindex(columns=[*KEY, *columns]) for table, columns in parts)
    return reduce(lambda left, right: left.merge(right, how="left", on=KEY), tables)


def _sums(own: OutcomeResults) -> Record:
    """By sector and year."""
    sectors = own.sector_rates.groupby("sector")
    return {str(name): dict(rows[["year", "rate"]].values) for name, rows in sectors}


def _nested(row: Record) -> Record:
    """Each rate and share goes with its mark."""
    row["published"] = _published(row.pop("rate_given"), row.pop("rate_mark"))
    if "enrollment_given" in row:
        own = {s: _published(row.pop(f"{s}_given"), row.pop(f"{s}_mark")) for s in SHARES}
        peers = {s: _published(mean) for s in SHARES if known(mean := row.pop(f"peer_{s}"))}
        row |= {"shares": own, "peer_shares": peers}
    return row


def _published(value: float, mark: str = "") -> Record:
    return {"value": value, "mark": mark if known(value) or mark == "suppressed" else "missing"}


def _by_school(table: pd.DataFrame) -> dict[str, list[Record]]:
    rows = defaultdict(list)
    for row in table.to_dict("records"):
        rows[row.pop("school_id")].append({str(name): value for name, value in row.items()})
    return rows


def _write_json(file: Path, value: Record) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(_plain(value)), encoding="utf-8")


def _plain(value: Any) -> Any:
    """An unknown number is left out."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items() if known(each)}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value
