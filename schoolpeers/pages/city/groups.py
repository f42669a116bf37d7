"""The city and each of its areas: its schools, and their sums."""

from dataclasses import dataclass, field
from typing import Any

from analysis.areas import CITY, sum_areas
from schoolpeers.folder.config import Note
from schoolpeers.formats import known
from schoolpeers.pages.listings import Listing, listings, natural
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.site import Site, once_per_site


@dataclass
class Group:
    kind: str
    name: str
    schools: list[Listing] = field(default_factory=list)
    years: dict[str, Any] = field(default_factory=dict)
    """Its rows of `AreaSums.rates`, earliest first."""
    changes: dict[tuple[str, str], Any] = field(default_factory=dict)
    """Its rows of `AreaSums.changes`, by their two years."""
    recovery: Any = None
    """Its row of `AreaSums.recovery`."""

    @property
    def rates(self) -> dict[str, float]:
        return {year: row.rate for year, row in self.years.items() if known(row.rate)}

    @property
    def parted(self) -> set[str]:
        """The years whose sum is not to be joined to the year before's."""
        return {row.year for row in self.changes.values() if row.parted}

    @property
    def official(self) -> dict[str, float]:
        return {year: row.official for year, row in self.years.items() if known(row.official)}

    def summed_sectors(self, site: Site) -> tuple[str, ...]:
        return (self.name,) if self.kind == "sector" else site.config.method.adjusted_sectors

    def notes_on_sum(self, site: Site, years: list[str]) -> list[Note]:
        sectors = self.summed_sectors(site)
        in_sum = [listing for listing in self.schools if listing.school.sector in sectors]
        return shared_notes(site, in_sum, years)


def shared_notes(site: Site, schools: list[Listing], years: list[str]) -> list[Note]:
    """The notes that match any of these schools, and are not about one by name."""
    general = [note for note in site.config.notes if not note.school_ids]
    kinds = {(listing.school.sector, listing.school.grade_band) for listing in schools}
    matched = {note for kind in kinds for note in notes_for(general, "", *kind, years)}
    return [note for note in general if note in matched]


@once_per_site
def groups(site: Site) -> dict[str, dict[str, Group]]:
    """By kind, then by name."""
    found = {
        kind: {name: Group(kind, name) for name in sorted(names, key=natural)}
        for kind, names in site.areas.items()
    }
    for listing in listings(site):
        for kind, named in found.items():
            if name := getattr(listing.school, kind):
                named[name].schools.append(listing)
    found[CITY] = {site.config.name: Group(CITY, site.config.name, listings(site))}
    sums = sum_areas(site.shown.facts, site.config.name)
    row: Any
    for row in sums.rates.sort_values("year").itertuples():
        found[row.kind][row.name].years[row.year] = row
    for row in sums.changes.itertuples():
        found[row.kind][row.name].changes[row.since, row.year] = row
    for row in sums.recovery.itertuples():
        found[row.kind][row.name].recovery = row
    return found


def whole_city(site: Site) -> Group:
    return groups(site)[CITY][site.config.name]
