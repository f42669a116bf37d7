"""One list under one race decision: its schools in order, and what is known of them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from analysis.bakeoff.how_sure import how_sure_of_status
from analysis.outcome import ABSENCE, Outcome
from analysis.outcome_results import OutcomeResults
from analysis.settings import every_year, shift_year
from analysis.threads import on_one_thread
from analysis.verdicts import eligible, eligible_for_status
from schoolpeers.folder.config import Note
from schoolpeers.pages.listings import schools_by_id
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.release.checkpoint import Entry, goes_out_by_default
from schoolpeers.release.entries import Entries, entries_by_race
from schoolpeers.release.list_names import STATUS, ListName, outcome_of, without_outcome

Alerts = dict[str, list[Any]]
"""By kind: one school's rows of the outcome's alerts, earliest first."""


class Span(NamedTuple):
    """The years that a list sets against each other."""

    first: str
    last: str


@dataclass(frozen=True)
class Listed:
    site: Site
    name: ListName
    race: bool

    @property
    def kind(self) -> str:
        return without_outcome(self.name)

    @property
    def outcome(self) -> Outcome:
        return self.results.outcome

    @cached_property
    def results(self) -> OutcomeResults:
        shown, key = self.site.shown, outcome_of(self.name)
        if shown.preview:
            return shown.preview.results.outcome(key, self.race)
        return shown.outcomes[key]

    @cached_property
    def span(self) -> Span:
        facts = self.site.shown.facts
        if self.kind == "recovery" and facts.years.baseline:
            return Span(facts.years.baseline, self.scored[-1])
        if self.kind == "coherence" and facts.coherence_year:
            return Span(shift_year(facts.coherence_year, -1), facts.coherence_year)
        return Span(self.gap_years[0], self.scored[-1])

    @cached_property
    def scored(self) -> tuple[str, ...]:
        return self.results.list_years(self.site.config.years).scored

    @property
    def gap_years(self) -> list[str]:
        first = self.scored[:1] if self.kind == "trend" else ()
        return sorted({*first, *self.scored[-self.site.config.method.gate_years :]})

    @property
    def path_race(self) -> bool | None:
        """None under the build's own race decision, whose paths do not name it."""
        return None if self.race == self.site.shown.model.race else self.race

    @cached_property
    def can_be_made(self) -> bool:
        shown = self.site.shown
        if self.kind == STATUS:
            years = self.results.list_years(shown.facts.years)
            return not eligible_for_status(self.results.scores, years, shown.facts.method).empty
        model = shown.preview.results.models[self.race] if shown.preview else shown.model
        return not eligible(shown.facts, model)[self.kind].empty

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """In the order that an editor should read them."""
        entries = entries_by_model(self.site)[self.race][self.name]

        def order(school_id: str) -> tuple[object, ...]:
            entry = entries[school_id]
            return (
                not goes_out_by_default(entry),
                entry["side"],
                self.is_only_this_model(school_id),
                not entry.get("composition_stable"),
                -self.size(entry),
                school_id,
            )

        return {school_id: entries[school_id] for school_id in sorted(entries, key=order)}

    def count(self, side: str, confirmed: bool = False) -> int:
        rows = (entry for entry in self.entries.values() if entry["side"] == side)
        return sum(goes_out_by_default(entry) or not confirmed for entry in rows)

    def is_only_this_model(self, school_id: str) -> bool:
        sides = {
            entries[self.name].get(school_id, {}).get("side")
            for entries in entries_by_model(self.site).values()
        }
        return len(sides) > 1

    def size(self, entry: Entry) -> float:
        """Of the figure that the list rests on."""
        keys = {
            STATUS: [f"gap_{year}" for year in self.gap_years],
            "trend": ["gap_change"],
            "recovery": ["recovery_gap"],
            "coherence": ["cohort_change"],
        }[self.kind]
        figures = [float(entry[key]) for key in keys if key in entry]
        # Rounded, so that equal sizes tie on every Python.
        return round(abs(sum(figures)) / len(figures), 9)

    @cached_property
    def years(self) -> set[str]:
        """Those whose figures the list prints or rests on."""
        fitted = self.site.config.years.fitted if self.kind == "recovery" else ()
        return {*self.gap_years, *self.span, *fitted}

    @cached_property
    def alerts(self) -> dict[str, Alerts]:
        years, table = self.years, self.results.alerts
        if self.kind in ("recovery", "trend"):
            # A jump in any year between the two ends is part of the change.
            years = set(every_year(min(years), max(years)))
        found: dict[str, Alerts] = defaultdict(lambda: defaultdict(list))
        raised = table[table["school_id"].isin(self.entries) & table["year"].isin(years)]
        for alert in raised.itertuples():
            found[str(alert.school_id)][str(alert.kind)].append(alert)
        return found

    @cached_property
    def notes(self) -> dict[str, list[Note]]:
        notes, years, key = self.site.config.notes, self.years, self.outcome.key
        return {
            own.school_id: notes_for(notes, own.school_id, own.sector, own.grade_band, years, key)
            for own in map(schools_by_id(self.site).__getitem__, self.entries)
        }

    @cached_property
    def choices(self) -> dict[str, dict[str, bool]]:
        """Whether each school stays listed under each other choice. Known only in the preview."""
        found: dict[str, dict[str, bool]] = defaultdict(dict)
        if (preview := self.site.shown.preview) and self.entries:
            if self.outcome.key == ABSENCE:
                table = preview.bakeoff.names.how_sure
                table = table[(table["list"] == self.kind) & (table["race"] == self.race)]
            else:
                table = on_one_thread(
                    how_sure_of_status, preview.results, self.outcome.key, self.race
                )
            for school_id, choice, stays in table[["school_id", "choice", "stays"]].to_numpy():
                found[school_id][choice] = stays
        return found

    def dropped_by(self, school_id: str) -> list[str]:
        return [choice for choice, stays in self.choices[school_id].items() if not stays]


@once_per_site
def entries_by_model(site: Site) -> dict[bool, Entries]:
    """Under the build's own race decision; in a preview the other too, where there is a choice."""
    shown = site.shown
    return (
        entries_by_race(shown.preview.results) if shown.preview else {shown.model.race: shown.lists}
    )


@once_per_site
def shown_lists(site: Site) -> dict[bool, list[Listed]]:
    """By race decision. A preview leaves out any other outcome whose figures allow no list."""
    shown = site.shown
    names = [
        name
        for name in shown.lists
        if shown.release
        or outcome_of(name) == ABSENCE
        or any(Listed(site, name, race).can_be_made for race in entries_by_model(site))
    ]
    return {race: [Listed(site, name, race) for name in names] for race in entries_by_model(site)}
