"""A page for an iframe, for each figure that is not one school's."""

from collections.abc import Callable, Iterable
from functools import partial

from schoolpeers.pages.site import Pages
from schoolpeers.views.figure import Figure
from schoolpeers.views.links import chart_path
from schoolpeers.views.page import Page


def embed_pages(figures: Iterable[Figure]) -> Pages:
    """Each figure's `embed` is its `chart_path`."""
    return {f.embed: partial(_page, f) for f in figures}


def embed_pages_on_demand(figures: dict[str, Callable[[], Figure]]) -> Pages:
    """By name. For figures that are slow to draw."""
    return {chart_path(name): partial(_drawn_page, draw) for name, draw in figures.items()}


def _drawn_page(draw: Callable[[], Figure]) -> Page:
    return _page(draw())


def _page(figure: Figure) -> Page:
    return Page("embed/chart.html", figure, figure.headline)
