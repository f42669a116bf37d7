"""Clusters over time: an overview, a page for each cluster, and the preview's table."""

from functools import partial

from analysis.clusters.study import Clusters
from schoolpeers.formats import upper_first
from schoolpeers.pages.clusters.cluster import cluster_page
from schoolpeers.pages.clusters.figures import figures
from schoolpeers.pages.clusters.names import cluster_path, who_is_sorted
from schoolpeers.pages.clusters.overview import overview
from schoolpeers.pages.clusters.table import KEY, clusters_csv
from schoolpeers.pages.embeds import embed_pages_on_demand
from schoolpeers.pages.site import Pages, Site
from schoolpeers.release.paths import PREVIEW_TABLES
from schoolpeers.views.clusters import NoClusters
from schoolpeers.views.download import Download
from schoolpeers.views.page import Page

PATH = "clusters/index.html"
TITLE = "Clusters over time"


def keys(site: Site) -> list[Download]:
    about = "A row per cluster and year, with the mean of each share and outcome."
    table = Download(TITLE, PREVIEW_TABLES["clusters"], about, KEY, gated=True)
    return [table] if site.shown.preview else []


def pages(site: Site) -> Pages:
    clusters, method = site.shown.studies().clusters, site.config.method
    found: Pages = {}
    if isinstance(clusters, Clusters):
        charts, band = figures(site, clusters), upper_first(site.label(method.cluster_grade_band))
        dek = f"{band} schools grouped by who attends them, and followed by year."
        view = partial(overview, site, clusters, charts)
        found[PATH] = lambda: Page("cluster-article.html", view(), TITLE, dek, "clusters.md")
        found |= {cluster_path(n): partial(cluster_page, site, clusters, n) for n in clusters.names}
        found |= embed_pages_on_demand(charts)
    else:
        needed = method.cluster_count * method.cluster_schools_each
        why = NoClusters(clusters.value, who_is_sorted(site, "or"), needed)
        dek = f"The data for {site.config.name} cannot be grouped into clusters."
        found[PATH] = partial(Page, "article.html", why, TITLE, dek, "clusters-none.md")
    if site.shown.preview is not None:
        found[PREVIEW_TABLES["clusters"]] = partial(clusters_csv, site, clusters)
    return found
