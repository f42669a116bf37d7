"""The section's figures. Each can be taken away, so its note says who is counted."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import cycle

from analysis.clusters.findings import Trend
from analysis.clusters.nearness import SPOT
from analysis.clusters.study import Clusters
from analysis.clusters.trends import FIXED, YEARLY
from analysis.settings import every_year
from schoolpeers.figures.lines import Lines, Series
from schoolpeers.formats import as_set, count, listed, number, percent, upper_first
from schoolpeers.pages.clusters import names
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import Columns, decimals, percents, table
from schoolpeers.views.figure import Drawing, Figure
from schoolpeers.views.links import chart_path
from schoolpeers.views.table import Cell, Column, Table

MOST_NAMED_LINES = 3  # more names would not fit beside the chart
COURSES = {
    "fell": "fallen in every cluster",
    "rose": "risen in every cluster",
    "flat": "barely moved in any cluster",
    "uneven": "changed unevenly",
}
Figures = dict[str, Callable[[], Figure]]
Parts = tuple[str, str, Drawing, Table]
"""A headline, a note, a drawing and its numbers."""


def figures(site: Site, clusters: Clusters) -> Figures:
    """By name. Each is drawn when it is first asked for."""
    parts: dict[str, Callable[..., Parts]] = {"makeup": _makeup}
    sources = {}
    for year in map_years(site, clusters):
        if clusters.members.loc[clusters.members["year"] == year, SPOT].notna().all(axis=1).any():
            parts[f"map-{year}"] = partial(_map, year=year)
    if len(clusters.years) > 1:
        parts["matching"] = _matching
        parts["low-income"] = partial(_trend, trend=clusters.by_measure["pct_poverty"])
    for trend in names.outcomes(clusters).values():
        if trend.outcome and len(trend.years) > 1:
            parts[f"by-{trend.outcome.key}"] = partial(_trend, trend=trend)
            sources[f"by-{trend.outcome.key}"] = trend.outcome.source

    def figure(part: str) -> Figure:
        name, source = f"clusters-{part}", site.credit(sources.get(part, "demographics"))
        headline, note, drawing, rows = parts[part](site, clusters)
        note = f"{upper_first(names.who_is_sorted(site))}, clustered by race and income. {note}"
        return Figure(name, headline, note.strip(), source, drawing, rows, embed=chart_path(name))

    return {f"clusters-{part}": cache(partial(figure, part)) for part in parts}


def map_years(site: Site, clusters: Clusters) -> list[str]:
    wanted = (clusters.years[0], clusters.years[-1], *site.config.method.cluster_map_years)
    return [year for year in clusters.years if year in wanted]


def _standout(clusters: Clusters, trend: Trend, noun: str) -> str:
    year, found = trend.years[-1], f"no one cluster stood apart on {noun}"
    if trend.apart:
        found = f"{noun} was {trend.apart[0]} in {names.phrases(clusters)[trend.apart[1]]}"
    among = ", among schools that report it" if year in trend.partial_years else ""
    return f"In {year}, {found}{among}"


def _makeup(site: Site, clusters: Clusters) -> Parts:
    from schoolpeers.pages.clusters.charts import makeup_chart

    last = clusters.years[-1]
    latest = clusters.profiles[clusters.profiles["year"] == last]
    columns: Columns = ["Cluster", *percents(*names.shares(clusters), digits=1)]
    rows = latest[["name", *names.SHARE_NAMES]].to_numpy().tolist()
    return (
        _standout(clusters, clusters.by_measure["pct_poverty"], "the low-income share"),
        f"Share of each cluster’s students, {last}.",
        makeup_chart(latest, site.palette),
        table(f"Each cluster’s students, {last}", columns, rows),
    )


def _map(site: Site, clusters: Clusters, year: str) -> Parts:
    from schoolpeers.pages.clusters.charts import cluster_map

    everyone, phrase = clusters.members, names.phrases(clusters)
    members = everyone[everyone["year"] == year]
    placed = members.dropna(subset=SPOT)
    missing = members.drop(placed.index)
    sizes, lost = (Counter(rows["cluster"]) for rows in (members, missing))
    headline, notes = f"The schools in {year}", []
    for near in clusters.nearness[clusters.nearness["year"] == year].to_dict("records"):
        alike = f"{percent(near['alike'])} of {'the drawn ' if lost else ''}schools"
        headline = f"In {year}, {alike} were in the same cluster as their nearest neighbor"
        notes.append(f"Chance alone would give {percent(near['chance'])}.")
    if lost:
        each = (
            f"{lost[n]} of the {count(sizes[n], 'school')} in {phrase[n]}" for n in sorted(lost)
        )
        notes.append(f"Not drawn, for lack of coordinates: {listed(each)}.")
        still_there = everyone.loc[everyone["year"] == clusters.years[-1], "school_id"]
        if gone := len(set(missing["school_id"]) - set(still_there)):
            notes.append(f"By {clusters.years[-1]}, {gone} of them had closed or left the data.")
        notes.append("The other figures count them.")
    drawn = placed[SPOT].assign(name=placed["cluster"].map(clusters.names))
    chart = cluster_map(
        f"map-{year}",
        drawn,
        [*clusters.names.values()],
        site.shown.dataset.boundaries,
        site.palette,
    )
    rows = [(name, sizes[n], lost[n]) for n, name in clusters.names.items()]
    counts = table(f"Schools in each cluster, {year}", ["Cluster", "Schools", "Not drawn"], rows)
    return headline, " ".join(notes), chart, counts


def _trend(site: Site, clusters: Clusters, trend: Trend) -> Parts:
    first, last, outcome = trend.years[0], trend.years[-1], trend.outcome
    headline = f"The low-income share is not counted alike in {first} and {last}"
    if outcome:
        headline = _standout(clusters, trend, outcome.noun)
    elif trend.course:
        headline = f"Since {first}, the low-income share has {COURSES[trend.course]}"
    is_named = len(clusters.names) <= MOST_NAMED_LINES
    labels = {n: name if is_named else f"No. {n}" for n, name in clusters.names.items()}
    series = [
        Series(labels[n], trend.means.get((YEARLY, n), {}), colour, trend.means.get((FIXED, n), {}))
        for n, colour in zip(labels, cycle(names.COLOURS))
    ]
    least = as_set(site.config.method.cluster_min_reporting)
    notes = {
        f"{first} to {last}. Solid: each year’s members.": True,
        "Dashed: the fixed set, of schools present in every year.": any(s.dashed for s in series),
        " ".join(f"No. {n}: {name}." for n, name in clusters.names.items()): not is_named,
        f"Dotted: attendance in {listed(trend.set_apart)} is not comparable.": trend.set_apart,
        f"The lines break at {listed(trend.breaks)}, when the counting changed.": trend.breaks,
        "Earlier years are left out: they are not comparable.": trend.hides_years,
        f"Some figures come from schools with under {least}% of the students.": trend.partial,
    }
    told = [text for text, applies in notes.items() if applies]
    told += names.caveats(site, trend.years, outcome.key) if outcome else []
    lines = Lines(every_year(first, last), series, (), trend.set_apart, trend.breaks, subject=None)
    return headline, " ".join(told), lines, _by_year(clusters, trend, least)


def _by_year(clusters: Clusters, trend: Trend, least: str) -> Table:
    headings = {(YEARLY, n): name for n, name in clusters.names.items()}
    headings |= {(FIXED, n): f"{name}, fixed set" for n, name in clusters.names.items()}
    shown = [key for key in headings if key in trend.means]
    columns = [Column("Year"), *(Column(headings[key], "percent", 1) for key in shown)]
    rows: list[list[Cell]] = [
        [year, *(trend.means[key].get(year) for key in shown)] for year in trend.years
    ]
    if trend.partial:
        columns.append(Column(f"From under {least}% of its students"))
        for year, row in zip(trend.years, rows, strict=True):
            row.append("; ".join(headings[key] for key in shown if (*key, year) in trend.partial))
    name = trend.outcome.name if trend.outcome else "Low-income"
    return Table(f"{name}, year by year", columns, rows)


def _matching(site: Site, clusters: Clusters) -> Parts:
    from schoolpeers.pages.clusters.charts import matching_chart

    matched = clusters.matches[clusters.matches["matched"]]
    kept, seen = (number(rows["schools"].sum()) for rows in (matched, clusters.matches))
    stayed = f"schools stayed in their cluster {kept} times out of {seen}"
    headline = f"From one year to the next, {stayed}"
    named = matched.assign(name=matched["cluster"].map(clusters.names))
    distances = ("Distance to its match, points", "To the nearest other")
    return (
        headline if clusters.matches["schools"].any() else "No school is in two years running",
        "Circles count schools. Upright lines join matched clusters; slanting lines are schools"
        " that moved.",
        matching_chart(clusters, site.palette),
        table(
            "Each cluster against the year before’s clusters",
            ["Year", Column("Cluster"), "Schools kept", *decimals(1, *distances)],
            named[["year", "name", "schools", "distance", "nearest_other"]].to_numpy().tolist(),
        ),
    )
