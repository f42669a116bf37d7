"""Exact nearest schools under the peer distance, without measuring every pair."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from analysis.arithmetic import settle

CANDIDATES_AT_ONCE = 500_000


@dataclass(frozen=True)
class Space:
    """Distance is Euclidean in `points`, plus `topic_points` × the topics' Jaccard distance."""

    points: np.ndarray
    school: np.ndarray
    """A number for each point's school, which has two points where two years are compared."""
    topics: np.ndarray | None = None
    """One row of bits per point, a bit per topic."""
    topic_points: float = 0

    def topic_distance(self, rows: np.ndarray, others: np.ndarray) -> np.ndarray | float:
        if self.topics is None or not self.topic_points:
            return 0
        own, theirs = self.topics[rows][:, None, :], self.topics[others]
        either = np.bitwise_count(own | theirs).sum(axis=2)
        only_one = np.bitwise_count(own ^ theirs).sum(axis=2)
        return self.topic_points * only_one / np.maximum(either, 1)


class Links(NamedTuple):
    """An entry for each point and neighbour, which are both rows of a `Space`."""

    row: np.ndarray
    neighbour: np.ndarray
    distance: np.ndarray


def topic_bits(topics: pd.Series) -> np.ndarray:
    codes, spellings = pd.factorize(topics)
    sets = [{topic.strip().casefold() for topic in text.split(";")} - {""} for text in spellings]
    names = sorted(set().union(*sets))
    has = np.array([[name in own for name in names] for own in sets], dtype=bool)
    return np.packbits(has, axis=1)[codes]


def nearest(space: Space, rows: np.ndarray, pool: np.ndarray, count: int | np.ndarray) -> Links:
    """For each of `rows`, up to its `count` of the other schools in `pool`, nearest first."""
    most = min(int(np.max(count)), len(pool)) if len(rows) else 0
    found, distances = _search(space, rows, pool, most)
    keep = np.isfinite(distances) & (np.arange(most) < np.reshape(count, (-1, 1)))
    return Links(rows.repeat(keep.sum(axis=1)), found[keep], distances[keep])


def _search(
    space: Space, rows: np.ndarray, pool: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Ties go to the earlier row, and a school is infinitely far from itself.

    Topics only ever add distance, so once the furthest candidate by shares alone is beyond the
    last one chosen, no school outside the candidates can be nearer. Until then they are doubled.
    """
    found = np.empty((len(rows), count), dtype=np.intp)
    distances = np.empty((len(rows), count))
    if count == 0:
        return found, distances
    tree = KDTree(space.points[pool], leafsize=32)
    unsettled = np.arange(len(rows))
    width = count + 2
    while len(unsettled):
        width = min(width, len(pool))
        step = max(1, CANDIDATES_AT_ONCE // width)
        still_unsettled = []
        for start in range(0, len(unsettled), step):
            batch = unsettled[start : start + step]
            by_shares, places = tree.query(space.points[rows[batch]], k=range(1, width + 1))
            candidates = pool[places]
            total = settle(by_shares + space.topic_distance(rows[batch], candidates))
            total[space.school[candidates] == space.school[rows[batch], None]] = np.inf
            best = np.lexsort((candidates, total))[:, :count]
            found[batch] = np.take_along_axis(candidates, best, axis=1)
            distances[batch] = np.take_along_axis(total, best, axis=1)
            still_unsettled.append(batch[settle(by_shares[:, -1]) <= distances[batch, -1]])
        if width == len(pool):
            break
        unsettled = np.concatenate(still_unsettled)
        width *= 2
    return found, distances
