"""The results, regrouped from a table per measure into a record per school."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from analysis.facts import Facts
from analysis.jumps import Jump
from analysis.settings import Years, every_year
from analysis.tables import KEY, SHARES
from schoolpeers.folder.config import Note
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.school.rows import Row, SchoolRows
from schoolpeers.pages.site import once_per_site
from schoolpeers.release.gate import Shown

PANEL_COLUMNS = [
    *KEY,
    *("students", "students_filled", "chronically_absent", "rate", "source", "left_out"),
    *("pct_chronically_absent", "pct_chronically_absent_mark", "has_demographics"),
    *("adjusted", "admission", "admission_filled", "enrollment_given", "borrowed"),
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
    changes: list[Row]
    recovery: Row | None
    why_no_recovery: str
    composition_points: float | None
    stable: bool | None
    steadiness: str | None
    steadiness_from_baseline: str | None
    drift: list[Row]
    drift_from_baseline: list[Row]
    transitions: list[Row]
    alerts: list[Row]
    notes: list[Note]
    verdicts: dict[str, Row]
    """By the name of the list."""
    by_model: list[tuple[bool, dict[str, Row], Row | None]]
    """In the preview: for each regression, whether it uses race, its scores and its verdict."""

    def change(self, since: str, year: str) -> Row | None:
        """None where the two years' rates cannot be set against each other."""
        found = (row for row in self.changes if (row.since, row.year) == (since, year))
        return next((row for row in found if not row.why_not), None)

    def jumps(self, since: str, year: str) -> list[Row]:
        return [row for row in self.alerts if row.kind in tuple(Jump) and since < row.year <= year]


class Schools:
    """Each school's record, by id."""

    def __init__(self, shown: Shown) -> None:
        facts, model, verdicts = shown.facts, shown.model, shown.verdicts
        self._years, self._notes = facts.years, shown.dataset.config.notes
        self.about = SchoolRows(facts.tables.schools)
        self.history = SchoolRows(facts.panel[PANEL_COLUMNS])
        last_pair = facts.transitions.groupby("school_id")["year"].transform("last")
        from_baseline = facts.drift_from_baseline
        scores = SchoolRows(model.scores)
        self._fields: dict[str, Callable[[str], Any]] = {
            "standing": SchoolRows(facts.standing).by_year,
            "scores": scores.by_year,
            "official": SchoolRows(facts.official).by_year,
            "coherence": SchoolRows(facts.coherence).by_year,
            "trend": SchoolRows(model.trend).one,
            "changes": SchoolRows(facts.changes).all,
            "recovery": SchoolRows(facts.recovery).one,
            "why_no_recovery": facts.why_no_recovery.to_dict().get,
            "composition_points": model.composition_points.to_dict().get,
            "stable": facts.stable.to_dict().get,
            "steadiness": facts.steadiness.to_dict().get,
            "steadiness_from_baseline": facts.steadiness_from_baseline.to_dict().get,
            "drift": SchoolRows(facts.drift).all,
            "drift_from_baseline": SchoolRows(from_baseline[from_baseline["moved"]]).all,
            "transitions": SchoolRows(
                facts.transitions[facts.transitions["year"] == last_pair]
            ).all,
            "alerts": SchoolRows(model.alerts).all,
        }
        lists = vars(verdicts) if verdicts else {}
        self._lists = {name: SchoolRows(table) for name, table in lists.items()}
        self._models = []
        if shown.preview:
            results = shown.preview.results
            for race, each in results.models.items():
                own = scores if race == model.race else SchoolRows(each.scores)
                self._models.append((race, own, SchoolRows(results.verdicts[race].status)))
        # A school's several files are asked for in turn.
        self.get = lru_cache(maxsize=1)(self._record)

    def _record(self, key: str) -> School:
        (about,), history, years = self.about.all(key), self.history.by_year(key), self._years
        charted = _charted_years(history, years)
        shown = charted or [years.latest]
        return School(
            about=about,
            history=history,
            now=_page_year(history, years),
            charted=charted,
            notes=notes_for(self._notes, key, about.sector, about.grade_band, shown),
            verdicts={name: row for name, rows in self._lists.items() if (row := rows.one(key))},
            by_model=[(race, s.by_year(key), status.one(key)) for race, s, status in self._models],
            **{name: find(key) for name, find in self._fields.items()},
        )


schools_of = once_per_site(lambda site: Schools(site.shown))


def sector_rates(facts: Facts) -> dict[str, dict[str, float]]:
    """The summed rate of every sector, by year."""
    rates: dict[str, dict[str, float]] = {
        name: {} for name in facts.tables.schools["sector"].unique()
    }
    for sector, year, rate in facts.sectors[["sector", "year", "rate"]].to_numpy():
        rates[sector][year] = rate
    return rates


def sector_breaks(facts: Facts) -> dict[str, set[str]]:
    """By sector, the years whose sum is not to be joined to the year before's."""
    breaks: dict[str, set[str]] = {}
    unlike = facts.sector_changes[facts.sector_changes["parted"]]
    for sector, year in unlike[["sector", "year"]].to_numpy():
        breaks.setdefault(sector, set()).add(year)
    return breaks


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
    return every_year(first, rated[-1])
