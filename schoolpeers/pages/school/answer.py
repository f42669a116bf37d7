"""The choices behind a school's copyable sentences, which templates/school/answer.html words."""

from dataclasses import dataclass

from analysis.alerts import DOUBTS_THE_RATE
from analysis.settings import Method, Years, shift_year
from schoolpeers.formats import difference, known, needs_decimal, rounded
from schoolpeers.pages.school.records import School
from schoolpeers.pages.school.rows import Row


@dataclass(frozen=True, slots=True)
class Answer:
    digits: int
    previous: float | None
    """The rate the year before, where it can be compared."""
    disagrees: bool
    doubts: list[Row]


def answer(school: School, years: Years, method: Method) -> Answer:
    now = school.now
    if now is None or not known(now.rate):
        return Answer(0, None, False, [])
    score, standing = school.scores.get(now.year), school.standing.get(now.year)
    previous = _previous_rate(school, now, years)
    return Answer(
        digits=_digits(now.rate, previous, score),
        previous=previous,
        disagrees=bool(score and standing and _disagree(score, standing, method)),
        doubts=[
            row for row in school.alerts if row.year == now.year and row.kind in DOUBTS_THE_RATE
        ],
    )


def _previous_rate(school: School, now: Row, years: Years) -> float | None:
    before = school.history.get(shift_year(now.year, -1))
    if before is None or not known(before.rate) or before.source != now.source:
        return None
    return None if {before.year, now.year} & set(years.excluded) else before.rate


def _digits(rate: float, previous: float | None, score: Row | None) -> int:
    """Whole numbers, unless they would put a rate that is outside its range on the range's edge."""
    fewest = int(needs_decimal(rate) or (previous is not None and needs_decimal(previous)))
    if score is None or not score.range_side:
        return fewest
    edge = score.range_high if score.range_side == "higher" else score.range_low
    return next((n for n in range(fewest, 4) if rounded(rate, n) != rounded(edge, n)), 4)


def _disagree(score: Row, standing: Row, method: Method) -> bool:
    """One comparison is emphatic, and the other points the other way."""
    percentile = standing.peer_percentile
    if standing.loose or not known(percentile):
        return False
    above_peers = 50 - percentile
    emphatic = bool(score.range_side) or abs(above_peers) >= 50 - method.disagree_tail
    return emphatic and above_peers * difference(score.rate, score.expected, 0) < 0
