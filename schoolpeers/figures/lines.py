"""Rates over time, for a school, an area or student groups."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import ClassVar, Literal, NamedTuple

from schoolpeers.figures.lettering import width_of, wrapped
from schoolpeers.figures.scale import WIDTH, Scale, Ticks
from schoolpeers.formats import percent

LEFT, TOP, BOTTOM = 34, 16, 176
MOST_YEAR_LABELS = 5
LINE_HEIGHT, LETTERS_IN_A_LINE, RATE_SIZE = 13, 12, 13

Colour = Literal["accent", "second", "muted", "ink"]


class Series(NamedTuple):
    name: str
    rates: Mapping[str, float]
    """By year. A year without an exact rate is left out."""
    colour: Colour = "accent"
    dashed: Mapping[str, float] = {}
    """The same rates counted another way: a thin line of the same colour, without a name."""
    breaks: Collection[str] = ()
    """As the chart's `breaks`, for this line alone."""


class Band(NamedTuple):
    ends: Mapping[str, tuple[float, float]]
    """By year: low and high."""
    opacity: float


class Line(NamedTuple):
    colour: Colour
    solid: str
    dotted: str
    dots: list[tuple[float, float, bool]]
    """x, y, and whether it is hollow."""
    dashed: str
    is_subject: bool


class Label(NamedTuple):
    x: float
    y: float
    text: str
    colour: Colour


class Layout(NamedTuple):
    right: float
    ticks: Ticks
    years: tuple[tuple[float, str], ...]
    bands: list[tuple[str, float]]
    lines: list[Line]
    rates: list[Label]
    names: list[Label]


@dataclass(frozen=True)
class Lines:
    template: ClassVar[str] = "figures/lines.html"
    years: Sequence[str]
    """Every year of the axis, in order."""
    series: Sequence[Series]
    """The first is drawn on top."""
    bands: Sequence[Band] = ()
    set_apart: Collection[str] = ()
    """Years that are not comparable: hollow, and joined by a dotted line."""
    breaks: Collection[str] = ()
    """Years that start a new definition, which no line joins to the year before."""
    digits: int = 0
    subject: Colour | None = "accent"
    """The line of this colour is bolder, and its first and last rates are printed."""
    printed: Mapping[str, str] | None = None
    """By year, what to print on that line instead."""
    axis_holds: Sequence[float] = ()
    """Rates that the axis must reach, so that charts side by side have one scale."""

    def layout(self) -> Layout:
        series = [each for each in self.series if each.rates]
        names = [wrapped(each.name, LETTERS_IN_A_LINE) for each in series]
        longest = max((width_of(line) for name in names for line in name), default=0)
        right = WIDTH - 4 - ceil(longest)
        step = (right - LEFT) / len(self.years)
        x = {year: round(LEFT + step * (n + 0.5), 1) for n, year in enumerate(self.years)}
        heights = [r for each in series for r in (*each.rates.values(), *each.dashed.values())]
        heights += [end for band in self.bands for ends in band.ends.values() for end in ends]
        y = Scale.holding([*heights, *self.axis_holds] or [0], BOTTOM, TOP)
        labelled = self.years[:: -ceil(len(self.years) / MOST_YEAR_LABELS)]
        return Layout(
            right=right,
            ticks=y.placed_ticks(),
            years=tuple((x[year], f"’{year[2:]}") for year in reversed(labelled)),
            bands=[(self._outline(band, x, y, step), band.opacity) for band in self.bands],
            lines=[self._line(each, x, y) for each in reversed(series)],
            rates=list(self._printed_rates(series, x, y, right)),
            names=_names(series, names, right + 4, y),
        )

    def _runs(self, years: Collection[str], breaks: Collection[str] = ()) -> list[list[str]]:
        """The stretches that have no missing year and no break."""
        runs: list[list[str]] = [[]]
        for year in self.years:
            if year in self.breaks or year in breaks or year not in years:
                runs.append([])
            if year in years:
                runs[-1].append(year)
        return [run for run in runs if run]

    def _line(self, series: Series, x: dict[str, float], y: Scale) -> Line:
        at = {year: (x[year], y(rate)) for year, rate in series.rates.items()}
        points = {year: f"{left} {top}" for year, (left, top) in at.items()}
        solid = dotted = ""
        runs = self._runs(at, series.breaks)
        for before, after in (pair for run in runs for pair in pairwise(run)):
            stroke = f"M{points[before]}L{points[after]}"
            if before in self.set_apart or after in self.set_apart:
                dotted += stroke
            else:
                solid += stroke
        is_subject = series.colour == self.subject
        dotted_years = at if is_subject else [run[0] for run in runs if len(run) == 1]
        dots = [(*at[year], year in self.set_apart) for year in dotted_years]
        dashed = "".join(
            "M" + "L".join(f"{x[year]} {y(series.dashed[year])}" for year in run)
            for run in self._runs(series.dashed)
        )
        return Line(series.colour, solid, dotted, dots, dashed, is_subject)

    def _outline(self, band: Band, x: dict[str, float], y: Scale, step: float) -> str:
        """It reaches a little past its first and last year, so that one year alone shows."""
        reach, path = min(step / 4, 12), ""
        for run in self._runs(band.ends):
            stops = [(round(x[year]), *map(round, map(y, band.ends[year]))) for year in run]
            first, last = round(x[run[0]] - reach), round(x[run[-1]] + reach)
            stops = [(first, *stops[0][1:]), *stops, (last, *stops[-1][1:])]
            edge = [f"{at} {high}" for at, _, high in stops]
            edge += [f"{at} {low}" for at, low, _ in reversed(stops)]
            path += f"M{'L'.join(edge)}Z"
        return path

    def _printed_rates(
        self, series: list[Series], x: dict[str, float], y: Scale, right: float
    ) -> Iterator[Label]:
        """Each goes above its dot, unless another line or the chart's edge is just above it."""
        for own in (each for each in series if each.colour == self.subject):
            ends = sorted({min(own.rates), max(own.rates)})
            printed = self.printed or {year: percent(own.rates[year], self.digits) for year in ends}
            for year, text in printed.items():
                height = y(own.rates[year])
                others = (y(other.rates[year]) for other in series if year in other.rates)
                under = height < BOTTOM - 18 and any(0 < height - other < 22 for other in others)
                # It keeps clear of the axis on the left, and of the names on the right.
                reach = width_of(text, RATE_SIZE, bold=True) / 2
                middle = round(min(max(x[year], LEFT + reach), right - reach + 3), 1)
                base = height + 17 if under or height < TOP + 4 else height - 8
                yield Label(middle, round(base, 1), text, own.colour)


def _names(series: list[Series], names: list[tuple[str, ...]], x: float, y: Scale) -> list[Label]:
    """Beside the end of each line, pushed down until none overlap, then up to stay in the chart."""
    ends = [y(each.rates[max(each.rates)]) + 4 for each in series]
    order = sorted(range(len(series)), key=ends.__getitem__)
    free = 0.0
    for n in order:
        ends[n] = max(ends[n], free)
        free = ends[n] + len(names[n]) * LINE_HEIGHT + 2
    free = BOTTOM + LINE_HEIGHT + 4
    for n in reversed(order):
        free = ends[n] = min(ends[n], free - len(names[n]) * LINE_HEIGHT - 2)
    return [
        Label(x, round(end + row * LINE_HEIGHT, 1), text, each.colour)
        for each, name, end in zip(series, names, ends, strict=True)
        for row, text in enumerate(name)
    ]
