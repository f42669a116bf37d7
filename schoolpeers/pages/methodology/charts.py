"""The memo's charts. A dot is a school, but carries no name, no id and no exact value."""

from dataclasses import dataclass
from typing import Any

import altair as alt
import pandas as pd
from markupsafe import Markup

from analysis.arithmetic import HIGHER, LOWER
from analysis.settings import shift_year
from schoolpeers.formats import percent, upper_first
from schoolpeers.pages.methodology.check_tables import coverage_groups
from schoolpeers.pages.site import Site

PERCENT_AXIS = alt.Axis(labelExpr="datum.value + '%'", tickCount=5, labelFlush=False)
LEGEND = alt.Legend(title=None, symbolOpacity=1, labelLimit=0)


@dataclass(frozen=True)
class Charts:
    """Each takes its text equivalent."""

    site: Site

    def need(self, share: str, description: str) -> Markup:
        schools = self.site.shown.facts.adjusted[self.site.config.years.latest]
        chart = self._dots(schools[share].round(), schools["rate"].round()).encode(
            alt.X("x:Q", title=upper_first(self.site.label(share)), axis=PERCENT_AXIS),
            alt.Y("y:Q", title="Chronically absent", axis=PERCENT_AXIS),
        )
        return self.site.chart(chart, "need", description)

    def funnel(self, limits: pd.DataFrame, description: str) -> Markup:
        scores = self.site.shown.model.fits[self.site.config.years.latest].scores
        palette, sizes = self.site.palette, limits["students"]
        ticks = [size * 10**power for power in range(6) for size in (1, 3)]
        x = alt.X(
            "x:Q",
            title="Students",
            scale=alt.Scale(type="log", nice=False, padding=8),
            axis=alt.Axis(values=[size for size in ticks if sizes.min() <= size <= sizes.max()]),
        )
        y = alt.Y("y:Q", title="Gap from expected, in points", axis=alt.Axis(tickCount=6))
        students = scores["students"].map(lambda size: float(f"{size:.2g}"))
        layers = [
            self._dots(students[rows], scores["gap"][rows].round(), colour).encode(x, y)
            for rows, colour in (
                (scores["side"] == "", palette.context),
                (scores["side"] == HIGHER, palette.second),
                (scores["side"] == LOWER, palette.accent),
            )
        ]
        for sign, words, shift in ((1, "Flagged higher", -14), (-1, "Flagged lower", 16)):
            edge = alt.Chart(pd.DataFrame({"x": sizes, "y": sign * limits["limit"]})).encode(x, y)
            end = edge.transform_filter(alt.datum.x == float(sizes.iloc[-1]))
            layers += [
                edge.mark_line(color=palette.ink, strokeWidth=1, strokeDash=[4, 3]),
                end.mark_text(text=words, align="right", dy=shift),
            ]
        return self.site.chart(alt.layer(*layers), "funnel", description)

    def year_against_year(self, year: str, description: str) -> Markup:
        """Both on one scale, so that their shapes can be compared."""
        model, before = self.site.shown.model, shift_year(year, -1)
        both = {"(c) Gap from expected": model.scores, "(d) Lagged gap": model.lagged}
        pairs = {
            title: scores.pivot(index="school_id", columns="year", values="z")
            .reindex(columns=[before, year])
            .dropna()
            .round(1)
            for title, scores in both.items()
        }
        pairs = {title: z for title, z in pairs.items() if len(z)}
        reach = max(float(z.abs().to_numpy().max()) for z in pairs.values())
        scale, axis = alt.Scale(domain=[-reach, reach], nice=False), alt.Axis(tickCount=4)
        side = 330 // len(pairs) - 10
        panels = [
            self._dots(z[before], z[year], size=9)
            .encode(
                alt.X("x:Q", title=f"z in {before}", scale=scale, axis=axis),
                alt.Y("y:Q", title=None if place else f"z in {year}", scale=scale, axis=axis),
            )
            .properties(width=side, height=side, title=alt.Title(title, fontSize=12))
            for place, (title, z) in enumerate(pairs.items())
        ]
        return self.site.chart(alt.hconcat(*panels, spacing=12), "years", description)

    def overlap(self, description: str) -> Markup:
        contest, palette = self.site.shown.studies().bakeoff.contest, self.site.palette
        ends = {HIGHER: "Tenth with most absence", LOWER: "Tenth with least"}
        rows = [
            (f"({one}) and ({other})", ends[end], 100 * share, percent(100 * share))
            for (one, other, end), share in contest.overlaps().items()
        ]
        table = pd.DataFrame(rows, columns=["pair", "end", "x", "label"])
        order = list(ends.values())
        base = alt.Chart(table, width=310, height=18 * len(rows) + 10).encode(
            alt.X("x:Q", title=None, scale=alt.Scale(domain=[0, 100]), axis=PERCENT_AXIS),
            alt.Y("pair:N", title=None, sort=None, scale=alt.Scale(paddingInner=0.25)),
            alt.YOffset("end:N", sort=order),
        )
        colours = alt.Scale(domain=order, range=[palette.second, palette.accent])
        bars = base.mark_bar().encode(alt.Color("end:N", scale=colours, legend=LEGEND))
        labels = base.mark_text(align="left", dx=4).encode(text="label:N")
        return self.site.chart(bars + labels, "overlap", description)

    def coverage(self, coverage: pd.DataFrame, description: str) -> Markup:
        method, palette = self.site.config.method, self.site.palette
        tests = {"range_holds": "Usual range", "z_holds": f"±{method.z_flag:g} of z"}
        groups = coverage_groups(self.site, coverage).rename(columns=tests)
        order = list(tests.values())
        rows = groups.melt("title", order, "test", "holds").iloc[::-1]
        x = alt.X("holds:Q", title=None, scale=alt.Scale(zero=False), axis=PERCENT_AXIS)
        colours = alt.Scale(domain=order, range=[palette.accent, palette.second])
        shapes = alt.Scale(domain=order, range=["circle", "diamond"])
        dots = alt.Chart(rows, width=240, height=20 * len(groups)).mark_point(
            filled=True, size=70, opacity=1
        )
        dots = dots.encode(
            x,
            alt.Y("title:N", title=None, sort=list(groups["title"]), axis=alt.Axis(grid=True)),
            alt.Color("test:N", scale=colours, legend=LEGEND),
            alt.Shape("test:N", scale=shapes, legend=LEGEND),
        )
        aim = alt.Chart(pd.DataFrame({"holds": [method.range_coverage]}))
        line = aim.mark_rule(color=palette.ink, strokeDash=[4, 3]).encode(x)
        return self.site.chart(line + dots, "coverage", description)

    def _dots(self, x: pd.Series, y: pd.Series, colour: str = "", size: int = 18) -> Any:
        """Schools that round to one place are one darker dot.

        That bounds the page's size, and the dots' order says nothing of which school is which.
        """
        places = pd.DataFrame({"x": x, "y": y}).groupby(["x", "y"]).size()
        ink = (1 - 0.55**places).round(1).rename("ink").reset_index()
        dots = alt.Chart(ink).mark_circle(size=size, color=colour or self.site.palette.accent)
        return dots.encode(alt.Opacity("ink:Q", scale=None))
