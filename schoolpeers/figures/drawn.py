"""A chart that Altair has drawn. It is apart from vega.py, which is slow to import."""

import sys
from dataclasses import dataclass
from typing import ClassVar

from markupsafe import Markup

from schoolpeers.errors import UserError

# vl-convert's JavaScript engine reserves 64 GB of addresses, and kills the process if it cannot.
LEAST_ADDRESS_SPACE = 72 * 2**30


@dataclass(frozen=True)
class Drawn:
    template: ClassVar[str] = "figures/drawn.html"
    view_box: str
    marks: Markup


def stop_if_charts_cannot_start() -> None:
    if sys.platform == "win32":
        return
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    if limit != resource.RLIM_INFINITY and limit < LEAST_ADDRESS_SPACE:
        raise UserError(
            f"Charts cannot be drawn under `ulimit -v {limit // 1024}`: their renderer reserves"
            " 64 GB of addresses, though it uses very little. Run this without that limit, or with"
            f" one of {LEAST_ADDRESS_SPACE // 1024} or more. A container's memory limit is fine."
        )
