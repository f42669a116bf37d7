"""The nearest fitted schools to those of any year: a row per school, with a 1 for each."""

import numpy as np

from analysis.approaches.cohort import Cohort, Lacking
from analysis.membership import Membership, membership
from analysis.neighbours import Space, nearest
from analysis.panel import present
from analysis.peers import find_peers
from analysis.settings import Method
from analysis.tables import PEER_SHARES


def nearest_by_features(
    fitted: Cohort, schools: Cohort, columns: list[str], scales: np.ndarray, count: int
) -> Membership:
    points = np.vstack([fitted.features(columns), schools.features(columns)]) * scales
    space = Space(points, np.concatenate([fitted.ids, schools.ids]))
    pool, rows = np.split(np.arange(len(points)), [len(fitted)])
    links = nearest(space, rows, pool, count)
    return membership(links.row - len(fitted), links.neighbour, (len(schools), len(fitted)))


def peers_in(fitted: Cohort, schools: Cohort, method: Method) -> Membership:
    """The peers that each of `schools` would have had among `fitted`."""
    shares = present(fitted.schools, PEER_SHARES)
    if present(schools.schools, tuple(shares)) != shares:
        raise Lacking(shares, len(shares))
    links = find_peers(schools.schools, method, among=fitted.schools)
    shape = (len(schools), len(fitted))
    return membership(links["row"], links["peer_row"], shape)
