"""The section's main page. Its words are in content/clusters.md."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
from markupsafe import Markup

from analysis.clusters.grouping import CLUSTER_SHARES
from analysis.clusters.nearness import SPOT
from analysis.clusters.study import Clusters
from analysis.tables import Mark
from schoolpeers.folder.config import Note
from schoolpeers.formats import count, listed, percent, upper_first
from schoolpeers.pages.clusters.charts import makeup_chart, matching_chart, trend_chart
from schoolpeers.pages.clusters.cluster import cluster_path, with_names
from schoolpeers.pages.clusters.map import cluster_map
from schoolpeers.pages.clusters.series import OUTCOME_NAMES, SHARE_NAMES, Measure, measures, phrases
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.site import Site

PATH = "clusters/index.html"
TITLE = "Clusters over time"


@dataclass(frozen=True)
class YearMap:
    year: str
    unplaced: int
    chart: Markup | None
    """None where no school has coordinates."""


def overview_page(site: Site, clusters: Clusters) -> str:
    method, first, last = site.config.method, clusters.years[0], clusters.years[-1]
    latest = clusters.profiles[clusters.profiles["year"] == last]
    mapped = [y for y in clusters.years if y in (first, last, *method.cluster_map_years)]
    marks = clusters.members[[f"{share}_mark" for share in CLUSTER_SHARES]]
    words = site.words(
        "clusters.md",
        PATH,
        tables=site.macros("clusters.html"),
        clusters=clusters,
        phrase=phrases(clusters),
        cluster_path=cluster_path,
        latest=latest.to_dict("records"),
        shares=measures(clusters, SHARE_NAMES),
        all_outcomes=measures(clusters, OUTCOME_NAMES),
        makeup=site.chart(
            makeup_chart(latest, site.palette),
            "makeup",
            f"Bars of each cluster's students by race and income in {last}, as in the table below.",
        ),
        maps=[_map(site, clusters, year) for year in mapped],
        nearness=clusters.nearness.set_index("year").to_dict("index"),
        trend=lambda measure: _trend(site, clusters, measure),
        pace=clusters.poverty_pace.to_dict("records"),
        matching=lambda: site.chart(
            matching_chart(clusters, site.palette),
            "matching",
            "Each year's clusters, joined to their matches in the next, as in the table below.",
        ),
        matches=clusters.matches.to_dict("records"),
        share_names=SHARE_NAMES,
        movers=_movers(with_names(site, clusters.moves)),
        left_out=with_names(site, clusters.left_out).to_dict("records"),
        checks=_checks(clusters),
        notes=_notes(site, clusters),
        bounded=marks.isin([Mark.ABOVE, Mark.BELOW]).any(axis=1).sum(),
        filled=marks.isin([Mark.SUPPRESSED, Mark.MISSING]).any(axis=1).sum(),
    )
    band = site.label(method.cluster_grade_band)
    description = f"{upper_first(band)} schools grouped by who attends them, and followed by year."
    return site.render("article.html", PATH, words=words, title=TITLE, description=description)


def _map(site: Site, clusters: Clusters, year: str) -> YearMap:
    names = clusters.names
    members = clusters.members[clusters.members["year"] == year]
    placed, sizes = members.dropna(subset=SPOT), members["cluster"].value_counts()
    if placed.empty:
        return YearMap(year, len(members), None)
    drawn = placed[SPOT].assign(name=placed["cluster"].map(names))
    chart = cluster_map(drawn, list(names.values()), site.shown.dataset.boundaries, site.palette)
    held = listed(f"{count(sizes[n], 'school')} in {text}" for n, text in phrases(clusters).items())
    description = f"Map for {year}, when there were {held}. Each cluster's page lists its schools."
    svg = site.chart(chart, f"map-{year}", description)
    return YearMap(year, len(members) - len(placed), svg)


def _trend(site: Site, clusters: Clusters, measure: Measure) -> Markup:
    chart = trend_chart(measure, clusters.names, site.config.years.excluded, site.palette)
    last, phrase = measure.yearly.years[-1], phrases(clusters)
    ends = listed(f"{percent(v, 1)} in {phrase[n]}" for n, v in measure.yearly.at(last).items())
    description = f"Lines by year. In {last}: {ends}. The table below has every year."
    return site.chart(chart, f"trend-{measure.key}", description)


def _movers(all_moves: pd.DataFrame) -> list[dict[str, Any]]:
    """Each school that ever changed cluster, with its moves in order."""
    return [
        {"name": name, "school_id": school_id, "moves": moves.to_dict("records")}
        for (name, school_id), moves in all_moves.groupby(["name", "school_id"])
    ]


def _checks(clusters: Clusters) -> list[dict[Any, Any]]:
    """A row per year: the silhouette of each number of clusters, the best, the worst seed."""
    scores = clusters.silhouettes.pivot(index="year", columns="count", values="silhouette")
    return (
        pd.DataFrame(
            {
                "silhouettes": scores.to_dict("index"),
                "best": scores.idxmax(axis=1),
                "agreement": clusters.seed_agreement.groupby("year")["agreement"].min(),
            }
        )
        .reset_index(names="year")
        .to_dict("records")
    )


def _notes(site: Site, clusters: Clusters) -> list[Note]:
    """The folder's caveats about these schools as a group."""
    method = site.config.method
    notes = (
        note
        for sector in method.adjusted_sectors
        for note in notes_for(
            site.config.notes, "", sector, method.cluster_grade_band, clusters.years
        )
    )
    return [note for note in dict.fromkeys(notes) if note.kind == "caveat"]
