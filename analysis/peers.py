"""Candidate (a): each school's peers, and where its rate falls among theirs."""

from functools import reduce

import numpy as np
import pandas as pd

from analysis.arithmetic import HIGHER, LOWER, denoise, side
from analysis.membership import membership
from analysis.neighbours import Links, Space, nearest, topic_bits
from analysis.panel import present
from analysis.settings import Method
from analysis.tables import PEER_SHARES, SHARES, Mark, no_rows

LINK_TYPES = {"row": "int32", "peer_row": "int32", "widened": "bool", "far": "bool"}
MATCHED_ON = ["school_id", "grade_band", "admission", "topics", *PEER_SHARES]
UNLIKE_SIZE = 2
"""Times as large, or as small."""


def find_peers(
    schools: pd.DataFrame, method: Method, among: pd.DataFrame | None = None
) -> pd.DataFrame:
    """A row per school and peer, nearest first, for one year's adjusted schools.

    The peers are from the same schools, or else from `among`, which may be of another year.
    row: a position in `schools`. peer_row: one among the peers' schools. widened: the peer has
    another admission. far: the two differ by more than `loose_points` on some share, be it one that
    they are not matched on.
    """
    both = schools if among is None else pd.concat([among[MATCHED_ON], schools[MATCHED_ON]])
    shares = present(both, PEER_SHARES)
    if schools.empty or not shares:
        return no_rows(LINK_TYPES)
    school, band, admission = (pd.factorize(both[column])[0] for column in MATCHED_ON[:3])
    topic_points = method.topic_weight * method.topic_scale
    space = Space(both[shares].to_numpy(), school, topic_bits(both["topics"]), topic_points)
    first, offered = len(both) - len(schools), len(schools if among is None else among)

    found = []
    for alike in schools.groupby(["grade_band", "admission"]).indices.values():
        rows = first + np.asarray(alike)
        pool = np.flatnonzero(band[:offered] == band[rows[0]])
        found.append(_match(space, rows, pool, admission[pool] == admission[rows[0]], method))
    row, peer, _ = map(np.concatenate, zip(*found, strict=True))
    every_share = both.filter(SHARES).dropna(axis="columns").to_numpy().T
    apart = reduce(np.maximum, (np.abs(share[row] - share[peer]) for share in every_share))
    widened, far = admission[row] != admission[peer], denoise(apart) > method.loose_points
    order = np.argsort(row, kind="stable")
    columns = (row - first, peer, widened, far)
    typed = zip(LINK_TYPES.items(), columns, strict=True)
    return pd.DataFrame({name: own[order].astype(kind) for (name, kind), own in typed})


def _match(
    space: Space, rows: np.ndarray, band: np.ndarray, admits_alike: np.ndarray, method: Method
) -> Links:
    """The nearest that admit alike. Where they are too few, the rest of the band makes them up."""
    alike = nearest(space, rows, band[admits_alike], method.peers)
    counts = np.bincount(alike.row, minlength=len(space.points))[rows]
    short = np.maximum(min(method.peers, method.widen_peers_to) - counts, 0)
    if not short.any():
        return alike
    others = nearest(space, rows, band[~admits_alike], short)
    row, peer, distance = map(np.concatenate, zip(alike, others, strict=True))
    order = np.lexsort((peer, distance, row))
    return Links(row[order], peer[order], distance[order])


def peer_standing(rates: pd.Series, links: pd.DataFrame, method: Method) -> pd.DataFrame:
    """A row per school. The percentile runs the other way: 100 is less absence than every peer.

    `rates` is in the order that `links` numbers; a peer without a rate is not counted,
    except toward whether the match is loose.
    """
    rate = denoise(rates.to_numpy())
    school, peer = (links[name].to_numpy(np.intp) for name in ("row", "peer_row"))
    own, theirs = rate[school], rate[peer]
    counted = ~np.isnan(own + theirs)

    def how_many(holds: np.ndarray | slice) -> np.ndarray:
        return np.bincount(school[holds], minlength=len(rate))

    count, higher, tied = how_many(counted), how_many(theirs > own), how_many(theirs == own)
    matched, far = how_many(slice(None)), how_many(links["far"].to_numpy())
    total = np.bincount(school[counted], theirs[counted], len(rate))
    peers = pd.Series(count, rates.index)
    percentile = (100 * (higher + tied / 2) / peers).where(count >= method.min_peers)
    return pd.DataFrame(
        {
            "peer_count": count,
            "peers_higher": higher,
            "peers_tied": tied,
            "peers_lower": count - higher - tied,
            "peers_widened": how_many(counted & links["widened"].to_numpy()),
            "peer_mean": total / peers,
            "peer_percentile": percentile,
            "peer_side": side(percentile == 0, percentile == 100),
            "loose": (matched > 0) & (2 * far >= matched),
        }
    )


def peer_makeup(schools: pd.DataFrame, links: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """The unweighted mean of each school's peers, as `peer_<column>`."""
    is_peer = membership(links["row"], links["peer_row"], (len(schools), len(schools)))
    values = schools[columns].to_numpy(float)
    totals = pd.DataFrame(is_peer @ np.nan_to_num(values), schools.index, columns)
    return (totals / (is_peer @ ~np.isnan(values))).add_prefix("peer_")


def widest_difference(schools: pd.DataFrame, makeup: pd.DataFrame) -> pd.DataFrame:
    """widest_share: the one on which each school is furthest from its `peer_makeup`, or "".

    widest_own, widest_mark: as published, so a stand-in is never named. widest_peers: their mean.
    A bound shows a difference on one side only. One of under a point is none.
    """
    own, marks = (schools[[f"{s}_{part}" for s in SHARES]].to_numpy() for part in ("given", "mark"))
    theirs = makeup[[f"peer_{share}" for share in SHARES]].to_numpy(float)
    over = denoise(own - theirs)
    apart = np.select([marks == Mark.ABOVE, marks == Mark.BELOW], [over, -over], np.abs(over))
    widest = np.arange(len(schools)), np.nan_to_num(apart).argmax(axis=1)
    found = apart[widest] >= 1
    columns = {
        "widest_share": np.where(found, np.array(SHARES, object)[widest[1]], ""),
        "widest_own": np.where(found, own[widest], np.nan),
        "widest_mark": np.where(found, marks[widest], ""),
        "widest_peers": np.where(found, theirs[widest], np.nan),
    }
    return pd.DataFrame(columns, schools.index)


def is_close_on_average(own: float, theirs: float, method: Method) -> bool:
    """For a loose match's widest share: its peers may differ from it in opposite directions."""
    return abs(own - theirs) < method.loose_points / 2


def size_against_peers(enrollment: float, theirs: float) -> str:
    """`higher` or `lower` where it is far from theirs, or "". Peers are not matched on size."""
    if enrollment >= UNLIKE_SIZE * theirs:
        return HIGHER
    return LOWER if theirs >= UNLIKE_SIZE * enrollment else ""
