"""The choices behind a school's copyable sentences, which templates/school/answer.html words."""

from dataclasses import dataclass

from analysis.alerts import DOUBTS_THE_RATE
from analysis.settings import Method, shift_year
from schoolpeers.formats import difference, known, needs_decimal, rounded
from schoolpeers.pages.school.records import School
from schoolpeers.pages.school.rows import Row


@dataclass(frozen=True, slots=True)
class Answer:
    digits: int
    previous: float | None
    """The rate the year before, where it can be compared."""
    direction: str
    disagrees: bool
    doubts: list[Row]


def answer(school: School, method: Method) -> Answer:
    now = school.now
    if now is None or not known(now.rate):
        return Answer(0, None, "", False, [])
    score, standing = school.scores.get(now.year), school.standing.get(now.year)
    change = school.change(shift_year(now.year, -1), now.year)
    previous = change.rate_before if change else None
    return Answer(
        digits=_digits(now.rate, previous, score),
        previous=previous,
        direction=change.direction if change else "",
        disagrees=bool(score and standing and _disagree(score, standing, method)),
        doubts=[
            row for row in school.alerts if row.year == now.year and row.kind in DOUBTS_THE_RATE
        ]
        + (school.jumps(change.since, change.year) if change else []),
    )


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
