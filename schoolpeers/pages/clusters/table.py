"""The preview's table of clusters, and the key to its columns."""

import pandas as pd

from analysis.clusters.study import Clusters, NoClusters
from analysis.clusters.trends import YEARLY
from analysis.outcome import ABSENCE, BUILT_IN, Outcome
from analysis.tables import SHARES
from schoolpeers.pages.site import Site
from schoolpeers.pages.table_csv import table_csv

KEY = {
    "cluster": "Its number, from the least poor in the first year.",
    "year": "The school year.",
    "schools, enrollment": "How many schools were in it that year, and their students.",
    "name": "What the pages call it, from its makeup in the latest year.",
    "name_that_year": "What its makeup that year would have named it.",
    "pct_SHARE": "The mean share of its students, in percent, weighted by enrollment.",
    ", ".join(["pct_chronically_absent", *[*BUILT_IN][1:], "outcome_OUTCOME"]): (
        "The mean rate, in percent, weighted by enrollment. The last is a newsroom’s own outcome."
        " A test may differ from year to year."
    ),
    "pct_SHARE_schools, OUTCOME_schools": "How many schools are behind that mean.",
    "caveats": "Warnings that go with the row.",
}


def clusters_csv(site: Site, clusters: Clusters | NoClusters) -> bytes:
    if isinstance(clusters, NoClusters):
        return table_csv(pd.DataFrame(columns=["cluster", "year", "schools", "caveats"]))
    index, outcomes = ["cluster", "year"], site.config.outcomes
    # Absence follows the other outcomes.
    columns = {key: _column(outcomes[key]) for key in sorted(outcomes, key=ABSENCE.__eq__)}
    yearly = clusters.trends[clusters.trends["membership"] == YEARLY].replace({"measure": columns})
    means, behind = (
        yearly.pivot(index=index, columns="measure", values=v) for v in ("value", "schools")
    )
    profiles = clusters.profiles
    table = (
        profiles[[*index, "schools"]]
        .join(means[[name for name in (*SHARES, *columns.values()) if name in means]], on=index)
        .assign(enrollment=profiles["enrollment"], name=profiles["cluster"].map(clusters.names))
        .join(behind.add_suffix("_schools"), on=index)
    )
    return table_csv(
        table.assign(name_that_year=profiles["name"], caveats=" ".join(site.warnings()))
    )


def _column(outcome: Outcome) -> str:
    """A newsroom's own key could be `year` or `schools`."""
    if outcome.key == ABSENCE:
        return "pct_chronically_absent"
    return outcome.key if outcome.key in BUILT_IN else f"outcome_{outcome.key}"
