"""The reading: which way a school differs from schools like it, by the model and by its peers."""

from enum import StrEnum

import pandas as pd

from analysis.arithmetic import (
    HIGHER,
    LOWER,
    a_year_earlier,
    denoise,
    first_that_applies,
    nearer_half,
    sampling_variance,
    side,
    side_beyond,
)
from analysis.settings import Method
from analysis.tables import KEY


class Reading(StrEnum):
    LOWER = LOWER
    NO_CLEAR_DIFFERENCE = "no_clear_difference"
    MIXED = "mixed"
    HIGHER = HIGHER


DIRECTIONS = (Reading.LOWER, Reading.HIGHER)


class Mixed(StrEnum):
    """Why a reading is mixed. The first that applies is given."""

    PEERS_ONLY = "peers_only"
    """The model has no side, yet the school is at one end of its peers."""
    PEERS_OPPOSE = "peers_oppose"
    PEERS_UNCLEAR = "peers_unclear"
    """The model has a side, and the school is in the middle third of its peers."""
    PEER_MEAN = "peer_mean"
    """The model has a side, and the rate is not on that side of the peers' mean."""


def readings(scores: pd.DataFrame, standing: pd.DataFrame, method: Method) -> pd.DataFrame:
    """For each row of the scored years' `scores`, under the same index.

    model_side, side_among_peers: `higher`, `lower` or "". within_chance: the rate is outside the
    middle half of such schools, by a gap that chance could make. peers_usable: without it a
    direction is only "than expected". why_mixed: a `Mixed`, or "". run: the years in a row, up
    to this one, with this direction; 0 without one.
    """
    peers = scores[KEY].join(standing.set_index(KEY), on=KEY)
    noise = sampling_variance(nearer_half(scores["rate"], scores["expected"]), scores["students"])
    beyond_chance = side_beyond(scores["gap"], method.reading_errors * noise**0.5)
    model_side = scores["quarter"].where(scores["quarter"] == beyond_chance, "")
    usable = peers["peer_percentile"].notna() & peers["loose"].eq(False)
    among_peers = _side_among_peers(peers).where(usable, "")
    from_mean = scores["rate"] - peers["peer_mean"]
    at_one_end = denoise((peers["peer_percentile"] - 50).abs()) >= 50 - method.disagree_tail

    has_side = model_side != ""
    why_mixed = first_that_applies(
        {
            Mixed.PEERS_ONLY: ~has_side & usable & at_one_end,
            Mixed.PEERS_OPPOSE: has_side & (among_peers != "") & (among_peers != model_side),
            Mixed.PEERS_UNCLEAR: has_side & usable & (among_peers == ""),
            Mixed.PEER_MEAN: has_side
            & from_mean.notna()
            & (side_beyond(from_mean, 0) != model_side),
        }
    )
    reading = model_side.where(has_side, Reading.NO_CLEAR_DIFFERENCE.value)
    reading = reading.mask(why_mixed != "", Reading.MIXED.value)
    return pd.DataFrame(
        {
            "reading": reading,
            "run": _runs(scores[KEY].assign(reading=reading)),
            "model_side": model_side,
            "within_chance": (scores["quarter"] != "") & ~has_side,
            "peers_usable": usable,
            "side_among_peers": among_peers,
            "why_mixed": why_mixed,
        }
    )


def _side_among_peers(peers: pd.DataFrame) -> pd.Series:
    """Higher than over two thirds of them, or than under one third. Ties count half."""
    thirds = 3 * (peers["peers_lower"] + peers["peers_tied"] / 2)
    return side(thirds > 2 * peers["peer_count"], thirds < peers["peer_count"])


def _runs(rows: pd.DataFrame) -> pd.Series:
    rows = rows.sort_values(KEY)
    starts = rows["reading"] != a_year_earlier(rows, rows["reading"])
    run = rows.groupby(starts.cumsum()).cumcount() + 1
    return run.where(rows["reading"].isin(DIRECTIONS), 0)
