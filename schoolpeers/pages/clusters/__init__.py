"""Clusters over time: an overview, a page for each cluster, and the preview's table."""

from functools import partial

import pandas as pd

from analysis.clusters.study import Clusters, NoClusters
from analysis.clusters.trends import YEARLY
from schoolpeers.pages.clusters.cluster import cluster_page, cluster_path
from schoolpeers.pages.clusters.overview import PATH, TITLE, overview_page
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.table_csv import table_csv
from schoolpeers.release.paths import PREVIEW_TABLES


def pages(site: Site) -> Pages:
    clusters = site.shown.studies().clusters
    found: Pages = {}
    if isinstance(clusters, NoClusters):
        found[PATH] = partial(_why_none, site, clusters)
    else:
        found[PATH] = partial(overview_page, site, clusters)
        for number in clusters.names:
            found[cluster_path(number)] = partial(cluster_page, site, clusters, number)
    if site.shown.preview is not None:
        found[PREVIEW_TABLES["clusters"]] = partial(_table, clusters)
    return found


def _why_none(site: Site, reason: NoClusters) -> str:
    words = site.words("clusters-none.md", PATH, reason=reason)
    description = f"The data for {site.config.name} cannot be grouped into clusters."
    return site.render("article.html", PATH, words=words, title=TITLE, description=description)


def _table(clusters: Clusters | NoClusters) -> str:
    if isinstance(clusters, NoClusters):
        return table_csv(pd.DataFrame(columns=["cluster", "year", "schools"]))
    key = ["cluster", "year"]
    yearly = clusters.trends[clusters.trends["membership"] == YEARLY]
    behind = yearly.pivot(index=key, columns="measure", values="schools").add_suffix("_schools")
    return table_csv(clusters.profiles.drop(columns="kind").join(behind, on=key))
