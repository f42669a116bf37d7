"""What each cluster is like in each year, and what to call it."""

import pandas as pd

from analysis.clusters.trends import YEARLY
from analysis.settings import Method
from analysis.tables import SHARES

GROUPS = {
    "pct_white": "white",
    "pct_black": "Black",
    "pct_hispanic": "Hispanic",
    "pct_asian": "Asian",
}


def profiles(members: pd.DataFrame, trends: pd.DataFrame, method: Method) -> pd.DataFrame:
    """A row per cluster and year: schools, the mean of each share, enrollment, kind, name."""
    key = ["cluster", "year"]
    yearly, clusters = trends[trends["membership"] == YEARLY], members.groupby(key)
    means = yearly.pivot(index=key, columns="measure", values="value").filter(SHARES)
    parts = [clusters.size().to_frame("schools"), means, clusters[["enrollment"]].sum()]
    table = pd.concat(parts, axis=1).reset_index()
    return table.join(name_clusters(table, method))


def name_clusters(table: pd.DataFrame, method: Method) -> pd.DataFrame:
    """kind: by its majority, if any. name: the kind, told apart from others of that year."""
    groups = table[list(GROUPS)]
    has_majority = groups.max(axis=1) > method.cluster_majority
    kind = name = ("Mostly " + groups.idxmax(axis=1).map(GROUPS)).where(has_majority, "Mixed")
    for detail in (
        table["pct_poverty"].map(", {:.0f}% low-income".format),
        table["cluster"].map(" (no. {})".format),
    ):
        repeats = name.groupby([table["year"], name]).transform("size") > 1
        name = name.mask(repeats, name + detail)
    return pd.DataFrame({"kind": kind, "name": name})
