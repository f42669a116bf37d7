"""The phrases that these pages' headlines and sentences share."""

from analysis.outcome import Outcome
from analysis.rate_series import Change, Level, RateSeries, Unlike
from schoolpeers.formats import count, difference, higher_or_lower, listed, published, signed
from schoolpeers.pages.words import sentences, share_of
from schoolpeers.views.table import Cell

ROUNDING = "≈0"
JUMPED = "Poverty, enrollment or grades jumped at half of these schools or more after {}."
WHY_NOT = {
    Unlike.BREAK: "the way of counting changed",
    Unlike.NO_SAME_SCHOOLS: "the two years are not of the same schools",
    Unlike.EXTREME_RATE: "a rate of exactly 0 or 100% is usually a fault in the records",
    Unlike.OTHER_SIZE: "the number of students counted changed too much",
    Unlike.BOUND: "one of the rates is given only as a bound",
}


def rate_text(level: Level) -> str:
    return published(level.rate, level.mark, level.decimals)


def rate_cell(level: Level | None, digits: int = 1) -> Cell:
    """For a column of `digits` decimals. A rate with fewer is text, so that it gains none."""
    if level is None:
        return None
    return level.rate if level.decimals == digits and not level.mark else rate_text(level)


def share_who(outcome: Outcome, who: str = "") -> str:
    """The subject of a sentence, with the comma that closes a definition."""
    return f"the {share_of(outcome, who)}{',' if outcome.definition else ''}"


def what_is_drawn(outcome: Outcome) -> str:
    return f"The {share_of(outcome)}."


def basis_name(is_official: bool) -> str:
    return "Official" if is_official else "Sum of schools"


def counted(is_official: bool, summed: str, schools: float | None = None) -> str:
    """Ends a sentence that gives a rate."""
    if is_official:
        return "by the official count"
    return f"in a sum of {count(schools, summed) if schools else summed + 's'}"


def if_summed(is_official: bool) -> str:
    """Ends a headline that may stand beside one of official figures."""
    return "" if is_official else ", in a sum of schools"


def basis_note(is_official: bool, summed: str) -> str:
    return "Official figures." if is_official else f"Sums of {summed}s, not official totals."


def against(change: Change, digits: int = 1) -> str:
    """`1.5 points lower than`, for a year or a rate to follow."""
    points = difference(change.after, change.before, digits)
    if not (change.is_clear and points):
        return "about the same as"
    return f"{higher_or_lower(points, digits)} than"


def same_schools(change: Change) -> str:
    return f"the {count(change.same_schools, 'school')} with a comparable rate in both years"


def change_cell(change: Change | None, digits: int = 1) -> float | str | None:
    if change is None or change.why_not:
        return None
    points = difference(change.after, change.before, digits)
    return points if change.is_clear or not points else ROUNDING


def change_text(change: Change | None) -> str:
    """For a chart. A star marks a change that is like for like."""
    cell = change_cell(change)
    text = cell if isinstance(cell, str) else signed(cell)
    return f"{text}*" if change and change.same_schools else text


def changes_text(series: RateSeries, outcome: Outcome, subject: str = "That") -> str:
    """What follows a sentence that gives the series' leading rate."""
    changes, digits = series.changes.values(), series.now.decimals
    whole = [
        f"{against(each, digits)} in {each.since}"
        for each in changes
        if not (each.why_not or each.same_schools)
    ]
    matched = [
        f"At {same_schools(each)}, it was {against(each)} in {each.since}."
        for each in changes
        if each.same_schools
    ]
    reasons: dict[str, list[str]] = {}
    for each in changes:
        if each.why_not:
            is_test = outcome.is_test and not outcome.is_comparable(each.since)
            reason = "states change their tests" if is_test else WHY_NOT[each.why_not]
            reasons.setdefault(reason, []).append(each.since)
    unstated = [f"It is not set against {listed(y, 'or')}: {why}." for why, y in reasons.items()]
    return sentences(f"{subject} is {listed(whole)}." if whole else "", *matched, *unstated)


def doubts_of(series: RateSeries | None) -> list[str]:
    """About its leading year."""
    if series is None:
        return []
    found = []
    if series.year in series.partial:
        found.append(f"Many students counted the year before are not in the {series.year} sum.")
    if since := min((c.since for c in series.changes.values() if c.jumped), default=None):
        found.append(JUMPED.format(since))
    return found
