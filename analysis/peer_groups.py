"""The schools among which peers are found, and how each stands among its own."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import isnan
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.panel import left_out
from analysis.peers import find_peers, peer_makeup, peer_standing, widest_difference
from analysis.settings import Method
from analysis.tables import KEY, SHARES


class Peer(NamedTuple):
    school_id: str
    rate: float
    widened: bool
    """It admits students another way."""


@dataclass(frozen=True)
class PeerGroup:
    """One year's adjusted schools, or those of another sector's large bands."""

    year: str
    schools: pd.DataFrame
    """Their rows of the panel, in id order."""
    links: pd.DataFrame
    """`find_peers`, which numbers the rows of `schools`."""
    makeup: pd.DataFrame
    """`peer_makeup` and `widest_difference`. A school has one set of peers, so how well they match
    is the same for every outcome."""
    rates: pd.Series
    """For each of `schools`. NaN where it lacks the outcome."""
    own_sector: bool = False

    def with_rates(self, by_school: pd.Series) -> "PeerGroup":
        """The same peers for another outcome. Only those that have it count."""
        return replace(self, rates=self.schools["school_id"].map(by_school).astype(float))

    def standing(self, method: Method) -> pd.DataFrame:
        """A row per school with a rate: `peer_standing` and `makeup`."""
        parts = [
            self.schools[[*KEY, "grade_band"]].assign(rate=self.rates, own_sector=self.own_sector),
            peer_standing(self.rates, self.links, method),
            self.makeup,
        ]
        return pd.concat(parts, axis=1)[self.rates.notna()]

    def peers_of(self, school_id: str) -> list[Peer]:
        """Those with a rate, nearest first. None for a school of another group."""
        spans, ids, rates, peer_rows, widened = self._index
        span = spans.get(school_id, slice(0))
        rows = peer_rows[span]
        peers = map(Peer, ids[rows], rates[rows].tolist(), widened[span].tolist())
        return [peer for peer in peers if not isnan(peer.rate)]

    @cached_property
    def _index(self) -> tuple[dict[str, slice], np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Plain arrays, since every school's page asks."""
        ids, links = self.schools["school_id"].to_numpy(), self.links
        edges = np.searchsorted(links["row"], np.arange(len(ids) + 1)).tolist()
        spans = dict(zip(ids, map(slice, edges, edges[1:]), strict=False))
        peer_rows, widened = links["peer_row"].to_numpy(), links["widened"].to_numpy()
        return spans, ids, self.rates.to_numpy(), peer_rows, widened


def peer_group(
    year: str, schools: pd.DataFrame, method: Method, own_sector: bool = False
) -> PeerGroup:
    links = find_peers(schools, method)
    means = peer_makeup(schools, links, [*SHARES, "enrollment"])
    makeup = means.join(widest_difference(schools, means))
    return PeerGroup(year, schools, links, makeup, schools["rate"], own_sector)


def own_sector_groups(
    panel: pd.DataFrame, years: tuple[str, ...], method: Method
) -> Iterator[PeerGroup]:
    """A group per year and sector that is not adjusted, of its bands that have enough schools."""
    others = panel[~panel["adjusted_sector"] & panel["year"].isin(years)]
    others = others[left_out(others.assign(adjusted_sector=True), method) == ""]
    in_band = others.groupby(["year", "sector", "grade_band"])["rate"].transform("size")
    for (year, _), rows in others[in_band >= method.sector_min_band].groupby(["year", "sector"]):
        yield peer_group(str(year), rows.reset_index(drop=True), method, own_sector=True)
