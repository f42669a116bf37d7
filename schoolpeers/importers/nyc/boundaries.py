"""City Planning's map of the 32 school districts, as GeoJSON."""

import json
from itertools import groupby
from typing import Any

import pandas as pd

from schoolpeers.errors import UserError
from schoolpeers.importers.nyc.editions import Parts
from schoolpeers.importers.nyc.extract import Extract, FileKind

Ring = list[list[float]]
GRID_DECIMALS = 3
"""One point is kept in each square of about 100 metres. The original traces every pier."""


def read(sheet: Extract) -> dict[str, pd.DataFrame]:
    try:
        polygons = [_polygons(json.loads(geometry)) for geometry in sheet["geometry"]]
    except (KeyError, TypeError, ValueError) as error:
        raise UserError(
            f"{sheet.path.name} is not a map of areas in longitude and latitude."
            " Export the school districts again as GeoJSON, in WGS 84."
        ) from error
    names = sheet["district"].str.removesuffix(".0").str.lstrip("0")
    return {"boundaries": pd.DataFrame({"name": names, "polygons": polygons})}


def district_map(parts: Parts) -> dict[str, Any] | None:
    if not (editions := parts.earliest_first("boundaries")):
        return None
    areas: dict[str, list[list[Ring]]] = {}
    for name, polygons in editions[-1].rows.itertuples(index=False):
        areas.setdefault(name, []).extend(polygons)  # District 10 comes in two pieces
    features = [
        {
            "type": "Feature",
            "properties": {"name": name},
            "geometry": {"type": "MultiPolygon", "coordinates": areas[name]},
        }
        for name in sorted(areas, key=lambda name: name.zfill(2))
    ]
    return {"type": "FeatureCollection", "features": features}


def _polygons(geometry: dict[str, Any]) -> list[list[Ring]]:
    coordinates = geometry["coordinates"]
    polygons = [coordinates] if geometry["type"] == "Polygon" else coordinates
    thinned = [[_thinned(ring) for ring in polygon] for polygon in polygons]
    return [[ring for ring in rings if ring] for rings in thinned if rings and rings[0]]


def _thinned(ring: Ring) -> Ring:
    """Fewer points along the same outline; none for an islet too small to draw."""
    if any(abs(x) > 180 or abs(y) > 90 for x, y, *_ in ring):
        raise ValueError("not in degrees")
    squares = groupby(ring[:-1], lambda point: [round(axis, GRID_DECIMALS) for axis in point[:2]])
    points = [[round(axis, 5) for axis in next(inside)[:2]] for _, inside in squares]
    return [*points, points[0]] if len(points) >= 3 else []


KIND = FileKind(
    "the map of school districts",
    columns={"district": "schooldist school_dist", "geometry": "geometry"},
    read=read,
)
