"""The memo's Altair charts. A dot is a school, but carries no name, no id and no exact value."""

from typing import Any

import altair as alt
import pandas as pd

from analysis.arithmetic import HIGHER, LOWER
from schoolpeers.figures.palette import Palette

PERCENT_AXIS = alt.Axis(labelExpr="datum.value + '%'", tickCount=5, labelFlush=False)
LEGEND = alt.Legend(title=None, symbolOpacity=1, labelLimit=0)


def need(shares: pd.Series, rates: pd.Series, title: str) -> Any:
    return _dots(shares.round(), rates.round()).encode(
        alt.X("x:Q", title=title, axis=PERCENT_AXIS),
        alt.Y("y:Q", title="Chronically absent", axis=PERCENT_AXIS),
    )


def funnel(scores: pd.DataFrame, limits: pd.DataFrame, palette: Palette) -> Any:
    sizes, ticks = limits["students"], [size * 10**power for power in range(6) for size in (1, 3)]
    x = alt.X(
        "x:Q",
        title="Students",
        scale=alt.Scale(type="log", nice=False, padding=8),
        axis=alt.Axis(values=[size for size in ticks if sizes.min() <= size <= sizes.max()]),
    )
    y = alt.Y("y:Q", title="Gap from expected, in points", axis=alt.Axis(tickCount=6))
    students, gaps = (
        scores["students"].map(lambda size: float(f"{size:.2g}")),
        scores["gap"].round(),
    )
    layers = [
        _dots(students[scores["side"] == side], gaps[scores["side"] == side], color=colour).encode(
            x, y
        )
        for side, colour in {
            "": palette.context,
            HIGHER: palette.second,
            LOWER: palette.accent,
        }.items()
    ]
    for sign, words, shift in ((1, "Flagged higher", -14), (-1, "Flagged lower", 16)):
        edge = alt.Chart(pd.DataFrame({"x": sizes, "y": sign * limits["limit"]})).encode(x, y)
        end = edge.transform_filter(alt.datum.x == float(sizes.iloc[-1]))
        layers += [
            edge.mark_line(color=palette.ink, strokeWidth=1, strokeDash=[4, 3]),
            end.mark_text(text=words, align="right", dy=shift),
        ]
    return alt.layer(*layers)


def year_against_year(scores: dict[str, pd.DataFrame], before: str, year: str) -> Any:
    """A panel for each title, all on one scale, so that their shapes can be compared."""
    pairs = {
        title: rows.pivot(index="school_id", columns="year", values="z")[[before, year]]
        .dropna()
        .round(1)
        for title, rows in scores.items()
    }
    reach = max(float(z.abs().to_numpy().max()) for z in pairs.values())
    scale, axis = alt.Scale(domain=[-reach, reach], nice=False), alt.Axis(tickCount=4)
    side = 330 // len(pairs) - 10
    panels = [
        _dots(z[before], z[year], size=9)
        .encode(
            alt.X("x:Q", title=f"z in {before}", scale=scale, axis=axis),
            alt.Y("y:Q", title=None if place else f"z in {year}", scale=scale, axis=axis),
        )
        .properties(width=side, height=side, title=alt.Title(title, fontSize=12))
        for place, (title, z) in enumerate(pairs.items())
    ]
    return alt.hconcat(*panels, spacing=12)


def coverage(holds: pd.DataFrame, aim: float, palette: Palette) -> Any:
    """`holds` has each group's `name`, then a column for each of two tests."""
    order = list(holds.columns[1:])
    rows = holds.melt("name", order, "test", "holds").iloc[::-1]
    x = alt.X("holds:Q", title=None, scale=alt.Scale(zero=False), axis=PERCENT_AXIS)
    colours = alt.Scale(domain=order, range=[palette.accent, palette.second])
    dots = alt.Chart(rows, width=230, height=20 * len(holds)).encode(
        x,
        alt.Y("name:N", title=None, sort=list(holds["name"]), axis=alt.Axis(grid=True)),
        alt.Color("test:N", scale=colours, legend=LEGEND),
        alt.Shape(
            "test:N", scale=alt.Scale(domain=order, range=["circle", "diamond"]), legend=LEGEND
        ),
    )
    line = alt.Chart(pd.DataFrame({"holds": [aim]})).mark_rule(color=palette.ink, strokeDash=[4, 3])
    return line.encode(x) + dots.mark_point(filled=True, size=70, opacity=1)


def _dots(x: pd.Series, y: pd.Series, size: int = 18, **look: Any) -> Any:
    """Schools that round to one place are one darker dot.

    That bounds the page's size, and the dots' order says nothing of which school is which.
    """
    places = pd.DataFrame({"x": x, "y": y}).groupby(["x", "y"]).size()
    ink = (1 - 0.55**places).round(1).rename("ink").reset_index()
    return alt.Chart(ink).mark_circle(size=size, **look).encode(alt.Opacity("ink:Q", scale=None))
