"""The one renderer of Altair charts, and the look that they share."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import altair as alt
import vl_convert
from markupsafe import Markup, escape

from schoolpeers.folder.config import Newsroom

# An SVG scales as a whole. At this width its type can be read on a phone and on a desktop.
WIDTH = 400
FONT = "Helvetica, Arial, sans-serif"

alt.data_transformers.disable_max_rows()


@dataclass(frozen=True)
class Palette:
    accent: str
    second: str
    ink: str = "#1c2426"
    muted: str = "#566266"
    context: str = "#a3afb2"
    rule: str = "#dde3e4"

    @classmethod
    def of(cls, newsroom: Newsroom) -> "Palette":
        return cls(newsroom.accent, newsroom.second)


def render_chart(chart: alt.TopLevelMixin, name: str, description: str, palette: Palette) -> Markup:
    """An inline SVG. `name` is unique in its page; `description` is its text equivalent."""
    spec = chart.to_dict(validate=False)
    spec["config"] = _look(palette)
    return _draw(json.dumps(spec), name, description)


# In `serve`, an edit to a page's words leaves its charts as they were.
@lru_cache(maxsize=32)
def _draw(spec: str, name: str, description: str) -> Markup:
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
    size = re.search(r'viewBox="[^"]*"', svg)
    opening = (
        f'<svg class="chart" role="img" aria-label="{escape(description)}" {size and size[0]}>'
    )
    return Markup(opening + svg.partition(">")[2])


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
