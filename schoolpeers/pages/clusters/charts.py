"""The clusters' makeup, matching and maps, drawn with Altair."""

import json
from math import cos, radians
from textwrap import fill
from typing import Any

import altair as alt
import pandas as pd

from analysis.clusters.study import Clusters
from schoolpeers.figures.drawn import Drawn
from schoolpeers.figures.palette import Palette
from schoolpeers.figures.vega import WIDTH, draw
from schoolpeers.formats import percent, upper_first
from schoolpeers.pages.clusters.names import COLOURS, SHARE_NAMES

LINE_HEIGHT = 14
# Shape and fill tell clusters apart, so colour is never needed.
SHAPES = ["square", "circle", "triangle-up", "diamond", "cross", "triangle-down"]
MOST_CLUSTERS_WITH_COUNTS = 3  # with more, the counts on crossing lines collide


def makeup_chart(latest: pd.DataFrame, palette: Palette) -> Drawn:
    """`latest` is one year's rows of `Clusters.profiles`."""
    labels = {share: upper_first(name) for share, name in SHARE_NAMES.items()}
    rows = latest.rename(columns=labels).melt("name", list(labels.values()), "share")
    names = list(latest["name"])
    columns = 3 if len(names) != 4 and max(map(len, names)) < 18 else 2
    base = alt.Chart(width=(WIDTH - 80) // columns - 10, height=110).encode(
        x=alt.X("value:Q", axis=None, scale=alt.Scale(domain=[0, 130], nice=False)),
        y=alt.Y("share:N", title=None, sort=list(labels.values())),
    )
    bars = base.mark_bar(height=14).encode(color=alt.Color(**_by_cluster(names, _hues(palette))))
    values = base.mark_text(align="left", dx=3).encode(text="label:N")
    header = alt.Header(labelAnchor="start", labelFontWeight="bold", labelLimit=0)
    chart = alt.layer(bars, values, data=rows.assign(label=rows["value"].map(percent))).facet(
        alt.Facet("name:N", title=None, sort=names, header=header), columns=columns, spacing=10
    )
    return draw(chart, "makeup", palette)


