"""The other schools on a school's page: its peers, or its own kind, and its building."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from analysis.facts import Facts
from schoolpeers.pages.school.records import School
from schoolpeers.pages.school.rows import Row
from schoolpeers.pages.site import once_per_site


@dataclass(frozen=True, slots=True)
class Beside:
    year: str
    school_ids: list[str]
    are_peers: bool = False
    widened: frozenset[str] = frozenset()
    same_band: bool = True


class Neighbours:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._peers_in = cache(self._find_peers)
        self._kinds_in = cache(self._find_kinds)
        schools, panel = facts.tables.schools, facts.panel
        current = panel.loc[panel["year"] == facts.years.latest, "school_id"]
        housed = schools[schools["school_id"].isin(current) & (schools["building"] != "")]
        self._buildings: defaultdict[str, list[str]] = defaultdict(list)
        for building, school_id in housed[["building", "school_id"]].to_numpy():
            self._buildings[building].append(school_id)

    def beside(self, school: School) -> Beside:
        """Its peers, nearest first, or for want of any its own kind."""
        year = school.now.year if school.now else self._facts.years.latest
        if year not in school.standing or not school.standing[year].peer_count:
            return self._own_kind(school, year)
        spans, ids, rows, widened = self._peers_in(year)
        span = spans[school.about.school_id]
        peers = ids[rows[span]]
        return Beside(year, peers.tolist(), True, frozenset(peers[widened[span]]))

    def _own_kind(self, school: School, year: str) -> Beside:
        """Schools of its sector: of its band if there are enough, and from close by."""
        method, about = self._facts.method, school.about
        kinds = self._kinds_in(year)
        same_band = len(kinds[about.sector, about.grade_band]) > method.min_peers
        kind = kinds[about.sector, about.grade_band if same_band else None]
        place = bisect_left(kind, _whereabouts(about))
        start = max(0, min(place - method.peers // 2, len(kind) - method.peers - 1))
        around = kind[start : start + method.peers + 1]
        region, district, _ = _whereabouts(about)
        around.sort(key=lambda other: (other[0] != region, other[1] != district))
        others = [key for *_, key in around if key != about.school_id]
        return Beside(year, others[: method.peers], same_band=same_band)

    def in_building(self, school: School) -> list[str]:
        sharing = self._buildings.get(school.about.building, [])[: self._facts.method.peers]
        return [key for key in sharing if key != school.about.school_id]

    def _find_peers(self, year: str) -> tuple[dict[str, slice], np.ndarray, np.ndarray, np.ndarray]:
        ids, links = self._facts.adjusted[year]["school_id"].to_numpy(), self._facts.peers[year]
        edges = np.searchsorted(links["row"], np.arange(len(ids) + 1)).tolist()
        spans = dict(zip(ids, map(slice, edges, edges[1:]), strict=True))
        return spans, ids, links["peer_row"].to_numpy(), links["widened"].to_numpy()

    def _find_kinds(self, year: str) -> defaultdict[tuple[str, str | None], list[tuple[str, ...]]]:
        kinds: defaultdict[tuple[str, str | None], list[tuple[str, ...]]] = defaultdict(list)
        columns = ["school_id", "sector", "grade_band", "region", "district", "rate"]
        rows = self._facts.panel.loc[self._facts.panel["year"] == year, columns]
        is_rated = rows["rate"].notna()
        # A sector with no rates at all, as transfer schools may be, is still listed.
        rows = rows[is_rated | ~is_rated.groupby(rows["sector"]).transform("any")]
        for about in sorted(rows.astype(object).itertuples(), key=_whereabouts):
            for band in (str(about.grade_band), None):
                kinds[str(about.sector), band].append(_whereabouts(about))
        return kinds


neighbours_of = once_per_site(lambda site: Neighbours(site.shown.facts))


def _whereabouts(about: Row) -> tuple[str, ...]:
    return about.region, about.district.zfill(8), about.school_id
