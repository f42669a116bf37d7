"""The city is a unit square, cut into districts, then bent into an island."""

from math import ceil, sqrt
from typing import Any

import numpy as np
import pandas as pd

from schoolpeers.simulate.grids import Random

REGIONS = np.array(["Quayside", "Marshgate", "Windmill Heights", "Northfield"])

# Open ocean, so that no fictional school has a real place's coordinates.
CENTRE_LONGITUDE, CENTRE_LATITUDE = -40.0, 40.0

# Where each group is concentrated: x, y, and how strongly.
ENCLAVES = {
    "pct_black": [(0.85, 0.15, 3.3), (0.5, 0.05, 1.2)],
    "pct_hispanic": [(0.12, 0.3, 2.0), (0.15, 0.7, 1.3)],
    "pct_asian": [(0.6, 0.9, 2.6)],
    "pct_white": [(0.85, 0.75, 3.0)],
}
CITYWIDE = {"pct_black": 0.14, "pct_hispanic": 0.34, "pct_asian": 0.06, "pct_white": 0.05}


def districts_a_side(schools: int) -> int:
    return min(max(ceil(sqrt(schools / 25)), 2), 9)


def place_schools(count: int, random: Random) -> pd.DataFrame:
    """A district, a region and a spot for each school. No district is empty."""
    side = districts_a_side(count)
    cell = random.permutation(count) % side**2
    row, column = np.divmod(cell, side)
    return pd.DataFrame(
        {
            "district": cell + 1,
            "region": REGIONS[2 * (row >= side / 2) + (column >= side / 2)],
            "x": (column + random.uniform(0.06, 0.94, count)) / side,
            "y": (row + random.uniform(0.06, 0.94, count)) / side,
        }
    )


def neighbourhood_makeup(schools: pd.DataFrame) -> pd.DataFrame:
    """Each group's share, from 0 to 1, of the children who live around each school."""

    def pull(x: float, y: float, strength: float) -> pd.Series:
        return strength * np.exp(-((schools["x"] - x) ** 2 + (schools["y"] - y) ** 2) / 0.11)

    weights = pd.DataFrame(
        {
            group: CITYWIDE[group] * np.exp(sum(pull(*enclave) for enclave in enclaves))
            for group, enclaves in ENCLAVES.items()
        }
    )
    return weights.div(weights.sum(axis=1), axis=0)


def on_globe(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Longitude and latitude. Borders and schools bend alike, so each stays in its district."""
    east, north = 2 * x - 1, 2 * y - 1
    east, north = east * np.sqrt(1 - north**2 / 3), north * np.sqrt(1 - east**2 / 3)
    east = east + 0.09 * np.sin(4 * north + 1) + 0.02 * np.sin(13 * north)
    north = north + 0.08 * np.sin(3.5 * east) + 0.02 * np.sin(11 * east + 2)
    return (CENTRE_LONGITUDE + 0.15 * east).round(5), (CENTRE_LATITUDE + 0.1 * north).round(5)


def district_boundaries(schools: int) -> dict[str, Any]:
    """GeoJSON, with each ring anticlockwise as its standard asks."""
    side = districts_a_side(schools)
    steps = np.linspace(0, 1, 12, endpoint=False)
    ring_x = np.concatenate([steps, np.ones_like(steps), 1 - steps, np.zeros_like(steps), [0]])
    ring_y = np.concatenate([np.zeros_like(steps), steps, np.ones_like(steps), 1 - steps, [0]])
    features = []
    for cell in range(side**2):
        row, column = divmod(cell, side)
        ring = np.column_stack(on_globe((column + ring_x) / side, (row + ring_y) / side))
        features.append(
            {
                "type": "Feature",
                "properties": {"name": str(cell + 1)},
                "geometry": {"type": "Polygon", "coordinates": [ring.tolist()]},
            }
        )
    return {"type": "FeatureCollection", "features": features}
