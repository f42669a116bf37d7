"""Whether schools that are near each other fall in the same cluster."""

import numpy as np
import pandas as pd
import scipy

SPOT = ["longitude", "latitude"]


def nearness(members: pd.DataFrame) -> pd.DataFrame:
    """A row per year with two sites or more: alike, chance.

    alike: the percentage of schools whose nearest neighbour, outside their own building, is in
    their cluster. chance: the same, were clusters dealt at random.
    """
    rows = []
    for year, schools in members.dropna(subset=SPOT).groupby("year"):
        sites = schools.groupby([*SPOT, "cluster"]).size().unstack(fill_value=0)
        if len(sites) < 2:
            continue
        longitude, latitude = np.array(sites.index.tolist()).T
        flat = np.column_stack([longitude * np.cos(np.radians(latitude.mean())), latitude])
        nearest = scipy.spatial.KDTree(flat).query(flat, k=2)[1][:, 1]
        counts = sites.to_numpy()
        neighbours = counts[nearest] / counts[nearest].sum(axis=1, keepdims=True)
        sizes, total = counts.sum(axis=0), counts.sum()
        chance = (sizes * (sizes - 1)).sum() / (total * (total - 1))
        rows.append((year, 100 * (counts * neighbours).sum() / total, 100 * chance))
    return pd.DataFrame(rows, columns=["year", "alike", "chance"])
