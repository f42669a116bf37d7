"""Each cluster's symbol. Shape and fill tell clusters apart, so colour is never needed."""

from typing import Any

import altair as alt

from schoolpeers.figures.lines import Colour
from schoolpeers.figures.palette import Palette

COLOURS: tuple[Colour, ...] = ("ink", "accent", "second")
SHAPES = ["square", "circle", "triangle-up", "diamond", "cross", "triangle-down"]


def by_cluster(names: list[str], values: list[str], legend: alt.Legend | None = None) -> Any:
    """The arguments of a channel that gives each named cluster one of `values`, in turn."""
    in_turn = [values[position % len(values)] for position in range(len(names))]
    scale = alt.Scale(domain=names, range=in_turn)
    return {"shorthand": "name:N", "scale": scale, "legend": legend}


def hues(palette: Palette) -> list[str]:
    return [getattr(palette, colour) for colour in COLOURS]


def symbols(names: list[str], palette: Palette, legend: alt.Legend | None = None) -> dict[str, Any]:
    return {
        "shape": alt.Shape(**by_cluster(names, SHAPES, legend)),
        "fill": alt.Fill(**by_cluster(names, ["white", *hues(palette)[1:]], legend)),
        "stroke": alt.Stroke(**by_cluster(names, hues(palette), legend)),
    }
