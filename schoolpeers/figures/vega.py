"""The one renderer of Altair charts, for those that appear once, and the look that they share.

Altair is slow to import, so a section imports its charts inside the function that needs them.
"""

import json
import re
from functools import lru_cache
from typing import Any

import altair as alt
import vl_convert
from markupsafe import Markup

from schoolpeers.figures.drawn import Drawn, stop_if_charts_cannot_start
from schoolpeers.figures.palette import Palette

# An SVG scales as a whole. At this width its type can be read on a phone and on a desktop.
WIDTH = 400
FONT = "Helvetica, Arial, sans-serif"

alt.data_transformers.disable_max_rows()


def draw(chart: alt.TopLevelMixin, name: str, palette: Palette) -> Drawn:
    """`name` is unique in its page."""
    spec = chart.to_dict(validate=False)
    spec["config"] = _look(palette)
    return _draw(json.dumps(spec), name)


# In `serve`, an edit to a page's words leaves its charts as they were.
@lru_cache(maxsize=32)
def _draw(spec: str, name: str) -> Drawn:
    stop_if_charts_cannot_start()
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    # Vega numbers its clip paths and gradients per process, which would make builds differ.
    numbers: dict[str, int] = {}
    svg = re.sub(
        r'(?<=id=")(?:clip|gradient_)\d+|(?<=url\(#)(?:clip|gradient_)\d+',
        lambda old: f"{name}-{numbers.setdefault(old[0], len(numbers))}",
        svg,
    )
    # Two decimals of a pixel are plenty. More would give away each point's exact values.
    svg = re.sub(r' (?:d|transform|opacity)="[^"]*"', _two_decimals, svg)
    opening, _, marks = svg.removesuffix("</svg>").partition(">")
    return Drawn(re.findall(r'viewBox="([^"]*)"', opening)[0], Markup(marks))


def _two_decimals(attribute: re.Match[str]) -> str:
    return re.sub(r"(\.\d\d)\d+(?![\de])", r"\1", attribute[0])


def _look(palette: Palette) -> dict[str, Any]:
    type_sizes = {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal"}
    type_colours = {"labelColor": palette.muted, "titleColor": palette.muted}
    guide = {**type_sizes, **type_colours, "aria": False}
    return {
        # Aria labels would carry every point's values: a bulk table in disguise.
        "aria": False,
        "mark": {"aria": False, "color": palette.accent},
        "font": FONT,
        "background": "transparent",
        "padding": 4,
        "view": {"stroke": None, "continuousWidth": WIDTH - 50, "continuousHeight": 230},
        "axis": {**guide, "gridColor": palette.rule, "domain": False, "ticks": False},
        "axisX": {"labelPadding": 6, "labelAngle": 0},
        "axisY": {"labelPadding": 6},
        "legend": {**guide, "orient": "top"},
        "header": {**type_sizes, "labelColor": palette.ink, "titleColor": palette.ink},
        "text": {"fontSize": 12, "color": palette.ink},
    }
