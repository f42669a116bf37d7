"""The areas that maps draw, from boundaries.geojson."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from schoolpeers.errors import UserError
from schoolpeers.folder.cells import tidy
from schoolpeers.folder.files import BOUNDARIES, find_file
from schoolpeers.folder.problems import Problems
from schoolpeers.folder.sheets import read_text


def read_boundaries(folder: Path, problems: Problems) -> dict[str, Any] | None:
    """A FeatureCollection of polygons in degrees, whose one property is `name`, as text."""
    path = find_file(folder, BOUNDARIES)
    if path is None:
        return None
    areas = []
    faults: dict[str, list[int]] = {}
    for number, feature in enumerate(_features(path), start=1):
        try:
            areas.append(_area(feature))
        except ValueError as fault:
            faults.setdefault(str(fault), []).append(number)
    for complaint, numbers in faults.items():
        more = f" and {len(numbers) - 1:,} more" if len(numbers) > 1 else ""
        problems.add(f"{path.name}, feature {numbers[0]}{more}", complaint)
    return {"type": "FeatureCollection", "features": areas}


def _features(path: Path) -> list[object]:
    try:
        collection = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path.name} is not JSON: {error}. Export it again as GeoJSON.") from error
    match collection:
        case {"type": "FeatureCollection", "features": [_, *_] as features}:
            return list(features)
    raise UserError(
        f"{path.name} is not a GeoJSON FeatureCollection with areas in it."
        " Export it again as one, or remove the file."
    )


def _area(feature: object) -> dict[str, Any]:
    match feature:
        case {"geometry": {"type": "Polygon" as shape, "coordinates": [_, *_] as rings}}:
            coordinates: list[Any] = _polygon(rings)
        case {"geometry": {"type": "MultiPolygon" as shape, "coordinates": [_, *_] as polygons}}:
            coordinates = [_polygon(rings) for rings in polygons]
        case _:
            raise ValueError("it is not a Polygon or MultiPolygon. Keep only areas in the file.")
    geometry = {"type": shape, "coordinates": coordinates}
    return {"type": "Feature", "properties": {"name": _name(feature)}, "geometry": geometry}


def _name(feature: object) -> str:
    match feature:
        case {"properties": dict(properties)}:
            for key, name in properties.items():
                if key.lower() == "name" and isinstance(name, str | int) and tidy(str(name)):
                    return tidy(str(name))
    raise ValueError('it has no name. Give each area a property called "name".')


def _polygon(rings: Any) -> list[Any]:
    try:
        outlines = [np.array(ring, dtype=float)[:, [0, 1]] for ring in rings]
    except (TypeError, ValueError, IndexError, OverflowError):
        outlines = []
    if not outlines or any(outline.ndim != 2 or len(outline) < 4 for outline in outlines):
        raise ValueError("its outline is not a ring of points. Export it again as GeoJSON.")
    if not all((np.abs(outline) <= (180, 90)).all() for outline in outlines):
        raise ValueError(
            "its points are not longitude and latitude. Export it again in WGS 84 (EPSG:4326)."
        )
    return [outline.tolist() for outline in outlines]
