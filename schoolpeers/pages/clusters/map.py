"""One year's schools over the city's areas."""

import json
from math import cos, radians
from typing import Any

import altair as alt
import pandas as pd

from schoolpeers.figures.vega import WIDTH, Palette
from schoolpeers.pages.clusters.symbols import symbols


def cluster_map(
    schools: pd.DataFrame, names: list[str], boundaries: dict[str, Any] | None, palette: Palette
) -> alt.LayerChart:
    """`schools` has name (the cluster's), longitude and latitude.

    Drawn flat, with longitude narrowed to scale. On Vega's globe, a ring wound as GeoJSON asks
    means everything outside it, and real files are wound both ways.
    """
    narrowing = cos(radians(schools["latitude"].median()))
    legend = alt.Legend(title=None, columns=3 if max(map(len, names)) < 18 else 2, labelLimit=0)
    layers = [
        alt.Chart(schools.assign(longitude=schools["longitude"] * narrowing))
        .mark_point(size=48 if len(schools) < 150 else 24, strokeWidth=1, opacity=0.9)
        .encode(longitude="longitude:Q", latitude="latitude:Q", **symbols(names, palette, legend))
    ]
    if boundaries:
        areas = [_narrowed_area(area["geometry"], narrowing) for area in boundaries["features"]]
        # As text, since Altair would copy and search every coordinate at each step.
        shapes = alt.InlineData(values=json.dumps(areas), format=alt.DataFormat(type="json"))
        outline = alt.Chart(shapes).mark_geoshape(
            fill=palette.rule, fillOpacity=0.4, stroke=palette.context, strokeWidth=0.6
        )
        layers.insert(0, outline)
    return alt.LayerChart(layer=layers, width=WIDTH - 10, height=WIDTH - 10).project(
        type="identity", reflectY=True
    )


def _narrowed_area(geometry: dict[str, Any], by: float) -> dict[str, Any]:
    def narrowed(part: list[Any]) -> list[Any]:
        is_position = part and not isinstance(part[0], list)
        return [part[0] * by, part[1]] if is_position else [narrowed(inner) for inner in part]

    flat = {"type": geometry["type"], "coordinates": narrowed(geometry["coordinates"])}
    return {"type": "Feature", "geometry": flat}
