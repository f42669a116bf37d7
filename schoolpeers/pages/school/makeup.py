"""Who attends a school: beside its peers, and over the years."""

from math import exp, nan
from typing import NamedTuple

from analysis.composition import MENTIONED_ONLY, Course
from analysis.makeup import NEED_OR_POVERTY
from analysis.outcome import ABSENCE
from analysis.tables import NEED_SHARES, PEER_SHARES, SHARES
from schoolpeers.formats import known, number, percent, published, signed, upper_first
from schoolpeers.pages.school.answer import digits_to_tell
from schoolpeers.pages.school.records import School, Share, outcome_rows, school_record, schools_of
from schoolpeers.pages.school.rows import SchoolRows
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.pages.warnings import share_name
from schoolpeers.views.answer import Answer
from schoolpeers.views.school import Composition, Makeup, Move, Need, Steadiness
from schoolpeers.views.table import Cell, Column, Table


class Drift(NamedTuple):
    measure: str
    start: float
    end: float
    change: float
    moved: bool
    start_bounded: bool
    end_bounded: bool
    course: str

    @property
    def is_bounded(self) -> bool:
        return self.start_bounded or self.end_bounded


class Drifts:
    def __init__(self, site: Site) -> None:
        facts = site.shown.facts
        self.rows = SchoolRows(facts.drift, Drift)
        self.rows_from_baseline = SchoolRows(facts.drift_from_baseline, Drift)
        self.kinds = facts.steadiness.to_dict()
        self.kinds_from_baseline = facts.steadiness_from_baseline.to_dict()


drifts_of = once_per_site(Drifts)


def need(site: Site, school: School) -> Need | None:
    attending = school.attending.get(school.year)
    if not attending or not attending.has_demographics:
        return None
    # A school has one decile, whether or not it is compared on this outcome.
    standing = school_record(site, school.about.school_id, ABSENCE).standing.get(school.year)
    schools = schools_of(site)
    shares = schools.shares(attending)
    given = [share for share in reversed(NEED_OR_POVERTY) if known(shares[share].value)]
    main = given[0] if given else "pct_poverty"
    return Need(
        decile=standing.decile if standing else nan,
        main_share=f"{site.label(main)} {published(*shares[main][:2])}",
        ranked_on=[site.label(share) for share in NEED_SHARES if share in schools.given_shares],
    )


def makeup(site: Site, school: School, found: Answer) -> Makeup | None:
    attending, standing = school.attending.get(school.year), school.standing.get(school.year)
    if not attending or not attending.has_demographics:
        return None
    label, given = site.label, schools_of(site).given_shares
    own = schools_of(site).shares(attending)
    theirs = outcome_rows(site)[school.outcome.key].peer_shares(standing) if standing else {}
    rows: list[list[Cell]] = [
        [upper_first(label(share)), published(*own[share][:2]), percent(theirs.get(share))]
        for share in given
    ]
    enrollments = attending.enrollment_given, standing.peer_enrollment if standing else None
    rows.append([upper_first(label("enrollment")), *map(number, enrollments)])
    headings = ["This school", "Average of similar schools"][: 2 if found.peers else 1]
    widest = found.peers.widest if found.peers else None
    provisional = ", provisional" if found.provisional else ""
    return Makeup(
        table=Table(
            f"Makeup of students, {school.year}{provisional}",
            [Column("Share of students"), *(Column(heading, "number") for heading in headings)],
            [row[: 1 + len(headings)] for row in rows],
        ),
        widest=widest,
        widest_name=share_name(label, widest.share) if widest else "",
        unmatched=[label(key) for key in (*given, "enrollment") if key not in PEER_SHARES],
        lacking=[label(share) for share in SHARES if share not in given],
        stand_ins=[
            f"{upper_first(label(share))}: {published(*own[share][:2])}."
            f" The comparisons {_stand_in(own[share], theirs[share])}."
            for share in given
            if standing and own[share].mark
        ],
    )


def _stand_in(share: Share, at_peers: float) -> str:
    if share.mark in ("above", "below"):
        return "use that bound" if share.mark == "above" else "use a stand-in under that bound"
    if share.carried:
        return "use the school’s own share of the year before"
    return "use the typical share at schools of its kind" if known(at_peers) else "leave it out"


def composition(site: Site, school: School) -> Composition:
    years, method, key = site.config.years, site.config.method, school.about.school_id
    drifts = drifts_of(site)
    rows, kind = drifts.rows.all(key), drifts.kinds.get(key)
    from_baseline = years.baseline != years.composition_start and drifts.kinds_from_baseline.get(
        key
    )
    housing = (
        r.change for r in rows if r.measure == MENTIONED_ONLY and r.moved and not r.is_bounded
    )
    factor = exp(method.composition_log_enrollment)
    found = Composition(
        steadiness=Steadiness(kind, _moves(site, rows)) if kind else None,
        why_not="",
        from_baseline=Steadiness(from_baseline, _moves(site, drifts.rows_from_baseline.all(key)))
        if from_baseline
        else None,
        housing_change=next(housing, nan),
        table=_drift_table(site, school, rows) if rows else None,
        most_growth=100 * factor - 100,
        most_shrinkage=100 - 100 / factor,
    )
    if kind:
        return found
    if school.about.sector not in method.adjusted_sectors:
        return found._replace(why_not="sector")
    if not (years.composition_start and years.endpoint):
        return found._replace(why_not="no_years")
    return found._replace(why_not="missing_share" if rows else "missing_year")


def _moves(site: Site, rows: list[Drift]) -> list[Move]:
    return [
        Move(
            name=share_name(site.label, row.measure),
            side="higher" if row.change > 0 else "lower",
            is_uneven=row.course == Course.UNEVEN,
            is_bounded=row.is_bounded,
        )
        for row in rows
        if row.moved and row.measure != MENTIONED_ONLY
    ]


def _drift_table(site: Site, school: School, drifts: list[Drift]) -> Table:
    years = site.config.years
    three = [school.attending[year] for year in (years.composition_start or "", *years.endpoint)]
    shares = [schools_of(site).shares(year) for year in three]
    rows = []
    for row in drifts:
        if row.measure == "enrollment":
            cells = [number(year.enrollment_given) for year in three]
        else:
            cells = [published(*year[row.measure][:2], 1) for year in shares]
        change = _change(row, site.config.method.composition_points)
        rows.append([upper_first(site.label(row.measure)), *cells, change])
    headings = [*(year.year for year in three), "Change"]
    columns = [Column("Measure"), *(Column(heading, "number") for heading in headings)]
    return Table("Who attends, then and now", columns, rows)


def _change(row: Drift, limit: float) -> str:
    if not known(row.change):
        return "counted differently" if row.course == Course.BREAK else "unknown"
    if row.measure == "enrollment":
        return f"{signed(100 * (row.end / row.start - 1))}%"
    if row.is_bounded:
        return ("up" if row.change > 0 else "down") if row.moved else "hidden"
    # A change that is just short of a move must not be printed as one.
    return signed(row.change, 1 if row.moved else digits_to_tell(abs(row.change), [limit], 1))
