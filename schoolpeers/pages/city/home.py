"""The home page: search, then the city's picture."""

from typing import Any

import altair as alt
import pandas as pd
from markupsafe import Markup

from analysis.recovery import of_adjusted_sectors
from analysis.sums import gap_counts, rates_by_decile
from schoolpeers.formats import MINUS, percent
from schoolpeers.pages.city.area import summary
from schoolpeers.pages.city.groups import groups, whole_city
from schoolpeers.pages.listings import sectors_in_order
from schoolpeers.pages.site import Site
from schoolpeers.views.links import HOME

GAP_BIN = 5
# With fewer schools in a decile, its median and its band say nothing.
FEWEST = 5
SIZE = {"width": 295, "height": 185}


def home_page(site: Site) -> str:
    facts, areas = site.shown.facts, groups(site)
    deciles = rates_by_decile(facts.standing, site.config.years.latest)
    gaps = gap_counts(of_adjusted_sectors(facts.recovery), GAP_BIN)
    return site.render(
        "city/home.html",
        HOME,
        **summary(site, whole_city(site)),
        places={kind: list(areas[kind].values()) for kind in ("region", "district")},
        sectors=[areas["sector"][name] for name in sectors_in_order(site)],
        deciles=list(deciles.itertuples()),
        need_chart=_need_chart(site, deciles) if deciles["schools"].min() >= FEWEST else None,
        provisional=facts.provisional_year,
        gaps=list(gaps.itertuples()),
        recovery_chart=_recovery_chart(site, gaps) if len(gaps) else None,
    )


def _need_chart(site: Site, deciles: pd.DataFrame) -> Markup:
    drawn = deciles[["decile", "low", "median", "high"]]
    base = alt.Chart(drawn.assign(text=drawn["median"].map(percent))).encode(
        x=alt.X("decile:O", title="Need decile: 1 is the least need, 10 the most")
    )
    axis = alt.Axis(title=None, tickCount=5, labelExpr="datum.value + '%'")
    ranges = base.mark_bar(size=25, opacity=0.18).encode(
        y=alt.Y("low:Q", axis=axis, scale=alt.Scale(zero=True)), y2="high:Q"
    )
    medians = base.mark_tick(size=25, thickness=3, opacity=1).encode(y="median:Q")
    labels = base.mark_text(dy=-10, fontSize=11, fontWeight="bold").encode(
        y="median:Q", text="text:N"
    )
    description = "Chronic absence by need decile. The table that follows has the numbers."
    return site.chart((ranges + medians + labels).properties(**SIZE), "need", description)


def _recovery_chart(site: Site, gaps: pd.DataFrame) -> Markup:
    baseline, palette = site.config.years.baseline, site.palette
    # Room on both sides of zero for the labels, however lopsided the gaps are.
    reach = max(-gaps["low"].min(), gaps["high"].max())
    domain = [min(gaps["low"].min(), -reach / 2), max(gaps["high"].max(), reach / 2)]
    signed = f"datum.value > 0 ? '+' + datum.value : replace(datum.value, '-', '{MINUS}')"
    x = alt.X(
        "low:Q",
        title=f"Percentage points from the school’s {baseline} rate",
        scale=alt.Scale(domain=[float(end) for end in domain], nice=False),
        axis=alt.Axis(grid=False, tickCount=5, labelExpr=signed),
    )
    y = alt.Y("schools:Q", axis=alt.Axis(title=None, tickCount=4, tickMinStep=1))
    colour = alt.when(alt.datum.high <= 0).then(alt.value(palette.accent))
    bars = (
        alt.Chart(gaps)
        .mark_bar(stroke="white")
        .encode(x=x, x2="high:Q", y=y, y2=alt.datum(0))
        .encode(color=colour.otherwise(alt.value(palette.second)))
    )
    zero = alt.Chart(pd.DataFrame({"low": [0]})).encode(x=x)
    words: dict[str, Any] = {"y": -10, "fontWeight": "bold"}
    chart = alt.layer(
        bars,
        zero.mark_rule(color=palette.ink),
        zero.mark_text(text="← At or under", align="right", dx=-6, color=palette.accent, **words),
        zero.mark_text(text="Higher →", align="left", dx=6, color=palette.second, **words),
    )
    description = f"Schools by their gap from {baseline}. The table that follows has the numbers."
    return site.chart(chart.properties(**SIZE), "recovery", description)
