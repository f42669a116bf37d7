"""The schools of a list, in the order that an editor should read them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from analysis.model import Model
from analysis.settings import every_year, shift_year
from analysis.verdicts import Verdicts, eligible
from schoolpeers.folder.config import Note
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.site import Site
from schoolpeers.release.checkpoint import Entry, goes_out_by_default
from schoolpeers.release.entries import list_entries
from schoolpeers.release.list_names import LISTS, ListName

TITLES: dict[ListName, str] = {
    "status": "Higher and lower than expected",
    "trend": "Unusual trends",
    "recovery": "Recovery outliers",
    "coherence": "School-wide shifts",
}
Alerts = dict[str, list[Any]]
"""By kind: one school's rows of the model's alerts, earliest first."""


@dataclass(frozen=True)
class Row:
    school_id: str
    name: str
    kind: str
    entry: Entry
    alerts: Alerts
    notes: list[Note]
    either_way: bool | None
    """Listed on this side with and without race. Like `choices`, known only in the preview."""
    choices: dict[str, bool]
    """Whether it stays listed under each."""

    @property
    def confirmed(self) -> bool:
        return goes_out_by_default(self.entry)

    @property
    def dropped_by(self) -> list[str]:
        return [choice for choice, stays in self.choices.items() if not stays]


@dataclass(frozen=True)
class ModelLists:
    """The four lists under one model."""

    site: Site
    model: Model
    verdicts: Verdicts

    @cached_property
    def rows(self) -> dict[ListName, list[Row]]:
        shown = self.site.shown
        entries = (
            list_entries(shown.preview.results, self.model.race) if shown.preview else shown.lists
        )
        return {name: self._rows(name, entries.get(name, {})) for name in LISTS}

    @cached_property
    def impossible(self) -> list[str]:
        pools = eligible(self.site.shown.facts, self.model)
        return [name for name, schools in pools.items() if schools.empty]

    def gap_years(self, name: ListName) -> list[str]:
        years, method = self.site.config.years, self.site.config.method
        first = years.scored[:1] if name == "trend" else ()
        return sorted({*first, *years.scored[-method.gate_years :]})

    def _years_shown(self, name: ListName) -> set[str]:
        facts = self.site.shown.facts
        years = set(self.gap_years(name))
        if name == "recovery" and facts.years.baseline:
            years |= {facts.years.baseline, *facts.years.fitted}
        if name == "coherence" and facts.coherence_year:
            years |= {shift_year(facts.coherence_year, -1), facts.coherence_year}
        return years

    def _rows(self, name: ListName, entries: dict[str, Entry]) -> list[Row]:
        site, years = self.site, self._years_shown(name)
        schools = site.shown.facts.tables.schools
        alerts, choices = self._alerts(name, entries, years), self._choices(name)
        other_sides = self._other_sides(name)
        rows = [
            Row(
                school_id=(school_id := school["school_id"]),
                name=school["name"],
                kind=", ".join(
                    site.label(school[key]) for key in ("grade_band", "admission") if school[key]
                ),
                entry=entries[school_id],
                alerts=alerts.get(school_id, {}),
                notes=notes_for(
                    site.config.notes, school_id, school["sector"], school["grade_band"], years
                ),
                either_way=None
                if other_sides is None
                else other_sides.get(school_id) == entries[school_id]["side"],
                choices=choices.get(school_id, {}),
            )
            for school in schools[schools["school_id"].isin(entries)].to_dict("records")
        ]
        return sorted(
            rows,
            key=lambda row: (
                not row.confirmed,
                row.entry["side"],
                not row.either_way,
                not row.entry.get("composition_stable"),
                -self._size(name, row.entry),
            ),
        )

    def _size(self, name: ListName, entry: Entry) -> float:
        keys = {
            "status": [f"gap_{year}" for year in self.gap_years(name)],
            "trend": ["gap_change"],
            "recovery": ["recovery_gap"],
            "coherence": ["cohort_change"],
        }[name]
        figures = [float(entry[key]) for key in keys if key in entry]
        # Rounded, so that equal sizes tie on every Python and keep their id order.
        return round(abs(sum(figures)) / len(figures), 9)

    def _alerts(
        self, name: ListName, schools: Collection[str], years: set[str]
    ) -> dict[str, Alerts]:
        if name in ("recovery", "trend"):
            # A change runs through every year between its ends, and so does a jump in one.
            years = set(every_year(min(years), max(years)))
        alerts = self.model.alerts
        by_school: dict[str, Alerts] = {}
        for alert in alerts[
            alerts["school_id"].isin(schools) & alerts["year"].isin(years)
        ].itertuples():
            by_school.setdefault(str(alert.school_id), {}).setdefault(str(alert.kind), []).append(
                alert
            )
        return by_school

    def _choices(self, name: ListName) -> dict[str, dict[str, bool]]:
        by_school: dict[str, dict[str, bool]] = {}
        if preview := self.site.shown.preview:
            table = preview.bakeoff.names.how_sure
            own = table[(table["list"] == name) & (table["race"] == self.model.race)]
            for row in own.to_dict("records"):
                by_school.setdefault(row["school_id"], {})[row["choice"]] = row["stays"]
        return by_school

    def _other_sides(self, name: ListName) -> dict[Any, str] | None:
        shown = self.site.shown
        if not (shown.preview and shown.studies().bakeoff.has_race):
            return None
        sides = getattr(shown.preview.results.verdicts[not self.model.race], name)["side"]
        return dict(sides)


@lru_cache(maxsize=1)
def lists_by_race(site: Site) -> dict[bool, ModelLists]:
    """The build's own model; in a preview the other too, where there is a choice."""
    shown = site.shown
    if shown.preview and shown.studies().bakeoff.has_race:
        results = shown.preview.results
        return {
            race: ModelLists(site, results.models[race], results.verdicts[race])
            for race in (False, True)
        }
    if shown.verdicts is None:
        return {}
    return {shown.model.race: ModelLists(site, shown.model, shown.verdicts)}
