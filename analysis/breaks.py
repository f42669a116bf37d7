"""Years from which a figure is counted in a new way, so that no change is measured across them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Break:
    measure: str
    """`absence`, another outcome's key, a share such as `pct_poverty`, or `enrollment`."""
    year: str
    """The first year on the new footing."""
    school_ids: frozenset[str] = frozenset()
    """Empty where it concerns every school."""
