"""What the pages call clusters, their measures and their schools."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from analysis.clusters.findings import Trend
from analysis.clusters.study import Clusters
from analysis.clusters.trends import YEARLY
from schoolpeers.figures.lines import Colour
from schoolpeers.formats import listed, percent, upper_first
from schoolpeers.pages.listings import school_link
from schoolpeers.pages.notes import notes_for
from schoolpeers.pages.site import Site
from schoolpeers.views.clusters import Size
from schoolpeers.views.table import Link

COLOURS: tuple[Colour, ...] = ("ink", "accent", "second")
SHARE_NAMES = {
    "pct_black": "Black",
    "pct_hispanic": "Hispanic",
    "pct_asian": "Asian",
    "pct_white": "white",
    "pct_poverty": "low-income",
}


def cluster_path(number: int) -> str:
    return f"clusters/{number}/index.html"


def phrases(clusters: Clusters) -> dict[int, str]:
    """Each cluster as it reads in a sentence: `the mostly Black cluster`."""
    return {n: f"the {name[0].lower()}{name[1:]} cluster" for n, name in clusters.names.items()}


def who_is_sorted(site: Site, word: str = "and") -> str:
    band = site.label(site.config.method.cluster_grade_band)
    return f"{listed(site.sector_names, word)} {band} schools"


def sizes(clusters: Clusters) -> dict[int, Size]:
    latest = clusters.profiles[clusters.profiles["year"] == clusters.years[-1]]
    rows = latest[["cluster", "name", "schools", "enrollment", "pct_poverty"]].to_numpy().tolist()
    return {n: Size(Link(name, cluster_path(n)), *figures) for n, name, *figures in rows}


def shares(clusters: Clusters) -> dict[str, Trend]:
    """By heading."""
    return {upper_first(name): clusters.by_measure[key] for key, name in SHARE_NAMES.items()}


def outcomes(clusters: Clusters) -> dict[str, Trend]:
    """Those that are widely reported, by heading."""
    trends = clusters.by_measure.values()
    return {each.outcome.name: each for each in trends if each.outcome and each.is_widely_reported}


def starred_mean(trend: Trend, cluster: int, year: str) -> str:
    mean = percent(trend.means.get((YEARLY, cluster), {}).get(year), 1)
    return f"{mean}*" if (YEARLY, cluster, year) in trend.partial else mean


def with_links(site: Site, rows: pd.DataFrame) -> list[tuple[Link, dict[Any, Any]]]:
    """Each row with the link to its school, in order of name and then of year."""
    names = site.shown.facts.tables.schools[["school_id", "name"]]
    rows = rows.merge(names, on="school_id").sort_values(["name", "school_id", "year"])
    return [(school_link(site, row["school_id"]), row) for row in rows.to_dict("records")]


def caveats(site: Site, years: Iterable[str], *outcome_keys: str) -> list[str]:
    """The folder's caveats about these schools as a group."""
    method, notes = site.config.method, site.config.notes
    found = (
        note
        for key in outcome_keys
        for sector in method.adjusted_sectors
        for note in notes_for(notes, "", sector, method.cluster_grade_band, [*years], key)
    )
    return list(dict.fromkeys(note.text for note in found if note.kind == "caveat"))
