"""The nearby gap: how far the schools around one are from their own expected rates."""

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise
from analysis.neighbours import Space, nearest
from analysis.settings import Method
from analysis.tallies import NearbyTest

EARTH_RADIUS_KM = 6371


def nearby_gaps(scores: pd.DataFrame, schools: pd.DataFrame, method: Method) -> pd.Series:
    """For each row of `scores`, the mean gap of the nearest other schools of that year.

    NaN for a school with no location, and where too few others have one.
    """
    places = schools.set_index("school_id")[["latitude", "longitude"]]
    located = scores[["school_id", "year", "gap"]].join(places, on="school_id").dropna()
    means = pd.Series(np.nan, scores.index)
    for _, rows in located.sort_values("school_id").groupby("year"):
        if len(rows) > method.nearby_schools:
            each = np.arange(len(rows))
            links = nearest(Space(_on_the_globe(rows), each), each, each, method.nearby_schools)
            gaps = rows["gap"].to_numpy()[links.neighbour]
            means[rows.index] = gaps.reshape(len(rows), -1).mean(axis=1)
    return means


def nearby_test(scored: pd.DataFrame, method: Method) -> NearbyTest | None:
    """Over the scored years' rows that have a `nearby_gap`; None where none has."""
    rows = scored.dropna(subset="nearby_gap")
    if rows.empty:
        return None
    before, after = (
        float(np.sqrt(np.mean(gaps**2))) for gaps in (rows["gap"], rows["gap"] - rows["nearby_gap"])
    )
    helps = round(before, 9) > 0 and after <= before * (1 - method.nearby_gain / 100)
    return NearbyTest(before, after, helps)


def shared_with_nearby(scores: pd.DataFrame) -> pd.Series:
    """The points of a school's gap that its area has too: none where they differ in sign."""
    gap = denoise(scores["gap"])
    shared = scores["nearby_gap"].clip(gap.clip(upper=0), gap.clip(lower=0))
    return shared + 0.0


def _on_the_globe(rows: pd.DataFrame) -> np.ndarray:
    """Straight lines through the globe put places in the same order as great circles do."""
    north, east = np.radians(rows[["latitude", "longitude"]].to_numpy(float)).T
    axes = [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    return EARTH_RADIUS_KM * np.column_stack(axes)
