"""Candidate (a): each school's peers, and where its rate falls among theirs."""

import numpy as np
import pandas as pd

from analysis.arithmetic import settle, side
from analysis.neighbours import Space, nearest, topic_bits
from analysis.panel import present
from analysis.settings import Method
from analysis.tables import PEER_SHARES

LINK_TYPES = {"row": int, "peer_row": int, "distance": float, "widened": bool, "far": bool}


def find_peers(schools: pd.DataFrame, method: Method) -> pd.DataFrame:
    """A row per school and peer, nearest first, for one year's adjusted schools.

    row, peer_row: positions in `schools`. widened: the peer has another admission.
    far: the two differ by more than `loose_points` on some share.
    """
    shares = present(schools, PEER_SHARES)
    links = [pd.DataFrame(columns=list(LINK_TYPES)).astype(LINK_TYPES)]
    if schools.empty or not shares:
        return links[0]
    space = Space(
        schools[shares].to_numpy(),
        topic_bits(schools["topics"]),
        method.topic_weight * method.topic_scale,
    )

    def link(rows: np.ndarray, pool: np.ndarray, count: int, widened: bool) -> pd.DataFrame:
        found, distances = nearest(space, rows, pool, count)
        apart = settle(np.abs(space.points[found] - space.points[rows, None]).max(axis=2))
        values = (
            np.repeat(rows, count),
            found.ravel(),
            distances.ravel(),
            widened,
            apart.ravel() > method.loose_points,
        )
        return pd.DataFrame(dict(zip(LINK_TYPES, values, strict=True)))

    bands = schools["grade_band"].to_numpy()
    for rows in schools.groupby(["grade_band", "admission"]).indices.values():
        rows = np.asarray(rows)
        alike = min(method.peers, len(rows) - 1)
        links.append(link(rows, rows, alike, widened=False))
        if (short := min(method.peers, method.widen_peers_to) - alike) > 0:
            others = np.setdiff1d(np.flatnonzero(bands == bands[rows[0]]), rows)
            links.append(link(rows, others, min(short, len(others)), widened=True))
    return pd.concat(links).sort_values(["row", "distance", "peer_row"], ignore_index=True)


def peer_standing(rates: pd.Series, links: pd.DataFrame, method: Method) -> pd.DataFrame:
    """A row per school. The percentile runs the other way: 100 is less absence than every peer.

    `rates` is in the order that `links` numbers; a peer without a rate is not counted.
    """
    rate = settle(rates.to_numpy())
    own, theirs = rate[links["row"]], rate[links["peer_row"]]
    counted = ~np.isnan(own + theirs)

    def total(values: np.ndarray | pd.Series) -> pd.Series:
        weights = np.where(counted, values, 0)
        return pd.Series(np.bincount(links["row"], weights, len(rate)), rates.index)

    count, higher, tied = total(counted), total(theirs > own), total(theirs == own)
    percentile = (100 * (higher + tied / 2) / count).where(count >= method.min_peers)
    return pd.DataFrame(
        {
            "peer_count": count.astype(int),
            "peers_higher": higher.astype(int),
            "peers_tied": tied.astype(int),
            "peers_lower": (count - higher - tied).astype(int),
            "peers_widened": total(links["widened"]).astype(int),
            "peer_mean": total(theirs) / count,
            "peer_percentile": percentile,
            "peer_side": side(percentile == 0, percentile == 100),
            "loose": (count > 0) & (2 * total(links["far"]) >= count),
        }
    )


def peer_makeup(schools: pd.DataFrame, links: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """The unweighted mean of each school's peers, as `peer_<column>`."""
    theirs = pd.DataFrame(schools[columns].to_numpy()[links["peer_row"]], columns=columns)
    return theirs.groupby(links["row"]).mean().reindex(schools.index).add_prefix("peer_")
