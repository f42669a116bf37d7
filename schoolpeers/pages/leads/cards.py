"""One outcome's leads, each with its evidence, its cautions and whom to ask."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from analysis.leads.ranking import NoLeads
from analysis.leads.study import Kind, Leads
from analysis.outcome import Outcome
from analysis.settings import every_year
from schoolpeers.folder.config import Note
from schoolpeers.formats import count, upper_first
from schoolpeers.pages.leads.evidence import HELD, Row, evidence, own_cautions
from schoolpeers.pages.listings import About, school_link, schools_by_id
from schoolpeers.pages.notes import note_text, notes_for
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.pages.warnings import cautions, provisional_sentence
from schoolpeers.pages.words import LATE, OFTEN_CHANGES, place_names
from schoolpeers.release.holds import held_schools, stray_holds
from schoolpeers.views.leads import Lead
from schoolpeers.views.table import Link

LUCK = (
    "A lead is a place to start reporting, not a finding. The top of any long ranking is partly"
    " luck, and tends to slip back the next year."
)


@dataclass(frozen=True)
class Cards:
    site: Site
    outcome: Outcome
    leads: Leads

    @cached_property
    def rows(self) -> dict[Kind, list[Any]]:
        return {
            kind: [] if isinstance(found, NoLeads) else found.to_dict("records")
            for kind, found in self.leads.found.items()
        }

    def card(self, kind: Kind, row: Row) -> Lead:
        site = self.site
        ids = row["school_ids"] if kind == Kind.DISTRICT else [row["school_id"]]
        held = held_back(site).intersection(ids)
        if kind == Kind.DISTRICT:
            name = site.label.area("district", row["district"])
            subject, about = Link(name, site.areas["district"][row["district"]]), ""
            said = [f"The editors are holding back {len(held)} of its schools."] if held else []
            ask = f"The superintendent’s office of {name}."
        else:
            school = schools_by_id(site)[ids[0]]
            subject = school_link(site, ids[0], self.outcome.key)
            about, ask = _about(site, school, row), _ask(site, school)
            said = [*([HELD] if held else []), *self._alerts(kind, row)]
        notes = map(note_text, self.own_notes(ids, row))
        return Lead(
            subject=subject,
            about=about,
            side=row["side"],
            evidence=evidence(site, self.outcome, kind, row),
            cautions=list(dict.fromkeys([*said, *own_cautions(row), *notes])),
            doubted=row["doubted"],
            held=bool(held) and kind != Kind.DISTRICT,
            ask=ask,
        )

    @cached_property
    def cautions(self) -> list[str]:
        """Those that hold for every lead."""
        shown, leads, said = self.site.shown, self.leads, []
        results = shown.outcomes[self.outcome.key]
        if leads.year == shown.facts.provisional_year:
            said.append(provisional_sentence(leads.year))
        if leads.is_partial:
            said.append(
                f"Only {count(leads.compared, 'school')} can be compared in {leads.year}, against"
                f" {leads.compared_before:,} the year before. The leads, and the expected rates,"
                " are of those alone."
            )
        if results.track_record and results.track_record.often_changes:
            said.append(OFTEN_CHANGES)
        if self.outcome.is_late:
            said.append(LATE)
        return said + [note.text for note in self._general_notes if leads.year in note.years]

    @cached_property
    def notes(self) -> list[str]:
        """What else the folder says of all its schools, and of its sources."""
        general = (note.text for note in self._general_notes if self.leads.year not in note.years)
        sources = map(self.site.config.sources.get, (self.outcome.source, "demographics"))
        return [*general, *(each.note for each in sources if each and each.note)]

    @cached_property
    def _general_notes(self) -> list[Note]:
        config = self.site.config
        years = every_year(config.years.scored[0], self.leads.year)
        return notes_for(filter(_is_general, config.notes), "", "", "", years, self.outcome.key)

    def _alerts(self, kind: Kind, row: Row) -> list[str]:
        """Each kind once, for its latest year. A loose match does not bear on a move."""
        site, key, year = self.site, row["school_id"], row["year"]
        skipped = {"provisional", "not_validated", *(["loose"] if kind == Kind.MOVE else [])}
        latest = {
            caution.kind: caution.text
            for each in every_year(row["since"], year)
            for caution in cautions(site, self.outcome.key).get((key, each), [])
            if caution.kind not in skipped and (each == year or caution.kind != "loose")
        }
        said = list(latest.values())
        for other in row.get("others", ()):
            name = site.config.outcomes[other.key].name
            theirs = cautions(site, other.key).get((key, year), [])
            said += [
                f"{name}: {caution.text}"
                for caution in theirs
                if caution.kind not in skipped and caution.text not in latest.values()
            ]
        if key in self._uncounted:
            said.append(
                f"No count of students is given for {year}, so it is taken from enrollment."
            )
        return said

    @cached_property
    def _uncounted(self) -> set[str]:
        rows = self.site.shown.outcomes[self.outcome.key].history
        return set(
            rows.loc[rows["students_filled"] & (rows["year"] == self.leads.year), "school_id"]
        )

    def own_notes(self, ids: list[str], row: Row) -> list[Note]:
        notes = [note for note in self.site.config.notes if not _is_general(note)]
        years = every_year(row["since"], row["year"])
        groups = [row["group"]] if "group" in row else []
        found = []
        for key in ids:
            school = schools_by_id(self.site)[key]
            kind = school.sector, school.grade_band
            found += notes_for(notes, key, *kind, years, self.outcome.key, groups)
        # A note that names a few schools would read as if it were about their whole district.
        is_own = "school_id" in row
        return [n for n in found if is_own or not n.school_ids or set(ids) <= set(n.school_ids)]


def _is_general(note: Note) -> bool:
    is_narrowed = note.school_ids or note.sectors or note.grade_bands or note.groups
    return note.kind == "caveat" and not is_narrowed


@once_per_site
def held_back(site: Site) -> set[str]:
    """With any school that has a held one's name under a new id."""
    holds = site.shown.last_sign_off.holds if site.shown.last_sign_off else []
    held = held_schools(holds, site.shown.facts.school_names)
    return held.union(*(stray.namesakes for stray in stray_holds(holds, site.shown.facts, held)))


def _about(site: Site, school: About, row: Row) -> str:
    places = place_names(site, school.region, school.district)
    size = [] if "group" in row else [count(row["students"], "student")]
    return " · ".join([upper_first(site.label(school.grade_band)), *places, *size])


def _ask(site: Site, school: About) -> str:
    phone = f" ({school.phone})" if school.phone else ""
    office = site.label.area("district", school.district) or "the school system"
    return f"The principal{phone}, then whoever keeps the records for {office}."
