"""The results, regrouped from a table per measure into a record per school."""

from collections import defaultdict, namedtuple
from dataclasses import dataclass, fields
from typing import Any

import pandas as pd

from analysis.settings import Years, shift_year
from analysis.tables import KEY, SHARES
from schoolpeers.folder.config import Note
from schoolpeers.publish.gate import Edition
from schoolpeers.publish.notes import notes_for
from schoolpeers.publish.site import once_per_edition

Row = Any
"""A named tuple: one row of a result table."""

PANEL_COLUMNS = [
    *KEY,
    *("students", "students_filled", "chronically_absent", "rate", "source", "left_out"),
    *("pct_chronically_absent", "pct_chronically_absent_mark", "has_demographics"),
    *("adjusted", "admission", "admission_filled", "enrollment_given"),
    *(f"{share}_{part}" for share in SHARES for part in ("given", "mark", "carried")),
]


@dataclass(frozen=True, slots=True)
class School:
    """Each dict is keyed by year."""

    about: Row
    history: dict[str, Row]
    now: Row | None
    """The year that the page is about: see `_page_year`."""
    charted: list[str]
    standing: dict[str, Row]
    scores: dict[str, Row]
    official: dict[str, Row]
    coherence: dict[str, Row]
    trend: Row | None
    recovery: Row | None
    composition_points: float | None
    stable: bool | None
    stable_from_baseline: bool | None
    drift: list[Row]
    drift_from_baseline: list[Row]
    transitions: list[Row]
    alerts: list[Row]
    notes: list[Note]
    verdicts: dict[str, Row]
    """By the name of the list."""
    by_model: list[tuple[bool, dict[str, Row], Row | None]]
    """In the preview: for each regression, whether it uses race, its scores and its verdict."""


def rows_of(table: pd.DataFrame) -> list[Row]:
    """As `itertuples`, which is several times slower on columns of text."""
    row = namedtuple("row", list(table.columns))  # type: ignore[misc]
    return list(map(row._make, zip(*(column.tolist() for _, column in table.items()), strict=True)))


@once_per_edition
def gather(edition: Edition) -> dict[str, School]:
    facts, model, config = edition.facts, edition.model, edition.dataset.config
    history = _yearly(facts.panel[PANEL_COLUMNS])
    standing, scores = _yearly(facts.standing), _yearly(model.scores)
    official, coherence = _yearly(facts.official), _yearly(facts.coherence)
    trend, recovery = _indexed(model.trend), _indexed(facts.recovery)
    points, stable = model.composition_points.to_dict(), facts.stable.to_dict()
    stable_from_baseline = facts.stable_from_baseline.to_dict()
    drift = _grouped(facts.drift)
    moved = _grouped(facts.drift_from_baseline[facts.drift_from_baseline["moved"]])
    last_pair = facts.transitions.groupby("school_id")["year"].transform("last")
    transitions = _grouped(facts.transitions[facts.transitions["year"] == last_pair])
    alerts = _grouped(model.alerts)
    lists = {
        field.name: _indexed(getattr(edition.verdicts, field.name))
        for field in (fields(edition.verdicts) if edition.verdicts else ())
    }
    results = edition.preview.results if edition.preview else None
    both_models = (
        [
            (race, _yearly(each.scores), _indexed(results.verdicts[race].status))
            for race, each in results.models.items()
        ]
        if results
        else []
    )

    def school(about: Row) -> School:
        key, latest = about.school_id, facts.years.latest
        charted = _charted_years(history[key], facts.years)
        return School(
            about=about,
            history=history[key],
            now=_page_year(history[key], facts.years),
            charted=charted,
            standing=standing[key],
            scores=scores[key],
            official=official[key],
            coherence=coherence[key],
            trend=trend.get(key),
            recovery=recovery.get(key),
            composition_points=points.get(key),
            stable=stable.get(key),
            stable_from_baseline=stable_from_baseline.get(key),
            drift=drift[key],
            drift_from_baseline=moved[key],
            transitions=transitions[key],
            alerts=alerts[key],
            notes=notes_for(config.notes, key, about.sector, about.grade_band, charted or [latest]),
            verdicts={name: rows[key] for name, rows in lists.items() if key in rows},
            by_model=[(race, rows[key], status.get(key)) for race, rows, status in both_models],
        )

    return {about.school_id: school(about) for about in rows_of(facts.tables.schools)}


def has_rate(row: Row) -> bool:
    return row.pct_chronically_absent_mark not in ("suppressed", "missing")


def _page_year(history: dict[str, Row], years: Years) -> Row | None:
    """The latest year with a rate; an excluded or not yet scored year only for want of another."""

    def fitness(row: Row) -> tuple[bool, bool, bool, str]:
        return has_rate(row), row.year <= years.latest, row.year not in years.excluded, row.year

    return max(history.values(), key=fitness, default=None)


def _charted_years(history: dict[str, Row], years: Years) -> list[str]:
    """Every year from the baseline to the school's last rate."""
    rated = [year for year, row in history.items() if has_rate(row)]
    if not rated:
        return []
    first = years.baseline if years.baseline and years.baseline <= rated[-1] else rated[0]
    return [shift_year(first, n) for n in range(int(rated[-1][:4]) - int(first[:4]) + 1)]


def _yearly(table: pd.DataFrame) -> defaultdict[str, dict[str, Row]]:
    found: defaultdict[str, dict[str, Row]] = defaultdict(dict)
    for row in rows_of(table):
        found[row.school_id][row.year] = row
    return found


def _grouped(table: pd.DataFrame) -> defaultdict[str, list[Row]]:
    found: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows_of(table):
        found[row.school_id].append(row)
    return found


def _indexed(table: pd.DataFrame) -> dict[str, Row]:
    return dict(zip(table.index, rows_of(table), strict=True))
