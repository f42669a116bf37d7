"""What each cluster is like in each year, and what to call it."""

import pandas as pd

from analysis.clusters.settings import ClusterSettings
from analysis.clusters.trends import YEARLY
from analysis.tables import SHARES

GROUPS = {
    "pct_white": "white",
    "pct_black": "Black",
    "pct_hispanic": "Hispanic",
    "pct_asian": "Asian",
}


def profiles(
    members: pd.DataFrame, trends: pd.DataFrame, settings: ClusterSettings
) -> pd.DataFrame:
    """A row per cluster and year: schools, the mean of each share, enrollment, kind, name."""
    key = ["cluster", "year"]
    means = trends[trends["membership"] == YEARLY].pivot(
        index=key, columns="measure", values="value"
    )
    clusters = members.groupby(key)
    table = pd.concat(
        [
            clusters.size().rename("schools"),
            means[[share for share in SHARES if share in means]],
            clusters["enrollment"].sum(),
        ],
        axis=1,
    ).reset_index()
    return table.join(name_clusters(table, settings))


def name_clusters(table: pd.DataFrame, settings: ClusterSettings) -> pd.DataFrame:
    """kind: by its majority, if any. name: the kind, told apart from others of that year."""
    groups = table[list(GROUPS)]
    has_majority = groups.max(axis=1) > settings.cluster_majority
    kind = name = ("Mostly " + groups.idxmax(axis=1).map(GROUPS)).where(has_majority, "Mixed")
    for detail in (
        table["pct_poverty"].map(", {:.0f}% low-income".format),
        table["cluster"].map(" (no. {})".format),
    ):
        repeats = name.groupby([table["year"], name]).transform("size") > 1
        name = name.mask(repeats, name + detail)
    return pd.DataFrame({"kind": kind, "name": name})
