"""One cluster's page: its figures year by year, and its schools."""

import pandas as pd

from analysis.clusters.study import Clusters
from schoolpeers.formats import upper_first
from schoolpeers.pages.clusters.series import OUTCOME_NAMES, SHARE_NAMES, measures, phrases
from schoolpeers.pages.site import Site


def cluster_path(number: int) -> str:
    return f"clusters/{number}/index.html"


def with_names(site: Site, rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with each school's name, in order of name."""
    names = site.shown.facts.tables.schools[["school_id", "name"]]
    return rows.merge(names, on="school_id").sort_values(["name", "school_id", "year"])


def cluster_page(site: Site, clusters: Clusters, number: int) -> str:
    path, phrase = cluster_path(number), phrases(clusters)[number]
    own = clusters.members[clusters.members["cluster"] == number]
    own = own.assign(years_in=own.groupby("school_id")["year"].transform("size"))
    schools = with_names(site, own.drop_duplicates("school_id", keep="last"))
    is_current = schools["year"] == clusters.years[-1]
    words = site.words(
        "clusters-one.md",
        path,
        tables=site.macros("clusters.html"),
        clusters=clusters,
        number=number,
        phrase=phrase,
        profiles=clusters.profiles[clusters.profiles["cluster"] == number].to_dict("records"),
        shares=measures(clusters, SHARE_NAMES),
        outcomes=[m for m in measures(clusters, OUTCOME_NAMES) if m.is_widely_reported],
        current=schools[is_current].to_dict("records"),
        former=schools[~is_current].to_dict("records"),
    )
    description = "Its schools, who attends them, and how that has changed from year to year."
    return site.render(
        "article.html", path, words=words, title=upper_first(phrase), description=description
    )
