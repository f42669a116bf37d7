"""The working behind a school's numbers."""

from math import nan
from typing import NamedTuple

from analysis.outcome_results import OutcomeResults
from analysis.residual import NEED, RACE, SCHOOL_TYPE, SIZE, Fit
from analysis.scale import to_curve
from schoolpeers.formats import difference, known, rounded
from schoolpeers.pages.school.records import School
from schoolpeers.pages.school.rows import SchoolRows
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.views.school import Arithmetic, Score

PARTS = {"need": NEED, "race": RACE, "size": SIZE, "type": SCHOOL_TYPE}
DIGITS = 2


class Angles(NamedTuple):
    year: str
    average: float
    fitted: float


class Working:
    def __init__(self, results: OutcomeResults) -> None:
        self.parts = {year: _parts_of(fit) for year, fit in results.fits.items()}
        scores = results.scores
        is_curved = results.curved and len(scores)
        angles = {name: to_curve(scores[name]) for name in ("average", "fitted") if is_curved}
        self.angles = SchoolRows(scores.assign(**angles) if is_curved else scores[:0], Angles)


@once_per_site
def _workings(site: Site) -> dict[str, Working]:
    return {key: Working(results) for key, results in site.shown.outcomes.items()}


def arithmetic(site: Site, school: School) -> Arithmetic:
    key, year = school.outcome.key, school.year
    working, fit = _workings(site)[key], site.shown.outcomes[key].fits.get(year)
    now, standing = school.history.get(year), school.standing.get(year)
    score, reading = school.scores.get(year), school.readings.get(year)
    angles = working.angles.by_year(school.about.school_id).get(year)
    adjusted = site.shown.facts.adjusted
    return Arithmetic(
        numerator=now.numerator if now and not now.students_filled else nan,
        percentile=standing.peer_percentile if standing else nan,
        compared=len(adjusted[year]) if year in adjusted else 0,
        terms=_terms(score, working.parts[year]) if score else [],
        uses_race="race" in working.parts.get(year, ()),
        spread=fit.spread if fit else nan,
        nearby_gap=reading.nearby_gap if reading and known(reading.nearby_shared) else nan,
        angles=angles[1:] if angles else None,
    )


def _parts_of(fit: Fit) -> list[str]:
    terms = {str(term).partition("=")[0] for term in fit.coefficients.index}
    return [part for part, columns in PARTS.items() if terms.intersection(columns)]


def _terms(score: Score, parts: list[str]) -> list[tuple[str, float]]:
    """As they are printed, with whatever makes them add up."""
    terms = [(part, rounded(getattr(score, f"from_{part}"), DIGITS)) for part in parts]
    added = difference(score.fitted, score.average, DIGITS)
    extras = {
        "rounding": rounded(added - sum(points for _, points in terms), DIGITS),
        "limit": difference(score.expected, score.fitted, DIGITS),
    }
    return terms + [(name, points) for name, points in extras.items() if points]
