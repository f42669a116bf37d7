"""Which schools change cluster, and how much of each cluster carries over."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np
import pandas as pd

from analysis.breaks import Break, across_break
from analysis.clusters.grouping import CLUSTER_SHARES
from analysis.settings import Method
from analysis.tables import KEY


def moves(members: pd.DataFrame, breaks: Collection[Break] = ()) -> pd.DataFrame:
    """A row each time a school is not where it last was: cluster_before, cluster.

    share: the one of the five that changed most, and not across a break. change: in points.
    """
    now = members.sort_values(KEY)
    before = now.groupby("school_id")[["year", "cluster", *CLUSTER_SHARES]].shift().dropna()
    before = before[before["cluster"] != now.loc[before.index, "cluster"]]
    now = now.loc[before.index]
    differences = now[CLUSTER_SHARES] - before[CLUSTER_SHARES]
    for share in CLUSTER_SHARES:
        broken = across_break(breaks, share, now["school_id"], before["year"], now["year"])
        differences[share] = differences[share].mask(broken)
    changes = differences.to_numpy()
    largest = np.nan_to_num(np.abs(changes), nan=-1).argmax(axis=1)
    return (
        now[[*KEY, "cluster"]]
        .assign(
            cluster_before=before["cluster"].astype(int),
            share=np.array(CLUSTER_SHARES)[largest],
            change=changes[np.arange(len(changes)), largest],
        )
        .reset_index(drop=True)
    )


def matches(members: pd.DataFrame, method: Method) -> pd.DataFrame:
    """A row per year after the first, earlier cluster (cluster_before) and later cluster.

    distance: between their centroids, in points. schools: how many are in both. matched: the
    pair is one cluster. weak: it is, yet too few of the schools in either are in both.
    nearest_other: the later cluster's least distance to an earlier one that is not its match.
    """
    centres = members.groupby(["year", "cluster"], as_index=False)[CLUSTER_SHARES].mean()
    years = sorted(members["year"].unique())
    next_year = dict(pairwise(years))

    def year_before(table: pd.DataFrame, *same: str) -> pd.DataFrame:
        earlier = table.assign(year=table["year"].map(next_year).astype("str"))
        return table.merge(earlier, on=["year", *same], suffixes=("", "_before"))

    pair = ["year", "cluster_before", "cluster"]
    pairs = year_before(centres).set_index(pair).sort_index()
    earlier = pairs[[f"{share}_before" for share in CLUSTER_SHARES]].to_numpy()
    shared = year_before(members[[*KEY, "cluster"]], "school_id").groupby(pair).size()
    table = pd.DataFrame(
        {
            "distance": np.linalg.norm(pairs[CLUSTER_SHARES].to_numpy() - earlier, axis=1),
            "schools": shared.reindex(pairs.index, fill_value=0),
        }
    ).reset_index()
    left, arrived = (table.groupby(["year", end])["schools"].transform("sum") for end in pair[1:])
    is_few = 100 * table["schools"] < method.cluster_min_carried * np.maximum(left, arrived)
    matched = table["cluster"] == table["cluster_before"]
    others = table["distance"].mask(matched).groupby([table["year"], table["cluster"]])
    return table.assign(
        matched=matched, weak=matched & is_few, nearest_other=others.transform("min")
    )
