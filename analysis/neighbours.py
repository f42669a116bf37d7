"""Exact nearest schools under the peer distance, in memory that grows with the schools alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from analysis.arithmetic import denoise

DISTANCES_AT_ONCE = 100_000

Shortlist = Callable[[np.ndarray, int], tuple[np.ndarray, np.ndarray]]
"""For each of some rows: the distances and pool positions of so many nearest, ties in any order."""


@dataclass(frozen=True)
class Space:
    """Distance is Euclidean in `points`, plus `topic_points` × the topics' Jaccard distance."""

    points: np.ndarray
    school: np.ndarray
    """A number for each point's school, which has two points where two years are compared."""
    topics: np.ndarray | None = None
    """One row of bits per point, a bit per topic."""
    topic_points: float = 0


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

    A shortlist that ends in a tie with the last one chosen may have left out an earlier row, so it
    is doubled until it does not.
    """
    found = np.empty((len(rows), count), dtype=np.intp)
    distances = np.empty((len(rows), count))
    if count == 0:
        return found, distances
    topics = space.topics
    if topics is not None and space.topic_points and (topics[rows].any() or topics[pool].any()):
        shortlist, measured = _by_every_pair(space, topics, pool), len(pool)
    else:
        shortlist, measured = _by_tree(space, pool), 0
    unsettled = np.arange(len(rows))
    width = count + 2
    while len(unsettled):
        width = min(width, len(pool))
        step = max(1, DISTANCES_AT_ONCE // max(width, measured))
        still_unsettled = []
        for start in range(0, len(unsettled), step):
            batch = unsettled[start : start + step]
            apart, places = shortlist(rows[batch], width)
            candidates, apart = pool[places], denoise(apart)
            furthest = apart.max(axis=1)
            apart[space.school[candidates] == space.school[rows[batch], None]] = np.inf
            best = np.lexsort((candidates, apart))[:, :count]
            found[batch] = np.take_along_axis(candidates, best, axis=1)
            distances[batch] = np.take_along_axis(apart, best, axis=1)
            still_unsettled.append(batch[furthest <= distances[batch, -1]])
        if width == len(pool):
            break
        unsettled = np.concatenate(still_unsettled)
        width *= 2
    return found, distances


def _by_tree(space: Space, pool: np.ndarray) -> Shortlist:
    tree = scipy.spatial.KDTree(space.points[pool], leafsize=32, balanced_tree=False)
    return lambda rows, width: tree.query(space.points[rows], k=range(1, width + 1))


def _by_every_pair(space: Space, topics: np.ndarray, pool: np.ndarray) -> Shortlist:
    """A tree cannot see topics. Widening its shortlist to allow for them costs more than this."""
    points = space.points[pool]
    sets, set_of = np.unique(topics[pool], axis=0, return_inverse=True)

    def shortlist(rows: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
        own = topics[rows, None, :]
        either = np.bitwise_count(own | sets).sum(axis=2)
        only_one = np.bitwise_count(own ^ sets).sum(axis=2)
        apart = scipy.spatial.distance.cdist(space.points[rows], points)
        apart += (space.topic_points * only_one / np.maximum(either, 1)).take(set_of, axis=1)
        places = np.argpartition(apart, width - 1)[:, :width]
        return np.take_along_axis(apart, places, axis=1), places

    return shortlist
