"""The results, regrouped from a table per measure into a record per school and outcome."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from analysis.jumps import Jump
from analysis.outcome import Outcome
from analysis.outcome_results import OutcomeResults
from analysis.peer_groups import Peer
from analysis.tables import SHARES
from schoolpeers.folder.config import Note
from schoolpeers.pages.listings import About, schools_by_name
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.school.rows import SchoolRows
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.views.answer import Alert, Mark, NoReading, Rate, Side
from schoolpeers.views.school import Score

JUMPS = frozenset(map(str, Jump))
NOT_GIVEN = ("suppressed", "missing")


class Attending(NamedTuple):
    """Who attends a school in one year: its row of the panel."""

    year: str
    row: int
    has_demographics: bool
    enrollment_given: float
    admission: str
    admission_filled: bool


class Share(NamedTuple):
    value: float
    mark: Mark
    carried: bool


class Year(NamedTuple):
    """A row of an outcome's `history`."""

    year: str
    rate: float
    rate_given: float
    rate_mark: Mark
    numerator: float
    students: float
    students_filled: bool
    borrowed: bool
    source: str
    no_reading: NoReading

    @property
    def published(self) -> Rate:
        return Rate(self.year, self.rate_given, self.rate_mark)

    @property
    def is_given(self) -> bool:
        return self.rate_mark not in NOT_GIVEN


class Standing(NamedTuple):
    year: str
    row: int
    own_sector: bool
    decile: float
    peer_count: int
    peers_higher: int
    peers_lower: int
    peers_widened: int
    peer_mean: float
    peer_percentile: float
    peer_enrollment: float
    loose: bool
    widest_share: str
    widest_own: float
    widest_mark: Mark
    widest_peers: float


class ReadingRow(NamedTuple):
    year: str
    reading: Literal["higher", "lower", "mixed", "no_clear_difference"]
    run: int
    model_side: Side
    side_among_peers: Side
    peers_usable: bool
    within_chance: bool
    why_mixed: Literal["peers_only", "peers_oppose", "peers_unclear", "peer_mean", ""]
    nearby_gap: float
    nearby_shared: float


class ChangeRow(NamedTuple):
    since: str
    year: str
    rate_before: float
    direction: Side


class Schools:
    """What is known of each school, whatever the outcome."""

    def __init__(self, site: Site) -> None:
        facts, names = site.shown.facts, printed_names(site)
        rows = sorted(schools_by_name(site))
        self.about = {row.school_id: row._replace(name=names[row.school_id]) for row in rows}
        panel = facts.panel
        self.attending = SchoolRows(panel.assign(row=np.arange(len(panel))), Attending)
        self.given_shares = facts.given_shares
        self._shares = [
            panel[[f"{share}_{part}" for share in SHARES]].to_numpy()
            for part in ("given", "mark", "carried")
        ]

    def shares(self, year: Attending) -> dict[str, Share]:
        parts = (part[year.row].tolist() for part in self._shares)
        return dict(zip(SHARES, map(Share, *parts), strict=True))


class OutcomeRows:
    """One outcome's results, by school."""

    def __init__(self, results: OutcomeResults, latest: str) -> None:
        self.results = results
        history, standing, changes = results.history, results.standing, results.changes
        self.history = SchoolRows(history.rename(columns={"count": "numerator"}), Year)
        self.scores = SchoolRows(results.scores, Score)
        self.readings = SchoolRows(results.readings, ReadingRow)
        self.standing = SchoolRows(standing.assign(row=np.arange(len(standing))), Standing)
        self.changes = SchoolRows(changes[changes["why_not"] == ""], ChangeRow)
        self.alerts = SchoolRows(results.alerts, Alert)
        self._peer_shares = standing[[f"peer_{share}" for share in SHARES]].to_numpy(float)

        given = history[~history["rate_mark"].isin(NOT_GIVEN)]
        self.having = set(given["school_id"].tolist())
        """The schools that have a rate, or its bound, in some year."""
        self.latest = max((y for y in given["year"].unique() if y <= latest), default=latest)
        sums = results.sector_rates
        self.sector_rates: dict[tuple[str, str], float] = {
            (sector, year): rate for sector, year, rate in sums[["sector", "year", "rate"]].values
        }

    def peer_shares(self, standing: Standing) -> dict[str, float]:
        return dict(zip(SHARES, self._peer_shares[standing.row].tolist(), strict=True))


@dataclass(slots=True)
class School:
    """One school on one outcome. Each dict is keyed by year."""

    about: About
    outcome: Outcome
    year: str
    """The year that its page is about."""
    attending: dict[str, Attending]
    history: dict[str, Year]
    standing: dict[str, Standing]
    peers: list[Peer]
    """In that year: those that have the outcome, nearest first."""
    scores: dict[str, Score]
    readings: dict[str, ReadingRow]
    changes: list[ChangeRow]
    alerts: list[Alert]
    notes: list[Note]

    def jumps(self, since: str, year: str) -> list[Alert]:
        return [each for each in self.alerts if each.kind in JUMPS and since < each.year <= year]

    def current_caveats(self) -> list[str]:
        """The folder's notes that hold for the year of its page."""
        caveats = (note for note in self.notes if note.kind == "caveat")
        return [note.text for note in caveats if not note.years or self.year in note.years]

    def caveats(self, *years: str) -> list[str]:
        """The folder's notes that are about any of these years by name."""
        named = (note for note in self.notes if not set(years).isdisjoint(note.years))
        return [note.text for note in named if note.kind == "caveat"]


schools_of = once_per_site(Schools)
# A school's files are made in turn, and have much in common.
kept_for_one_school = lru_cache(maxsize=16)


@once_per_site
def outcome_rows(site: Site) -> dict[str, OutcomeRows]:
    latest = site.config.years.latest
    return {key: OutcomeRows(results, latest) for key, results in site.shown.outcomes.items()}


def outcomes_of(site: Site, school_id: str) -> list[str]:
    """Those that it has a page for. Every school has the first."""
    first, *others = (rows := outcome_rows(site))
    return [first, *(key for key in others if school_id in rows[key].having)]


@kept_for_one_school
def school_record(site: Site, key: str, outcome: str) -> School:
    schools, rows, years = schools_of(site), outcome_rows(site)[outcome], site.config.years
    about, history = schools.about[key], rows.history.by_year(key)
    excluded = years.excluded if rows.results.outcome.from_attendance else ()

    def fitness(row: Year) -> tuple[bool, bool, bool, str]:
        """The latest rate; one that is excluded or not yet scored only for want of another."""
        return row.is_given, row.year <= years.latest, row.year not in excluded, row.year

    year = max(history.values(), key=fitness).year if history else years.latest
    shown = [year, *(row.year for row in history.values() if row.is_given)]
    standing = rows.standing.by_year(key)
    return School(
        about=about,
        outcome=rows.results.outcome,
        year=year,
        attending=schools.attending.by_year(key),
        history=history,
        standing=standing,
        peers=rows.results.peers_of(key, year) if year in standing else [],
        scores=rows.scores.by_year(key),
        readings=rows.readings.by_year(key),
        changes=rows.changes.all(key),
        alerts=rows.alerts.all(key),
        notes=notes_for(site.config.notes, key, about.sector, about.grade_band, shown, outcome),
    )
