"""What the page calls approaches and outcomes, and the order that it lists them in."""

from collections.abc import Iterable

from analysis.approaches.catalogue import APPROACHES, Family
from analysis.approaches.samples import ABSENCE
from schoolpeers.folder.layout import GRADE_BANDS
from schoolpeers.formats import upper_first

OUTCOME_NAMES = {
    ABSENCE: "chronic absence",
    "ela": "English (ELA)",
    "math": "math",
    "graduation": "graduation",
}


def is_yardstick(code: str) -> bool:
    return APPROACHES[code].family == Family.YARDSTICK


def name(code: str) -> str:
    """In a sentence: `k-means (2)`."""
    return APPROACHES[code].name + ("" if is_yardstick(code) else f" ({code})")


def heading(code: str) -> str:
    """At the head of a row: `2. K-means`."""
    return ("" if is_yardstick(code) else f"{code}. ") + upper_first(APPROACHES[code].name)


def in_order(codes: Iterable[str]) -> list[str]:
    """Those that know last year's outcome come last."""
    wanted = set(codes)
    listed = [code for code in APPROACHES if code in wanted]
    return sorted(listed, key=lambda code: APPROACHES[code].uses_prior)


def youngest_first(bands: Iterable[str]) -> list[str]:
    wanted = set(bands)
    return [band for band in GRADE_BANDS if band in wanted] + sorted(wanted - set(GRADE_BANDS))
