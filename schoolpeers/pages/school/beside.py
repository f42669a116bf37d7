"""The other schools on a school's page: its peers, or its own kind, and its building."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from analysis.facts import Facts
from schoolpeers.pages.school.records import School
from schoolpeers.publish.formats import known


@dataclass(frozen=True, slots=True)
class Beside:
    year: str
    school_ids: list[str]
    are_peers: bool = False
    widened: frozenset[str] = frozenset()
    same_band: bool = True


class Neighbours:
    def __init__(self, facts: Facts, schools: dict[str, School]) -> None:
        self._facts, self._schools = facts, schools
        self._peers_in = cache(self._find_peers)
        self._kinds_in = cache(self._find_kinds)
        self._buildings: defaultdict[str, list[School]] = defaultdict(list)
        for school in schools.values():
            if school.about.building and facts.years.latest in school.history:
                self._buildings[school.about.building].append(school)

    def beside(self, school: School) -> Beside:
        """Its peers, nearest first, or for want of any its own kind."""
        year = school.now.year if school.now else self._facts.years.latest
        if year not in school.standing or not school.standing[year].peer_count:
            return self._own_kind(school, year)
        spans, ids, widened = self._peers_in(year)
        span = spans[school.about.school_id]
        return Beside(year, ids[span].tolist(), True, frozenset(ids[span][widened[span]]))

    def _own_kind(self, school: School, year: str) -> Beside:
        """Schools of its sector: of its band if there are enough, and from close by."""
        method, about = self._facts.method, school.about
        kinds = self._kinds_in(year)
        same_band = len(kinds[about.sector, about.grade_band]) > method.min_peers
        kind = kinds[about.sector, about.grade_band if same_band else None]
        place = bisect_left(kind, _whereabouts(school))
        start = max(0, min(place - method.peers // 2, len(kind) - method.peers - 1))
        others = [
            key for *_, key in kind[start : start + method.peers + 1] if key != about.school_id
        ]
        return Beside(year, others[: method.peers], same_band=same_band)

    def in_building(self, school: School) -> list[School]:
        sharing = self._buildings.get(school.about.building, [])
        return [other for other in sharing[: self._facts.method.peers] if other is not school]

    def _find_peers(self, year: str) -> tuple[dict[str, slice], np.ndarray, np.ndarray]:
        ids, links = self._facts.adjusted[year]["school_id"].to_numpy(), self._facts.peers[year]
        edges = np.searchsorted(links["row"], np.arange(len(ids) + 1)).tolist()
        spans = dict(zip(ids, map(slice, edges, edges[1:]), strict=True))
        return spans, ids[links["peer_row"]], links["widened"].to_numpy()

    def _find_kinds(self, year: str) -> defaultdict[tuple[str, str | None], list[tuple[str, ...]]]:
        kinds: defaultdict[tuple[str, str | None], list[tuple[str, ...]]] = defaultdict(list)
        present = [school for school in self._schools.values() if year in school.history]
        rated = {s.about.sector for s in present if known(s.history[year].rate)}
        for school in sorted(present, key=_whereabouts):
            # A sector with no rates at all, as transfer schools may be, is still listed.
            if known(school.history[year].rate) or school.about.sector not in rated:
                for band in (school.about.grade_band, None):
                    kinds[school.about.sector, band].append(_whereabouts(school))
        return kinds


def _whereabouts(school: School) -> tuple[str, ...]:
    about = school.about
    return about.region, about.district.zfill(8), about.school_id
