"""The nearest fitted schools to those of any year. A school is never its own neighbour."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from analysis.approaches.cohort import Cohort, Lacking, membership
from analysis.approaches.placement import own_rows
from analysis.neighbours import Space, nearest, topic_bits
from analysis.panel import present
from analysis.settings import Method
from analysis.tables import PEER_SHARES


def nearest_by_features(
    fitted: Cohort, schools: Cohort, columns: list[str], scales: np.ndarray, count: int
) -> csr_array:
    points = np.vstack([fitted.features(columns), schools.features(columns)]) * scales
    space = Space(points, np.zeros((len(points), 0), np.uint8), topic_points=0)
    counts = np.full(len(schools), count)
    return _links(space, own_rows(fitted, schools), np.arange(len(fitted)), counts)


def peers_in(fitted: Cohort, schools: Cohort, method: Method) -> csr_array:
    """The peers that each of `schools` would have had among `fitted`, by the pages' own rule."""
    shares = present(fitted.schools, PEER_SHARES)
    both = pd.concat([fitted.schools, schools.schools])
    if present(both, PEER_SHARES) != shares:
        raise Lacking(shares, len(shares))
    space = Space(
        both[shares].to_numpy(),
        topic_bits(both["topics"]),
        method.topic_weight * method.topic_scale,
    )
    own = own_rows(fitted, schools)
    links = csr_array((len(schools), len(fitted)))
    for admission in schools.schools["admission"].unique():
        asking = (schools.schools["admission"] == admission).to_numpy()
        alike = (fitted.schools["admission"] == admission).to_numpy()
        found = _links(space, own, np.flatnonzero(alike), asking * method.peers)
        short = min(method.peers, method.widen_peers_to) - found.sum(axis=1).astype(int)
        links += found + _links(space, own, np.flatnonzero(~alike), asking * short)
    return links


def _links(space: Space, own: np.ndarray, pool: np.ndarray, counts: np.ndarray) -> csr_array:
    """Up to `counts` of `pool` for each school. `space` holds the fitted schools, then these."""
    fitted = len(space.points) - len(own)
    rows = np.flatnonzero(counts > 0)
    # One spare, since a school's own earlier self is often among the nearest.
    width = min(counts.max() + 1, len(pool)) if len(rows) else 0
    found, _ = nearest(space, fitted + rows, pool, width)
    keep = found != own[rows, None]
    keep &= keep.cumsum(axis=1) <= counts[rows, None]
    return membership(rows.repeat(keep.sum(axis=1)), found[keep], (len(own), fitted))
