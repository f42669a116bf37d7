"""One cluster's page: its figures year by year, and its schools."""

from collections import Counter

from analysis.clusters.findings import Trend
from analysis.clusters.study import Clusters
from analysis.clusters.trends import YEARLY
from schoolpeers.formats import published, upper_first
from schoolpeers.pages.clusters import names
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import Columns, table
from schoolpeers.views.clusters import Cluster
from schoolpeers.views.page import Page
from schoolpeers.views.table import Cell, Table

DEK = "Its schools, who attends them, and how that has changed from year to year."


def cluster_page(site: Site, clusters: Clusters, number: int) -> Page:
    last, shares, outcomes = clusters.years[-1], names.shares(clusters), names.outcomes(clusters)
    own = clusters.members[clusters.members["cluster"] == number]
    sizes, years_in = Counter(own["year"]), Counter(own["school_id"])

    def history(caption: str, trends: dict[str, Trend]) -> Table:
        rows: list[tuple[Cell, ...]] = [
            (year, sizes[year], *(names.starred_mean(t, number, year) for t in trends.values()))
            for year in clusters.years
        ]
        return table(caption, ["Year", "Schools", *trends], rows)

    members, former = [], []
    for link, row in names.with_links(site, own.drop_duplicates("school_id", keep="last")):
        given = [published(row[f"{key}_given"], row[f"{key}_mark"]) for key in names.SHARE_NAMES]
        if row["year"] == last:
            members.append((link, row["enrollment_given"], *given, years_in[row["school_id"]]))
        else:
            former.append((link, row["year"]))
    columns: Columns = ["School", "Students", *shares, "Years in the cluster"]
    view = Cluster(
        phrase=names.phrases(clusters)[number],
        year=last,
        size=names.sizes(clusters)[number],
        shares=history("Who attends", shares),
        outcomes=history("Outcomes", outcomes) if outcomes else None,
        has_stars=any((YEARLY, number) == at[:2] for t in outcomes.values() for at in t.partial),
        tests_cut=[t.outcome.noun for t in outcomes.values() if t.outcome and t.hides_years],
        members=table(f"Members in {last}", columns, members),
        former=former,
    )
    return Page("cluster-article.html", view, upper_first(view.phrase), DEK, "clusters-one.md")
