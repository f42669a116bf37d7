"""Where the marks of a school's two charts go; templates/school/charts.html draws them.

Across is in percent and down is in pixels, so a chart fits any screen and its type keeps its size.
"""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from analysis.breaks import is_comparable
from analysis.outcome import ABSENCE
from analysis.settings import Years
from schoolpeers.formats import known, published
from schoolpeers.pages.school.records import School, has_rate

TOP, BOTTOM = 36, 246
LINE_HEIGHT = 14
MOST_LABELLED_YEARS = 7
DOT_WIDTH, DOT_HEIGHT, MOST_DOT_LEVELS = 2.8, 9, 14


class Point(NamedTuple):
    x: float
    y: int
    text: str = ""
    text_y: int = 0
    apart: bool = False


class Range(NamedTuple):
    x: float
    y: int
    height: int
    expected: int


@dataclass(frozen=True, slots=True)
class TimeChart:
    years: list[str]
    step: float
    """The width of a year."""
    ticks: list[tuple[int, int]]
    year_labels: list[tuple[float, str]]
    shaded: list[tuple[float, float]]
    ranges: list[Range]
    points: list[Point]
    line: list[tuple[Point, Point]]
    sector_line: list[tuple[Point, Point]]
    end_labels: list[tuple[str, int]]


@dataclass(frozen=True, slots=True)
class Strip:
    axis: int
    ticks: list[tuple[float, int]]
    dots: list[tuple[float, int]]
    own: float | None


def time_chart(
    school: School,
    sector_rates: dict[str, float],
    years: Years,
    sector_breaks: Collection[str] = (),
) -> TimeChart | None:
    shown = school.charted
    if not shown:
        return None
    rows = [row for year, row in school.history.items() if year in shown and has_rate(row)]
    scores = [score for year, score in school.scores.items() if year in shown]
    sector = {year: sector_rates[year] for year in shown if year in sector_rates}
    heights = [row.pct_chronically_absent for row in rows] + [s.range_high for s in scores]
    ticks = _ticks(max(*heights, *sector.values(), 1))
    step = 100 / len(shown)
    x = {year: round((n + 0.5) * step, 1) for n, year in enumerate(shown)}
    labelled = shown[:: -ceil(len(shown) / MOST_LABELLED_YEARS)]

    def y(rate: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * rate / ticks[-1])

    def joined(points: dict[str, Point], breaks: Collection[str]) -> list[tuple[Point, Point]]:
        steps = [(a, b) for a, b in pairwise(shown) if b not in breaks]
        return [(points[a], points[b]) for a, b in steps if a in points and b in points]

    points = {}
    for row in rows:
        text = published(row.pct_chronically_absent, row.pct_chronically_absent_mark)
        short = text.replace("under ", "<").replace("over ", ">") if row.year in labelled else ""
        apart = row.year in years.excluded or not known(row.rate)
        height, score = y(row.pct_chronically_absent), school.scores.get(row.year)
        under_expected = score and 0 < height - y(score.expected) < 22 and height < BOTTOM - 20
        text_y = height + 17 if under_expected else height - 9
        points[row.year] = Point(x[row.year], height, short, text_y, apart)
    sector_points = {
        year: Point(x[year], y(rate), apart=year in years.excluded) for year, rate in sector.items()
    }
    ranges = [
        Range(x[s.year], y(s.range_high), y(s.range_low) - y(s.range_high), y(s.expected))
        for s in scores
    ]
    sector_line = joined(sector_points, sector_breaks)
    school_ids = [school.about.school_id]
    own_breaks = [
        b for a, b in pairwise(shown) if not is_comparable(years.breaks, ABSENCE, school_ids, a, b)
    ]
    ends = [("own", points[shown[-1]].y, 1)]
    if ranges:
        ends += [("expected", ranges[-1].expected, 1), ("range", ranges[-1].y + 5, 1)]
    if sector_line:
        ends.append(("sector", sector_line[-1][1].y, 2))
    runs = [list(run) for apart, run in groupby(shown, years.excluded.__contains__) if apart]
    return TimeChart(
        years=shown,
        step=step,
        ticks=[(y(tick), tick) for tick in ticks],
        year_labels=[(x[year], year) for year in reversed(labelled)],
        shaded=[(round(x[run[0]] - step / 2, 1), round(len(run) * step, 1)) for run in runs],
        ranges=ranges,
        points=list(points.values()),
        line=joined(points, own_breaks),
        sector_line=sector_line,
        end_labels=_kept_apart(ends),
    )


def strip(own: float, others: list[float]) -> Strip:
    """The other schools as dots on one axis, stacked where they would overlap."""
    ticks = _ticks(max(*others, own if known(own) else 0, 1))
    scale = 100 / ticks[-1]
    last_on_level: list[float] = []
    placed = []
    for rate in sorted(others):
        x = rate * scale
        for level, last in enumerate(last_on_level):
            if x - last >= DOT_WIDTH:
                last_on_level[level] = x
                break
        else:
            level = len(last_on_level)
            last_on_level.append(x)
        placed.append((x, level))
    rise = DOT_HEIGHT * min(1, MOST_DOT_LEVELS / len(last_on_level))
    axis = 40 + round(rise * len(last_on_level))
    return Strip(
        axis=axis,
        ticks=[(round(tick * scale, 1), tick) for tick in ticks],
        dots=[(round(x, 1), axis - 7 - round(level * rise)) for x, level in placed],
        own=round(own * scale, 1) if known(own) else None,
    )


def _ticks(highest: float) -> range:
    step = 5 if highest <= 20 else 10 if highest <= 50 else 20
    return range(0, ceil(highest / step) * step + 1, step)


def _kept_apart(labels: list[tuple[str, int, int]]) -> list[tuple[str, int]]:
    """Each (name, height, lines), pushed down until none overlap, then up to stay in the chart."""
    labels = sorted(labels, key=lambda label: label[1])
    heights, free = [], 0
    for _, height, lines in labels:
        heights.append(max(height, free))
        free = heights[-1] + lines * LINE_HEIGHT + 1
    free = BOTTOM + LINE_HEIGHT
    for n in reversed(range(len(labels))):
        free = heights[n] = min(heights[n], free - labels[n][2] * LINE_HEIGHT - 1)
    return [(label[0], height) for label, height in zip(labels, heights, strict=True)]
