"""Alerts and other warnings about a school's figures. Every page and download words them here."""

from collections import defaultdict
from functools import cache, partial
from typing import NamedTuple

from analysis.alerts import Alert as Kind
from analysis.jumps import Jump
from analysis.outcome import Measure, Outcome
from analysis.settings import Method
from analysis.tables import RACE_SHARES
from schoolpeers.formats import as_set, count, number, percent, published, year_before
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.views.answer import Alert, Difference
from schoolpeers.views.labels import Labels

NOT_VALIDATED = "The official comparison for this year has not been validated."


class Caution(NamedTuple):
    kind: str
    """An alert's kind, `loose`, `provisional` or `not_validated`."""
    text: str

    @property
    def tells_the_gap(self) -> bool:
        """A public table of many schools must leave such a one out."""
        return self.kind == Kind.FAR_UNDER


def alert_sentence(alert: Alert, outcome: Outcome, method: Method) -> str:
    """It can stand alone. Any row of an `alerts` table will do for `alert`."""
    year, before = alert.year, year_before(alert.year)
    records = "attendance was" if outcome.from_attendance else "it was"
    match alert.kind:
        case Kind.EXTREME:
            low, high = as_set(method.alert_extreme), as_set(100 - method.alert_extreme)
            size = f"under {low}%" if alert.rate < 50 else f"over {high}%"
            return f"The {year} rate is {size}, which can reflect how {records} recorded."
        case Kind.FAR_UNDER:
            part = "under a third" if method.alert_times_under == 3 else "a small fraction"
            size = f"{part} of the expected rate"
            return f"The {year} rate is {size}, which can reflect how {records} recorded."
        case Kind.SWING:
            return (
                f"The rate {'rose' if alert.rate > alert.value else 'fell'} by"
                f" {as_set(method.alert_swing)} points or more from {before} to {year},"
                " a swing that can reflect a change in record-keeping."
            )
        case Kind.TURNOVER:
            return (
                f"Turnover was high in {year}: {count(alert.students, 'student')} were counted"
                f" over the year, against an enrollment of {number(alert.value)}."
            )
        case Kind.FEW_TESTED:
            return (
                f"Only {count(alert.students, 'student')} took this test in {year}, against"
                f" {number(alert.value)} in the other subject, so it may not stand for the school."
            )
        case Jump.POVERTY:
            return (
                f"Its poverty share {'rose' if alert.after > alert.value else 'fell'} by"
                f" {as_set(method.alert_poverty)} points or more from {before} to {year},"
                " so poverty may have been counted differently."
            )
        case Jump.ENROLLMENT:
            return (
                f"Its enrollment went from {number(alert.value)} in {before} to"
                f" {number(alert.after)} in {year}, so its rates before and after may be of"
                " different students."
            )
        case Jump.GRADES:
            return (
                f"It reported {count(alert.value, 'grade')} in {before} and {number(alert.after)}"
                f" in {year}, so its rates before and after may be of different students."
            )
    return (
        f"The {year} rate rests on {count(alert.students, 'student')}, so a few children can move"
        " it by several points."
    )


def share_name(label: Labels, share: str) -> str:
    return f"{label(share)} students" if share in RACE_SHARES else label(share)


def loose_sentence(label: Labels, widest: Difference | None) -> str:
    if widest is None:
        return "Its most similar schools are a loose match."
    name = share_name(label, widest.share)
    return (
        f"Its most similar schools are a loose match, above all on {name}:"
        f" {published(widest.own, widest.mark)} here, against their {percent(widest.peers)}."
    )


def provisional_sentence(year: str) -> str:
    return (
        f"The {year} result is provisional: the figures on its students are those of"
        f" {year_before(year)}, since {year} has none yet."
    )


def provisional_note(site: Site, year: str) -> str:
    """For a figure that rests on this year. Empty unless the year is provisional."""
    return provisional_sentence(year) if year == site.shown.facts.provisional_year else ""


def row_caveats(site: Site, year: str) -> str:
    """For a row of a study's table that rests on this year."""
    return " ".join([*site.warnings(), provisional_note(site, year)]).strip()


def cautions(site: Site, outcome: str) -> dict[tuple[str, str], list[Caution]]:
    """By school_id and year, for those that have any. The folder's notes are not among them."""
    return _cautions_by_outcome(site)(outcome)


_cautions_by_outcome = once_per_site(lambda site: cache(partial(_find_cautions, site)))


def _find_cautions(site: Site, outcome: str) -> dict[tuple[str, str], list[Caution]]:
    results, facts = site.shown.outcomes[outcome], site.shown.facts
    found = defaultdict(list)
    history, standing, official = results.history, results.standing, facts.official
    for key, year in history.loc[history["borrowed"], ["school_id", "year"]].to_numpy():
        found[key, year].append(Caution("provisional", provisional_sentence(year)))
    for key, *fields in results.alerts[["school_id", *Alert._fields]].to_numpy().tolist():
        alert = Alert(*fields)
        text = alert_sentence(alert, results.outcome, facts.method)
        found[key, alert.year].append(Caution(alert.kind, text))
    widest = [f"widest_{field}" for field in Difference._fields]
    for key, year, *own in standing.loc[standing["loose"], ["school_id", "year", *widest]].values:
        text = loose_sentence(site.label, Difference(*own) if own[0] else None)
        found[key, year].append(Caution("loose", text))
    if Measure.OFFICIAL in results.outcome.measures:
        unchecked = official["usable"] & ~official["year"].isin(facts.years.benchmark)
        for key, year in official.loc[unchecked, ["school_id", "year"]].to_numpy():
            found[key, year].append(Caution("not_validated", NOT_VALIDATED))
    return dict(found)
