"""Phrases that several sections share. pages/warnings.py has those about one school's figures."""

from collections.abc import Iterable

from analysis.outcome import Outcome
from analysis.reading import Reading
from schoolpeers.formats import percent, points, rounded
from schoolpeers.pages.site import Site

EXACTLY_EXTREME = "A rate of exactly 0 or 100% is usually a fault in the records."
LATE = "Each year’s figure is of a class that graduated earlier."
OFTEN_CHANGES = "On this data, a school’s reading often changes from year to year."
MODELS = {True: "with race", False: "without race"}
READINGS: dict[str, str] = {
    Reading.LOWER: "Lower",
    Reading.NO_CLEAR_DIFFERENCE: "No clear difference",
    Reading.MIXED: "Mixed",
    Reading.HIGHER: "Higher",
}


def sentences(*parts: object) -> str:
    """Each text once. Anything else is left out, so a part can be `condition and "Text."`."""
    return " ".join(dict.fromkeys(part for part in parts if isinstance(part, str) and part))


def share_of(outcome: Outcome, who: str = "") -> str:
    """`share of students who were chronically absent`, with the outcome's definition."""
    return f"share of {who or outcome.who} who {outcome.predicate()}"


def rose_or_fell(change: float) -> str:
    if not rounded(change, 1):
        return "did not change"
    return f"{'rose' if change > 0 else 'fell'} {points(change)}"


def percent_span(shares: Iterable[float]) -> str:
    """`41% to 55%`, or one figure where the ends are alike."""
    ordered = sorted(shares)
    return " to ".join(dict.fromkeys(map(percent, (ordered[0], ordered[-1]))))


def year_name(site: Site, year: str) -> str:
    return f"{year} (provisional)" if year == site.shown.facts.provisional_year else year


def school_type(site: Site, grade_band: str, admission: str) -> str:
    return ", ".join(site.label(key) for key in (grade_band, admission) if key)


def place_names(site: Site, region: str, district: str) -> list[str]:
    names = (site.label.area("region", region), site.label.area("district", district))
    return list(dict.fromkeys(filter(None, names)))
