"""Exact nearest schools under the peer distance, without measuring every pair."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.neighbors import KDTree

from analysis.arithmetic import settle

CANDIDATES_AT_ONCE = 500_000


@dataclass(frozen=True)
class Space:
    """Distance is Euclidean in `points`, plus `topic_points` × the topics' Jaccard distance."""

    points: np.ndarray
    topics: np.ndarray
    """One row of bits per school, a bit per topic."""
    topic_points: float

    def topic_distance(self, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        own, theirs = self.topics[rows][:, None, :], self.topics[others]
        either = np.bitwise_count(own | theirs).sum(axis=2)
        only_one = np.bitwise_count(own ^ theirs).sum(axis=2)
        return self.topic_points * only_one / np.maximum(either, 1)


def topic_bits(topics: pd.Series) -> np.ndarray:
    codes, spellings = pd.factorize(topics)
    sets = [{topic.strip().casefold() for topic in text.split(";")} - {""} for text in spellings]
    names = sorted(set().union(*sets))
    has = np.array([[name in own for name in names] for own in sets], dtype=bool)
    return np.packbits(has, axis=1)[codes]


def nearest(
    space: Space, rows: np.ndarray, pool: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each of `rows`, the `count` nearest others in `pool`, and their distances.

    Ties go to the earlier row. Topics only ever add distance, so once the furthest candidate
    by shares alone is beyond the last one chosen, no school outside the candidates can be nearer.
    Until then the candidates are doubled.
    """
    found = np.empty((len(rows), count), dtype=np.intp)
    distances = np.empty((len(rows), count))
    if count == 0:
        return found, distances
    tree = KDTree(space.points[pool])
    unsettled = np.arange(len(rows))
    width = count + 2
    while len(unsettled):
        width = min(width, len(pool))
        step = max(1, CANDIDATES_AT_ONCE // width)
        still_unsettled = []
        for start in range(0, len(unsettled), step):
            batch = unsettled[start : start + step]
            by_shares, places = tree.query(space.points[rows[batch]], k=width)
            candidates = pool[places]
            total = settle(by_shares + space.topic_distance(rows[batch], candidates))
            total[candidates == rows[batch, None]] = np.inf
            best = np.lexsort((candidates, total))[:, :count]
            found[batch] = np.take_along_axis(candidates, best, axis=1)
            distances[batch] = np.take_along_axis(total, best, axis=1)
            still_unsettled.append(batch[settle(by_shares[:, -1]) <= distances[batch, -1]])
        if width == len(pool):
            break
        unsettled = np.concatenate(still_unsettled)
        width *= 2
    return found, distances
