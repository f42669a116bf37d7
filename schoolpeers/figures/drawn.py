"""A chart that Altair has drawn. It is apart from vega.py, which is slow to import."""

from dataclasses import dataclass
from typing import ClassVar

from markupsafe import Markup


@dataclass(frozen=True)
class Drawn:
    template: ClassVar[str] = "figures/drawn.html"
    view_box: str
    marks: Markup
