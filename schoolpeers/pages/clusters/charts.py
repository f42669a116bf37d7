"""The clusters' makeup, trends and matching, drawn."""

from math import ceil, floor
from textwrap import fill

import altair as alt
import pandas as pd

from analysis.clusters.study import Clusters
from analysis.settings import every_year
from schoolpeers.figures.vega import WIDTH, Palette
from schoolpeers.formats import percent, upper_first
from schoolpeers.pages.clusters.series import SHARE_NAMES, Measure
from schoolpeers.pages.clusters.symbols import by_cluster, hues, symbols

LINE_HEIGHT = 14
MOST_YEAR_LABELS = 4
MOST_CLUSTERS_WITH_COUNTS = 3  # with more, the counts on crossing lines collide


def makeup_chart(latest: pd.DataFrame, palette: Palette) -> alt.FacetChart:
    """`latest` is one year's rows of `Clusters.profiles`."""
    labels = {share: upper_first(name) for share, name in SHARE_NAMES.items()}
    rows = latest.rename(columns=labels).melt("name", list(labels.values()), "share")
    names = list(latest["name"])
    columns = 3 if len(names) != 4 and max(map(len, names)) < 18 else 2
    base = alt.Chart(width=(WIDTH - 80) // columns - 10, height=110).encode(
        x=alt.X("value:Q", axis=None, scale=alt.Scale(domain=[0, 130], nice=False)),
        y=alt.Y("share:N", title=None, sort=list(labels.values())),
    )
    bars = base.mark_bar(height=14).encode(color=alt.Color(**by_cluster(names, hues(palette))))
    values = base.mark_text(align="left", dx=3).encode(text="label:N")
    header = alt.Header(labelAnchor="start", labelFontWeight="bold", labelLimit=0)
    return alt.layer(bars, values, data=rows.assign(label=rows["value"].map(percent))).facet(
        alt.Facet("name:N", title=None, sort=names, header=header), columns=columns, spacing=10
    )


def trend_chart(
    measure: Measure, names: dict[int, str], excluded: tuple[str, ...], palette: Palette
) -> alt.LayerChart:
    """Solid for each year's members, dashed for the fixed set; a missing year breaks the line."""
    years = every_year(measure.yearly.years[0], measure.yearly.years[-1])
    yearly, fixed = (
        _on_grid(series.rows, names, years) for series in (measure.yearly, measure.fixed)
    )
    values = pd.concat([yearly["value"], fixed["value"]])
    low = floor(values.min() / 5) * 5
    high = max(ceil(values.max() / 5) * 5, low + 5)
    height = max(210, 50 * len(names))

    labelled = years[:: -ceil(len(years) / MOST_YEAR_LABELS)]
    x = alt.X("year:O", title=None, scale=alt.Scale(type="band", domain=years))
    x = x.axis(values=labelled, labelLimit=0, ticks=True, tickColor=palette.context)
    y = alt.Y("value:Q", title=None, scale=alt.Scale(domain=[low, high], nice=False))
    y = y.axis(tickCount=5, labelExpr="datum.value + '%'")
    order = list(names.values())
    colour = alt.Color(**by_cluster(order, hues(palette)))
    set_apart = pd.DataFrame(
        {"year": [year for year in years if measure.is_attendance and year in excluded]}
    )
    layers = [
        alt.Chart(set_apart).mark_rect(color=palette.rule, opacity=0.5).encode(x=x),
        alt.Chart(fixed).mark_line(strokeWidth=1.2, strokeDash=[3, 3]).encode(colour, x=x, y=y),
        alt.Chart(yearly).mark_line(strokeWidth=2).encode(colour, x=x, y=y),
        alt.Chart(yearly)
        .mark_point(size=32, strokeWidth=1.2, opacity=1)
        .encode(x=x, y=y, **symbols(order, palette)),
        alt.Chart(_end_labels(yearly, (high - low) / height, low))
        .mark_text(align="left", baseline="bottom", dx=4, lineBreak="\n", lineHeight=LINE_HEIGHT)
        .encode(colour, x=alt.value("width"), y=y, text="label:N"),
    ]
    return alt.LayerChart(layer=layers, width=WIDTH - 130, height=height)


def _on_grid(rows: pd.DataFrame, names: dict[int, str], years: list[str]) -> pd.DataFrame:
    grid = pd.MultiIndex.from_product([list(names.values()), years], names=["name", "year"])
    named = rows.assign(name=rows["cluster"].map(names)).set_index(["name", "year"])
    return named[["value"]].reindex(grid).reset_index()


def _end_labels(lines: pd.DataFrame, per_pixel: float, low: float) -> pd.DataFrame:
    """Each line's name at its end, pushed up where it would run into the one below."""
    ends = lines.dropna().drop_duplicates("name", keep="last").sort_values("value", kind="stable")
    labels = [fill(name, 15, break_on_hyphens=False) for name in ends["name"]]
    line = LINE_HEIGHT * per_pixel
    heights, free_from = [], low
    for label, value in zip(labels, ends["value"], strict=True):
        heights.append(max(value - line / 2, free_from + label.count("\n") * line))
        free_from = heights[-1] + line
    return ends.assign(label=labels, value=heights)


def matching_chart(clusters: Clusters, palette: Palette) -> alt.LayerChart:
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
    return alt.LayerChart(layer=layers, width=width, height=48 * len(years))
