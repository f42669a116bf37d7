"""A page for an iframe, for each figure that is not one school's."""

from collections.abc import Iterable
from functools import partial

from schoolpeers.pages.site import Pages
from schoolpeers.views.figure import Figure
from schoolpeers.views.page import Page


def embed_pages(figures: Iterable[Figure]) -> Pages:
    """Each figure's `embed` is its `chart_path`."""
    return {f.embed: partial(Page, "embed/chart.html", f, f.headline) for f in figures}
