"""Where the marks of a group's line chart go. city/parts.html draws them."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from analysis.settings import every_year, shift_year

LEFT, RIGHT, TOP, BOTTOM = 36, 322, 22, 196
MOST_YEAR_LABELS = 7
LINE_HEIGHT = 14


class Point(NamedTuple):
    x: float
    y: float
    rate: float
    excluded: bool
    label_y: float | None


@dataclass(frozen=True)
class Line:
    path: str
    bridge: str
    """The dotted steps into and out of years that are not comparable."""
    points: list[Point]
    name_y: float


@dataclass(frozen=True)
class TrendChart:
    own: Line
    city: Line | None
    year_labels: list[tuple[float, str]]
    gridlines: list[tuple[float, int]]
    bands: list[tuple[float, float]]
    """The left edge and width of each excluded year."""


def trend_chart(
    own: dict[str, float],
    city: dict[str, float],
    excluded: Collection[str],
    own_parted: Collection[str] = (),
    city_parted: Collection[str] = (),
) -> TrendChart:
    years = every_year(min(own), max(own))
    city = {year: rate for year, rate in city.items() if year in years}
    step = (RIGHT - LEFT) / len(years)
    x = {year: round(LEFT + step * (at + 0.5), 1) for at, year in enumerate(years)}
    labelled = years[:: -ceil(len(years) / MOST_YEAR_LABELS)]
    highest = max(*own.values(), *city.values(), 1)
    tick = 5 if highest <= 20 else 10 if highest <= 60 else 20
    top = ceil(highest / tick) * tick

    def y(rate: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * rate / top, 1)

    def label_y(year: str) -> float:
        """On the side away from the city's line, unless the axis is in the way."""
        at = y(own[year])
        under = city.get(year, 0) > own[year] and at < BOTTOM - 20
        return round(at + (17 if under else -8), 1)

    def line(
        rates: dict[str, float], labels: Collection[str], name_y: float, parted: Collection[str]
    ) -> Line:
        # The line is broken wherever a year is missing or is not comparable.
        joined = {year for year in rates if year not in excluded}
        follows = {shift_year(year, 1) for year in joined} - set(parted)
        path = "".join(
            f"{'L' if year in follows else 'M'}{x[year]} {y(rates[year])}"
            for year in sorted(joined)
        )
        bridge = "".join(
            f"M{x[a]} {y(rates[a])}L{x[b]} {y(rates[b])}"
            for a, b in pairwise(years)
            if a in rates and b in rates and not {a, b} <= joined
        )
        points = [
            Point(
                x[year], y(rate), rate, year in excluded, label_y(year) if year in labels else None
            )
            for year, rate in rates.items()
        ]
        return Line(path, bridge, points, round(name_y + 4, 1))

    own_end = y(own[max(own)])
    city_end = y(city[max(city)]) if city else own_end
    if abs(city_end - own_end) < LINE_HEIGHT:
        city_end = own_end + (LINE_HEIGHT if city_end > own_end else -LINE_HEIGHT)
    return TrendChart(
        own=line(own, labelled, own_end, own_parted),
        city=line(city, (), city_end, city_parted) if city else None,
        year_labels=[(x[year], f"’{year[2:]}") for year in reversed(labelled)],
        gridlines=[(y(rate), rate) for rate in range(0, top + 1, tick)],
        bands=[
            (round(x[year] - step / 2, 1), round(step, 1)) for year in years if year in excluded
        ],
    )
