"""The ranking, and a heat map for each outcome."""

from textwrap import wrap

import altair as alt
import pandas as pd
from markupsafe import Markup

from analysis.approaches.catalogue import APPROACHES
from analysis.approaches.contest import Standing
from schoolpeers.formats import number, percent, upper_first
from schoolpeers.pages.approaches.names import OUTCOME_NAMES, heading, in_order, youngest_first
from schoolpeers.pages.site import Site

ROW = 21
LINE = 13
LABELS = 162
PLOT = 215


def ranking(site: Site, standings: list[Standing], name: str) -> Markup:
    rows = pd.DataFrame(
        {
            "approach": heading(standing.code),
            "score": 100 * standing.score,
            "years": [100 * score for score in standing.by_year.values()],
            "text": percent(100 * standing.score, 1),
            "colour": site.palette.accent if _leads(standing) else site.palette.muted,
        }
        for standing in standings
    )
    years = rows[["approach", "years"]].explode("years").rename(columns={"years": "score"})
    x = alt.X("score:Q", title="Differences explained, %", axis=alt.Axis(tickCount=4))
    x = x.scale(zero=False, padding=6)
    y = alt.Y("approach:N", sort=list(rows["approach"]), axis=_row_labels())
    colour = alt.Color("colour:N", scale=None)
    means = alt.Chart(rows.drop(columns="years")).encode(y=y, color=colour)
    width = PLOT - 40
    chart = alt.layer(
        alt.Chart(years).mark_tick(color=site.palette.context, size=15, opacity=1).encode(x=x, y=y),
        means.mark_circle(size=55, opacity=1).encode(x=x),
        means.mark_text(align="right", x=width + 44).encode(text="text:N"),
    ).properties(width=width, height=ROW * len(rows))
    told = "; ".join(rows["approach"] + ", " + rows["text"])
    return site.chart(chart, name, f"Differences between schools explained: {told}.")


def heat_map(site: Site, outcome: str) -> Markup:
    scores = site.shown.studies().approaches.by_cell
    scores = scores[(scores["criterion"] == "explained_loo") & (scores["outcome"] == outcome)]
    codes, bands = in_order(scores["approach"]), youngest_first(scores["grade_band"])
    cells = pd.DataFrame(
        {
            "approach": scores["approach"].map(heading),
            "band": scores["grade_band"].map(bands.index),
            "score": 100 * scores["mean"],
            "text": (100 * scores["mean"]).map(number),
        }
    )
    step = PLOT / len(bands)
    # An empty row sets apart those that know last year's outcome.
    rows = [heading(code) for code in codes]
    if apart := sum(APPROACHES[code].uses_prior for code in codes):
        rows.insert(-apart, "")
    names = [wrap(upper_first(site.label(band)), 12) for band in bands]
    is_tight = len(bands) > 3
    columns = alt.Axis(
        orient="top",
        title=None,
        labelExpr="bands[datum.value]",
        labelLineHeight=LINE,
        # A label's further lines go below or to the right of its first, so make room for them.
        labelPadding=6 if is_tight else 6 + LINE * (max(map(len, names)) - 1),
        labelOffset=alt.ExprRef(f"{-LINE / 2} * (length(bands[datum.value]) - 1)")
        if is_tight
        else 0,
        labelAngle=-90 if is_tight else 0,
        labelAlign="left" if is_tight else "center",
        labelBaseline="middle" if is_tight else "bottom",
    )
    grid = alt.Chart(cells).encode(
        x=alt.X("band:O", axis=columns),
        y=alt.Y("approach:N", scale=alt.Scale(domain=rows), axis=_row_labels()),
    )
    # The darkest shade is a tint of the accent, so that dark figures can be read on every cell.
    shade = alt.Opacity("score:Q", legend=None).scale(domain=[0, 100], range=[0, 0.62], clamp=True)
    chart = (
        alt.layer(
            grid.mark_rect(color=site.palette.accent, stroke="white").encode(opacity=shade),
            grid.mark_text(color=site.palette.ink).encode(text="text:N"),
        )
        .add_params(alt.param(name="bands", value=names))
        .properties(width=step * len(bands), height=ROW * len(rows))
    )
    description = (
        f"Heat map of the differences in {OUTCOME_NAMES[outcome]} that each approach explains in "
        "each grade band. The same figures are in the tables under “Every score”."
    )
    return site.chart(chart, f"heat-{outcome}", description)


def _leads(standing: Standing) -> bool:
    return standing.is_top and not standing.is_yardstick


def _row_labels() -> alt.Axis:
    return alt.Axis(title=None, minExtent=LABELS, labelLimit=LABELS)
