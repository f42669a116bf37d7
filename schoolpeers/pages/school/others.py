"""The other schools on a school's page: its peers or else its own kind, and its building."""

from bisect import bisect_left
from collections import defaultdict
from functools import cache
from urllib.parse import quote

from analysis.outcome import ABSENCE
from analysis.tables import PEER_SHARES
from schoolpeers.figures.dots import Dots, Marker
from schoolpeers.formats import count, known, number, percent, published, upper_first
from schoolpeers.pages.listings import About
from schoolpeers.pages.school.answer import place_of, rank_words
from schoolpeers.pages.school.records import School, outcome_rows, schools_of
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.views.answer import Answer
from schoolpeers.views.figure import Figure
from schoolpeers.views.links import COMPARE, href, lookup_path, outcome_path, school_path
from schoolpeers.views.school import Contact, Neighbour, Others, OtherSchool
from schoolpeers.views.table import Link

COMPARED_WITH = 3
Place = tuple[str, str, str]


class OtherSchools:
    def __init__(self, site: Site) -> None:
        self._site, self._schools, self._rows = site, schools_of(site), outcome_rows(site)
        self._shares = [share for share in PEER_SHARES if share in self._schools.given_shares]
        self._row = cache(self._print_row)
        self._kinds = cache(self._find_kinds)
        panel = site.shown.facts.panel
        self._buildings = defaultdict(list)
        for key in panel.loc[panel["year"] == site.config.years.latest, "school_id"].tolist():
            self._buildings[self._schools.about[key].building].append(key)

    def beside(self, school: School, found: Answer) -> tuple[Others, Dots | None]:
        own_id, key, year = school.about.school_id, school.outcome.key, school.year
        label, attending = self._site.label, school.attending.get(year)
        peers = school.peers
        ids, same_band = (
            ([peer.school_id for peer in peers], True) if peers else self._own_kind(school)
        )
        rows = [self._row(key, other, year)[0] for other in ids]
        for place, peer in enumerate(peers):
            if peer.widened:
                admission = self._schools.attending.by_year(peer.school_id)[year].admission
                rows[place] = rows[place]._replace(admission=label(admission))
        shares = self._shares if key == ABSENCE else []
        names = [upper_first(label(share).removeprefix("students with ")) for share in shares]
        compared = ",".join(map(quote, [own_id, *ids[:COMPARED_WITH]]))
        others = Others(
            year=year,
            are_peers=bool(peers),
            same_band=same_band,
            admission=label(attending.admission) if attending else "",
            widened=sum(peer.widened for peer in peers),
            headings=[school.outcome.name, "Students", *names],
            own=self._row(key, own_id, year)[0] if year in school.history else None,
            rows=rows,
            compare=f"{COMPARE}?schools={compared}",
            sector_path=self._site.areas["sector"][school.about.sector],
        )
        if found.dots:
            return others, found.dots
        rates = [rate for other in ids if known(rate := self._row(key, other, year)[1])]
        own = Marker(found.rate.value, f"This school, {percent(found.rate.value, found.digits)}")
        return others, Dots(rates, None if found.rate.mark else own) if rates else None

    def contact(self, about: About) -> Contact:
        site, latest = self._site, self._site.config.years.latest
        sharing = self._buildings[about.building] if about.building else []
        building = []
        for key in sharing[: site.config.method.peers]:
            other, year = self._schools.about[key], self._rows[ABSENCE].history.by_year(key)[latest]
            grades = f"grades {other.grades}" if other.grades else site.label(other.grade_band)
            is_alike = other.sector == about.sector and year.is_given
            rate = published(year.rate_given, year.rate_mark, 1) if is_alike else ""
            if key != about.school_id:
                kind = f"{site.label.sector(other.sector)}, {grades}"
                building.append(Neighbour(Link(other.name, school_path(key)), kind, rate))
        return Contact(about.address, about.phone, site.label(about.admission), building)

    def _print_row(self, outcome: str, key: str, year: str) -> tuple[OtherSchool, float]:
        """With its exact rate. Only a school's first page repeats each one's shares."""
        about, row = self._schools.about[key], self._rows[outcome].history.by_year(key)[year]
        cells = [
            published(row.rate_given, row.rate_mark, 1),
            number(row.students if row.is_given else None),
        ]
        if outcome == ABSENCE:
            shares = self._schools.shares(self._schools.attending.by_year(key)[year])
            cells += [published(*shares[share][:2]) for share in self._shares]
        # Every school's folder is beside this one's.
        target = href("../", outcome_path(key, outcome).partition("/")[2])
        rate = published(row.rate_given, row.rate_mark)
        place = place_of(self._site, about)
        return OtherSchool(target, about.name, place, rate, tuple(cells)), row.rate

    def _own_kind(self, school: School) -> tuple[list[str], bool]:
        """Schools of its sector from close by, and whether there were enough of its band."""
        method, about = self._site.config.method, school.about
        kinds = self._kinds(school.outcome.key, school.year)
        same_band = len(kinds[about.sector, about.grade_band]) > method.min_peers
        kind, own = kinds[about.sector, about.grade_band if same_band else ""], _place(about)
        start = min(bisect_left(kind, own) - method.peers // 2, len(kind) - method.peers - 1)
        around = kind[max(0, start) :][: method.peers + 1]
        around.sort(key=lambda other: (other[0] != own[0], other[1] != own[1]))
        return [key for *_, key in around if key != about.school_id][: method.peers], same_band

    def _find_kinds(self, outcome: str, year: str) -> defaultdict[tuple[str, str], list[Place]]:
        kinds: defaultdict[tuple[str, str], list[Place]] = defaultdict(list)
        results = self._rows[outcome].results
        if outcome != ABSENCE and year in results.thin_years:
            return kinds
        rows = results.history[results.history["year"] == year]
        is_listed = rows["rate"].notna()
        if outcome == ABSENCE:
            # A sector with no rates at all, as transfer schools may be, is still listed.
            is_listed |= ~is_listed.groupby(rows["sector"]).transform("any").astype(bool)
        listed = [self._schools.about[key] for key in rows.loc[is_listed, "school_id"].tolist()]
        for about in sorted(listed, key=_place):
            for band in (about.grade_band, ""):
                kinds[about.sector, band].append(_place(about))
        return kinds


other_schools = once_per_site(OtherSchools)


def _place(about: About) -> Place:
    return about.region, about.district.zfill(8), about.school_id


def among_others(site: Site, found: Answer, dots: Dots, doubts: list[str]) -> Figure:
    peers, outcome, sector = found.peers, found.outcome, site.label.sector(found.sector)
    if peers and peers.is_ranked:
        kind = "loosely matched" if peers.loose else "similar"
        headline = f"{rank_words(peers)} {kind} {sector + ' ' if peers.own_sector else ''}schools"
    else:
        low, high = percent(min(dots.rates)), percent(max(dots.rates))
        schools = count(len(dots.rates), "similar school" if peers else f"other {sector} school")
        headline = f"{low} at {schools}" if low == high else f"from {low} to {high} at {schools}"
    each = "one of its most similar schools" if peers else "a school, not matched on need"
    drawn = f"Share of {outcome.who} who {outcome.predicate()}, {found.rate.year}."
    return Figure(
        name=f"{found.school_id}-{outcome.key}-similar-schools",
        headline=upper_first(headline),
        note=" ".join([drawn, f"Each gray dot is {each}.", *doubts]),
        source=site.credit(found.source),
        drawing=dots,
        table_id="similar",
        place=f"{outcome.name} at {found.name}",
        embed=lookup_path(found.school_id, outcome.key),
    )