def matching_chart(clusters: Clusters, palette: Palette) -> Drawn:
    """Years run down and clusters across; a line is the schools that two clusters share."""
    names, years = clusters.names, list(clusters.years)
    row = {year: position for position, year in enumerate(years)}
    nodes = clusters.profiles[["cluster", "year", "schools"]]
    nodes = nodes.assign(row=nodes["year"].map(row))
    links = clusters.matches.query("matched or schools > 0")
    links = links[["cluster_before", "cluster", "schools", "matched"]].assign(
        row=links["year"].map(row), row_before=links["year"].map(row) - 1
    )
    moved = links[~links["matched"] & (len(names) <= MOST_CLUSTERS_WITH_COUNTS)]
    # Short lines are labelled near their start and long ones near their end, clear of each other.
    along = 0.3 + 0.4 * ((moved["cluster"] - moved["cluster_before"]).abs() > 1)
    counts = moved.assign(
        cluster=moved["cluster_before"] + along * (moved["cluster"] - moved["cluster_before"]),
        row=moved["row_before"] + along,
    )
    width = WIDTH - 60
    headings = pd.DataFrame(
        [
            (n, fill(name, width // len(names) // 7, break_long_words=False))
            for n, name in names.items()
        ],
        columns=["cluster", "label"],
    )
    depth = LINE_HEIGHT * (1 + headings["label"].str.count("\n").max())

    across = alt.Scale(domain=[0.5, len(names) + 0.5], nice=False, zero=False)
    down = alt.Scale(domain=[len(years) - 0.6, -0.4], nice=False, zero=False)
    x, y = alt.X("cluster:Q", axis=None, scale=across), alt.Y("row:Q", axis=None, scale=down)
    layers = [
        alt.Chart(links)
        .mark_rule()
        .encode(
            x=x,
            y=y,
            x2="cluster_before:Q",
            y2="row_before:Q",
            strokeWidth=alt.StrokeWidth("schools:Q", legend=None).scale(range=[1, 16], zero=True),
            color=alt.condition(
                "datum.matched", alt.value(palette.accent), alt.value(palette.second)
            ),
        ),
        alt.Chart(counts).mark_circle(size=240, color="white", opacity=1).encode(x=x, y=y),
        alt.Chart(counts).mark_text(color=palette.second).encode(x=x, y=y, text="schools:Q"),
        alt.Chart(nodes)
        .mark_point(size=850, fill="white", stroke=palette.ink, strokeWidth=1, opacity=1)
        .encode(x=x, y=y),
        alt.Chart(nodes).mark_text(fontWeight="bold").encode(x=x, y=y, text="schools:Q"),
        alt.Chart(nodes.drop_duplicates("year"))
        .mark_text(align="right", color=palette.muted)
        .encode(x=alt.value(0), y=y, text="year:N"),
        alt.Chart(headings)
        .mark_text(fontWeight="bold", baseline="top", lineBreak="\n", lineHeight=LINE_HEIGHT)
        .encode(x=x, y=alt.value(-int(depth)), text="label:N"),
    ]
    return draw(
        alt.LayerChart(layer=layers, width=width, height=48 * len(years)), "matching", palette
    )


def cluster_map(
    name: str,
    schools: pd.DataFrame,
    names: list[str],
    boundaries: dict[str, Any] | None,
    palette: Palette,
) -> Drawn:
    """`schools` has name (the cluster's), longitude and latitude.

    Drawn flat, with longitude narrowed to scale. On Vega's globe, a ring wound as GeoJSON asks
    means everything outside it, and real files are wound both ways.
    """
    narrowing = cos(radians(schools["latitude"].median()))
    legend = alt.Legend(title=None, columns=3 if max(map(len, names)) < 18 else 2, labelLimit=0)
    layers = [
        alt.Chart(schools.assign(longitude=schools["longitude"] * narrowing))
        .mark_point(size=48 if len(schools) < 150 else 24, strokeWidth=1, opacity=0.9)
        .encode(
            longitude="longitude:Q",
            latitude="latitude:Q",
            shape=alt.Shape(**_by_cluster(names, SHAPES, legend)),
            fill=alt.Fill(**_by_cluster(names, ["white", *_hues(palette)[1:]], legend)),
            stroke=alt.Stroke(**_by_cluster(names, _hues(palette), legend)),
        )
    ]
    if boundaries:
        areas = [_narrowed_area(area["geometry"], narrowing) for area in boundaries["features"]]
        # As text, since Altair would copy and search every coordinate at each step.
        shapes = alt.InlineData(values=json.dumps(areas), format=alt.DataFormat(type="json"))
        outline = alt.Chart(shapes).mark_geoshape(
            fill=palette.rule, fillOpacity=0.4, stroke=palette.context, strokeWidth=0.6
        )
        layers.insert(0, outline)
    chart = alt.LayerChart(layer=layers, width=WIDTH - 10, height=WIDTH - 10)
    return draw(chart.project(type="identity", reflectY=True), name, palette)


def _narrowed_area(geometry: dict[str, Any], by: float) -> dict[str, Any]:
    def narrowed(part: list[Any]) -> list[Any]:
        is_position = part and not isinstance(part[0], list)
        return [part[0] * by, part[1]] if is_position else [narrowed(inner) for inner in part]

    flat = {"type": geometry["type"], "coordinates": narrowed(geometry["coordinates"])}
    return {"type": "Feature", "geometry": flat}


def _by_cluster(names: list[str], values: list[str], legend: alt.Legend | None = None) -> Any:
    """The arguments of a channel that gives each named cluster one of `values`, in turn."""
    in_turn = [values[position % len(values)] for position in range(len(names))]
    scale = alt.Scale(domain=names, range=in_turn)
    return {"shorthand": "name:N", "scale": scale, "legend": legend}


def _hues(palette: Palette) -> list[str]:
    return [getattr(palette, colour) for colour in COLOURS]
