"""The ranking, and a heat map for each outcome."""

from functools import partial
from textwrap import wrap

import altair as alt
import pandas as pd

from analysis.approaches.contest import Ranking
from analysis.approaches.study import ApproachStudy
from schoolpeers.figures.vega import draw
from schoolpeers.formats import number, percent
from schoolpeers.pages.approaches.names import heading, split_by_prior, who_led
from schoolpeers.pages.approaches.tables import band_names
from schoolpeers.pages.site import Site
from schoolpeers.views.figure import Figure

ROW, LINE, PLOT = 21, 13, 215
ROW_LABELS = alt.Axis(title=None, minExtent=162, labelLimit=162)


def ranking_figure(site: Site, ranking: Ranking, name: str, headline: str, note: str) -> Figure:
    rows = pd.DataFrame(
        {
            "approach": heading(code),
            "score": 100 * score,
            "years": [100 * own for own in ranking.by_year[code].values()],
            "text": percent(100 * score, 1),
            "colour": site.palette.accent if code in ranking.leaders else site.palette.muted,
        }
        for code, score in ranking.scores.items()
    )
    years = rows[["approach", "years"]].explode("years").rename(columns={"years": "score"})
    x = alt.X("score:Q", title="Differences explained, %").axis(tickCount=4)
    x = x.scale(zero=False, padding=6)
    y = alt.Y("approach:N", sort=list(rows["approach"]), axis=ROW_LABELS)
    means = alt.Chart(rows.drop(columns="years")).encode(alt.Color("colour:N", scale=None), y=y)
    chart = alt.layer(
        alt.Chart(years).mark_tick(color=site.palette.context, size=15, opacity=1).encode(x=x, y=y),
        means.mark_circle(size=55, opacity=1).encode(x=x),
        means.mark_text(align="right", x=PLOT + 4).encode(text="text:N"),
    ).properties(width=PLOT - 40, height=ROW * len(rows))
    told = f"Differences explained: {'; '.join(rows['approach'] + ', ' + rows['text'])}."
    drawing = draw(chart, name, site.palette)
    return Figure(name, headline, note, site.credit(), drawing, description=told)


def heat_map(site: Site, study: ApproachStudy, key: str, ranking: Ranking, span: str) -> Figure:
    outcome, by_band = site.config.outcomes[key], study.by_band[key]
    scores = study.by_cell.query("criterion == 'explained_loo' and outcome == @key")
    bands = band_names(site, scores)
    leads = {
        (code, band): len(own.leaders)
        for band, answers in by_band.items()
        for own in (answers.ranking, answers.ranking_with_prior)
        if own
        for code in own.leaders
    }
    cells = pd.DataFrame(
        (heading(code), [*bands].index(band), mean, number(100 * mean), leads.get((code, band)))
        for code, band, mean in scores[["approach", "grade_band", "mean"]].to_numpy()
    ).set_axis(["approach", "band", "score", "text", "leaders"], axis=1)
    without, knowing = split_by_prior(scores["approach"])
    # An empty row sets apart those that know last year's outcome.
    rows = [*map(heading, without), *([""] if knowing else []), *map(heading, knowing)]
    names = [wrap(name, 12, break_long_words=False) for name in bands.values()]
    grid = alt.Chart(cells).encode(
        x=alt.X("band:O", axis=_band_labels(names)).scale(paddingInner=0.08),
        y=alt.Y("approach:N", axis=ROW_LABELS).scale(domain=rows, paddingInner=0.14),
    )
    # The darkest shade is a tint of the accent, so that dark figures can be read on every cell.
    shade = alt.Opacity("score:Q", legend=None).scale(domain=[0, 1], range=[0, 0.62], clamp=True)
    outline = partial(grid.mark_rect, filled=False, color=site.palette.ink)
    chart = alt.layer(
        grid.mark_rect(color=site.palette.accent).encode(opacity=shade),
        outline(strokeWidth=2).transform_filter("datum.leaders == 1"),
        outline(strokeWidth=1.2, strokeDash=[3, 2]).transform_filter("datum.leaders > 1"),
        grid.mark_text(color=site.palette.ink).encode(text="text:N"),
    ).properties(width=PLOT, height=(ROW + 2) * len(rows))
    led = [f"{name}: {who_led(own)}." for b, name in bands.items() if (own := by_band[b].ranking)]
    return Figure(
        name=f"heat-{key}",
        headline=f"{outcome.name}: {who_led(ranking)}",
        note=" ".join([f"% explained, {span}.", *led]),
        source=site.credit(outcome.source),
        drawing=draw(chart.add_params(alt.param("bands", names)), f"heat-{key}", site.palette),
        description=f"Heat map of {outcome.noun}. Its figures are under “Every score”.",
    )


def _band_labels(names: list[list[str]]) -> alt.Axis:
    """A label's further lines go below or to the right of its first, so make room for them."""
    axis = alt.Axis(orient="top", title=None, labelExpr="bands[datum.value]", labelLineHeight=LINE)
    if len(names) > 3:
        axis.labelAngle, axis.labelAlign, axis.labelBaseline = -90, "left", "middle"
        axis.labelOffset = alt.ExprRef(f"{-LINE / 2} * (length(bands[datum.value]) - 1)")
    else:
        axis.labelPadding = 6 + LINE * (max(map(len, names)) - 1)
    return axis
