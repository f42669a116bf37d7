"""The city and each of its areas: its names, its schools, its notes and what the analysis found."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from analysis.area_rates import AreaRates, Key, area_rates
from analysis.areas import CITY, Sums, sum_areas
from analysis.breakdowns import Breakdown, By, breakdowns
from analysis.outcome import ABSENCE, Outcome
from analysis.rate_series import Level, SeriesRules
from analysis.settings import Years
from schoolpeers.folder.config import Note
from schoolpeers.formats import listed, upper_first
from schoolpeers.pages.listings import About, natural, schools_by_name
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.pages.warnings import provisional_note
from schoolpeers.pages.words import LATE, sentences
from schoolpeers.views.figure import Drawing, Figure
from schoolpeers.views.links import AREA_FOLDERS, HOME, chart_path
from schoolpeers.views.table import Table

ALL_SCHOOLS = "schools/index.html"


@dataclass(frozen=True)
class Area:
    kind: str
    name: str
    title: str
    place: str
    """After "in", so that a sentence stands alone: `District 7 (New York City)`."""
    path: str
    sectors: tuple[str, ...]
    """Those that are in its sums."""
    summed: str
    """One of those schools: `district school`."""
    schools: list[About]
    caveats: dict[Note, bool]
    """The folder's notes that concern its sums, and whether each is an accepted finding."""

    @property
    def key(self) -> Key:
        return self.kind, self.name

    def schools_path(self, outcome: str = ABSENCE, **filters: str) -> str:
        """All schools, filtered to those in its sums."""
        place = {self.kind: self.name} if self.kind in AREA_FOLDERS else {}
        shown = {} if outcome == ABSENCE else {"outcome": outcome}
        query = place | {"sector": ",".join(self.sectors)} | shown | filters
        return f"{ALL_SCHOOLS}?{urlencode(query)}"

    def notes_on_sectors(self) -> list[str]:
        """Those that are about a sector in every year."""
        return [note.text for note in self.caveats if note.sectors and not note.years]

    def notes(
        self, years: Collection[str], outcome: str = ABSENCE, groups: Collection[str] = ()
    ) -> list[str]:
        """For figures of these years. A break anywhere between them is why no change is given."""
        return [
            note.text
            for note, is_accepted in self.caveats.items()
            if note.is_about(outcome, groups)
            and (
                not note.years
                or any(year in years for year in note.years)
                or (is_accepted and any(min(years) < year < max(years) for year in note.years))
            )
        ]


@dataclass(frozen=True)
class Subject:
    """One outcome in one area: what a figure or a sentence is about."""

    site: Site
    area: Area
    outcome: Outcome

    @property
    def rates(self) -> AreaRates:
        return rates_by_area(self.site)[self.outcome.key].get(self.area.key, AreaRates())

    @property
    def breakdowns(self) -> dict[By, Breakdown]:
        return _breakdowns(self.site)[self.outcome.key].get(self.area.key, {})

    @property
    def years(self) -> Years:
        return self.site.config.years

    @property
    def rules(self) -> SeriesRules:
        return SeriesRules(self.years, self.site.config.method, self.outcome)

    @property
    def noun(self) -> str:
        return upper_first(self.outcome.noun)

    def credit(self, levels: Iterable[Level], *more: str) -> str:
        sources = sorted({source for level in levels for source in level.sources})
        return self.site.credit(*sources, *more)

    def doubts(self, years: Collection[str], groups: Collection[str] = ()) -> list[str]:
        provisional = (provisional_note(self.site, year) for year in years)
        late = [LATE] if self.outcome.is_late else []
        return [
            *self.area.notes(years, self.outcome.key, groups),
            *filter(None, provisional),
            *late,
        ]

    def figure(
        self, about: str, headline: str, notes: list[str], source: str, drawn: Drawing, rows: Table
    ) -> Figure:
        """`about` ends its name: `region-bronx--absence-by-band`. No slug has a double hyphen."""
        area = self.area
        prefix = "" if area.kind == CITY else f"{area.kind}-{area.path.split('/')[1]}--"
        name, place = f"{prefix}{self.outcome.key}-{about}", upper_first(area.place)
        note = sentences(*notes)
        return Figure(
            name, headline, note, source, drawn, rows, place=place, embed=chart_path(name)
        )


def whole_city(site: Site, outcome: str = ABSENCE) -> Subject:
    return Subject(site, areas(site)[CITY, site.config.name], site.config.outcomes[outcome])


@once_per_site
def areas(site: Site) -> dict[Key, Area]:
    """By kind and name, in the order that pages show them."""
    schools = schools_by_name(site)
    members: dict[Key, list[About]] = defaultdict(list, {(CITY, site.config.name): schools})
    for school in schools:
        for kind in AREA_FOLDERS:
            if name := getattr(school, kind):
                members[kind, name].append(school)
    accepted = {each.note() for each in site.shown.dataset.accepted}
    caveats = [
        (note, frozenset(note.school_ids), note in accepted)
        for note in site.config.notes
        if note.kind == "caveat"
    ]
    keys = sorted(members, key=lambda key: (key[0], natural(key[1])))
    return {key: _area(site, key, members[key], caveats) for key in keys}


@once_per_site
def area_sums(site: Site) -> dict[str, Sums]:
    """By outcome."""
    facts, outcomes = site.shown.facts, site.shown.outcomes
    return {key: sum_areas(facts, site.config.name, own) for key, own in outcomes.items()}


@once_per_site
def rates_by_area(site: Site) -> dict[str, dict[Key, AreaRates]]:
    """By outcome."""
    return {
        key: area_rates(sums, site.shown.facts, site.config.name, site.config.outcomes[key])
        for key, sums in area_sums(site).items()
    }


@once_per_site
def _breakdowns(site: Site) -> dict[str, dict[Key, dict[By, Breakdown]]]:
    return {
        key: breakdowns(site.shown.facts, site.config.name, site.shown.outcomes[key], rates)
        for key, rates in rates_by_area(site).items()
    }


def _area(
    site: Site, key: Key, schools: list[About], caveats: list[tuple[Note, frozenset[str], bool]]
) -> Area:
    (kind, name), city = key, site.config.name
    called = city if kind == CITY else site.label.area(kind, name)
    within = site.label.area_in_a_sentence(kind, name)
    sectors = (name,) if kind == "sector" else site.config.method.adjusted_sectors
    summed = [school for school in schools if school.sector in sectors]
    return Area(
        kind=kind,
        name=name,
        title=upper_first(called),
        place={CITY: city, "sector": f"{within} in {city}"}.get(kind, f"{within} ({city})"),
        path=HOME if kind == CITY else site.areas[kind][name],
        sectors=sectors,
        summed=f"{listed(map(site.label.sector, sectors))} school",
        schools=schools,
        caveats={
            note: is_accepted
            for note, named, is_accepted in caveats
            if _concerns(note, named, is_accepted, summed)
        },
    )


def _concerns(note: Note, named: frozenset[str], is_accepted: bool, schools: list[About]) -> bool:
    """A note on schools by name is left to their own pages, unless they are half of the area."""
    matched = sum(
        (not named or school.school_id in named)
        and (not note.sectors or school.sector in note.sectors)
        and (not note.grade_bands or school.grade_band in note.grade_bands)
        for school in schools
    )
    return matched > 0 and (is_accepted or not named or 2 * matched >= len(schools))
