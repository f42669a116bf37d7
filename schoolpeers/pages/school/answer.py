"""The top of a school's page, which Compare and the readers' look-up share."""

from math import nan

from analysis.alerts import DOUBTS_THE_RATE
from schoolpeers.figures.dots import Dots, Marker
from schoolpeers.formats import known, needs_decimal, percent, rounded, year_before
from schoolpeers.pages.listings import About
from schoolpeers.pages.school.records import (
    ChangeRow,
    School,
    Standing,
    kept_for_one_school,
    outcome_rows,
    school_record,
)
from schoolpeers.pages.site import Site
from schoolpeers.views.answer import Answer, Change, Difference, NoReading, Peers, Rate, Reading

MOST_DIGITS = 4


@kept_for_one_school
def answer(site: Site, school_id: str, outcome: str) -> Answer:
    """For any school, and any outcome of `site.shown.outcomes`."""
    school, rows = school_record(site, school_id, outcome), outcome_rows(site)[outcome]
    about, year, years = school.about, school.year, site.config.years
    now, score = school.history.get(year), school.scores.get(year)
    rate = now.published if now else Rate(year, nan, "missing")
    expected = score.expected if score else nan
    peers, reading = _peers(school.standing.get(year)), _reading(site, school)
    last_year = next((c for c in school.changes if c[:2] == (year_before(year), year)), None)

    printed = [rate.value, *([last_year.rate_before] if last_year else [])]
    told_apart = [expected] if reading and reading.model_side else []
    if peers and reading and reading.kind == reading.model_side:
        told_apart.append(peers.mean)
    digits = digits_to_tell(rate.value, told_apart, int(any(map(needs_decimal, printed))))

    newest = next((row for row in reversed(school.history.values()) if row.is_given), None)
    is_newer = newest and newest.year > max(year, years.latest)
    latest = school.history.get(rows.latest)
    lacking = latest.published if latest else Rate(rows.latest, nan, "missing")
    doubts = [each for each in school.alerts if each.year == year and each.kind in DOUBTS_THE_RATE]
    return Answer(
        school_id=school_id,
        name=about.name,
        place=place_of(site, about),
        sector=about.sector,
        outcome=school.outcome,
        rate=rate,
        students=now.students if now else nan,
        students_filled=bool(now and now.students_filled),
        digits=digits,
        reading=reading,
        no_reading=_no_reading(site, school),
        expected=expected,
        peers=peers,
        dots=peers and _dots(school, peers, digits),
        change=last_year and as_printed(last_year, rate.value, digits),
        provisional=bool(now and now.borrowed),
        newer=newest.published if newest and is_newer else None,
        lacks_latest=lacking if year < rows.latest else None,
        may_have_closed=max([*school.attending, *school.history], default="") < years.latest,
        doubts=doubts + (school.jumps(last_year.since, year) if last_year else []),
        source=now.source if now else "",
    )


def place_of(site: Site, about: About) -> str:
    kind, name = ("region", about.region) if about.region else ("district", about.district)
    return site.label.area(kind, name)


def digits_to_tell(value: float, others: list[float], fewest: int = 0) -> int:
    """The fewest decimals at which a value is printed unlike each of the others."""
    for digits in range(fewest, MOST_DIGITS):
        if all(rounded(value, digits) != rounded(other, digits) for other in others):
            return digits
    return MOST_DIGITS


def as_printed(change: ChangeRow, rate: float, digits: int) -> Change:
    looks_alike = rounded(rate, digits) == rounded(change.rate_before, digits)
    return Change(change.since, change.rate_before, "" if looks_alike else change.direction)


def rank_words(peers: Peers) -> str:
    """What comes before "similar schools"."""
    if not peers.passed:
        return f"the same as at all {peers.total}"
    if not peers.side:
        return f"in the middle of {peers.total}"
    some = "all" if peers.passed == peers.total else f"{peers.passed} of"
    return f"{peers.side} than at {some} {peers.total}"


def _peers(row: Standing | None) -> Peers | None:
    if row is None or not row.peer_count:
        return None
    widest = Difference(row.widest_share, row.widest_own, row.widest_mark, row.widest_peers)
    return Peers(
        total=row.peer_count,
        lower=row.peers_lower,
        higher=row.peers_higher,
        mean=row.peer_mean,
        is_ranked=known(row.peer_percentile),
        loose=row.loose,
        own_sector=row.own_sector,
        widest=widest if widest.share else None,
    )


def _reading(site: Site, school: School) -> Reading | None:
    if not (row := school.readings.get(school.year)):
        return None
    record = site.shown.outcomes[school.outcome.key].track_record
    return Reading(
        kind=row.reading,
        run=row.run,
        model_side=row.model_side,
        side_among_peers=row.side_among_peers,
        peers_usable=row.peers_usable,
        within_chance=row.within_chance,
        why_mixed=row.why_mixed,
        often_changes=bool(row.run and record and record.often_changes),
    )


def _no_reading(site: Site, school: School) -> NoReading:
    if now := school.history.get(school.year):
        return now.no_reading
    return "no_rate" if school.about.sector in site.config.method.adjusted_sectors else "sector"


def _dots(school: School, peers: Peers, digits: int) -> Dots:
    rate = school.history[school.year].rate
    average = Marker(peers.mean, f"Their average, {percent(peers.mean, digits)}")
    return Dots(
        rates=[peer.rate for peer in school.peers],
        own=Marker(rate, f"This school, {percent(rate, digits)}"),
        average=average if known(peers.mean) else None,
    )
