"""What a reporter must know before she prints a school's result, and its place on any list."""

from math import nan
from typing import Any

from analysis.alerts import Alert as Kind
from analysis.outcome import ABSENCE
from analysis.peers import size_against_peers
from schoolpeers.formats import known, rounded
from schoolpeers.pages.names import CUT
from schoolpeers.pages.school.over_time import is_on_other_years
from schoolpeers.pages.school.records import School, schools_of
from schoolpeers.pages.site import Site, once_per_site
from schoolpeers.pages.warnings import (
    alert_doubt,
    alert_sentence,
    loose_doubt,
    provisional_doubt,
    share_name,
)
from schoolpeers.release.list_names import ListName, outcome_of, without_outcome
from schoolpeers.release.paths import list_path
from schoolpeers.views.answer import Answer
from schoolpeers.views.lookup import Doubt
from schoolpeers.views.school import BeforeYouPublish, Listed, Nearby

OF_ONE_YEAR = (Kind.SMALL, Kind.TURNOVER, Kind.FEW_TESTED, Kind.FEW_COUNTED)


def doubts(site: Site, found: Answer) -> list[Doubt]:
    """What is copied with the answer, saved with its chart and shown in the look-up."""
    peers, outcome, year = found.peers, found.outcome, found.rate.year
    raised = [loose_doubt(site, peers.widest)] if peers and peers.loose else []
    raised += [alert_doubt(alert, outcome, site.config.method) for alert in found.doubts]
    if found.provisional:
        raised.append(provisional_doubt(year))
    if found.rate.is_given and outcome.from_attendance and year in site.config.years.excluded:
        raised.append(Doubt("doubt_excluded", {"year": year}))
    if outcome.is_late:
        raised.append(Doubt("doubt_late", {}))
    return raised


@once_per_site
def _lists(site: Site) -> dict[tuple[str, str], list[tuple[ListName, Any]]]:
    """By outcome and school: each list that this build shows it on, with its entry there."""
    places: dict[tuple[str, str], list[tuple[ListName, Any]]] = {}
    for name, entries in site.shown.lists.items():
        for key, entry in entries.items():
            places.setdefault((outcome_of(name), key), []).append((name, entry))
    return places


def listed(site: Site, school: School) -> list[Listed]:
    if not (places := _lists(site).get((school.outcome.key, school.about.school_id))):
        return []
    years = site.shown.outcomes[school.outcome.key].list_years(site.config.years)
    window = years.scored[-site.config.method.gate_years :]
    scores = [score for year, score in school.scores.items() if year in window]
    return [
        Listed(
            name=name,
            kind=without_outcome(name),
            path=list_path(name),
            side=entry["side"],
            confirmed=bool(entry.get("confirmed")),
            flagged_years=[score.year for score in scores if score.side == entry["side"]],
        )
        for name, entry in places
    ]


def before_you_publish(
    site: Site, school: School, found: Answer, gap: float, said: str
) -> BeforeYouPublish:
    """`said` is what the page has already warned of."""
    standing, attending = school.standing.get(school.year), school.attending.get(school.year)
    score, row = school.scores.get(school.year), school.readings.get(school.year)
    own, theirs = nan, nan
    if attending and standing:
        own, theirs = attending.enrollment_given, standing.peer_enrollment
    nearby = None
    if row and row.model_side and known(row.nearby_shared):
        shared = abs(rounded(row.nearby_shared, found.digits))
        nearby = Nearby(shared, is_all=shared >= abs(gap) or abs(row.nearby_gap) >= abs(gap))
    sentences = [*about_the_figures(site, school, found), *_caveats(site, school)]
    is_absence = school.outcome.key == ABSENCE
    return BeforeYouPublish(
        cautions=[sentence for sentence in dict.fromkeys(sentences) if sentence not in said],
        size_against_peers=size_against_peers(own, theirs),
        peer_enrollment=theirs,
        nearby=nearby,
        unusually_low=bool(is_absence and score and score.range_side == "lower"),
        model_failures=site.shown.residual_failures if is_absence and score else (),
        responses=[note.text for note in school.notes if note.kind == "response"],
    )


def about_the_figures(site: Site, school: School, found: Answer) -> list[str]:
    return [*_alerts(site, school), *_stand_ins(site, school, found)]


def _alerts(site: Site, school: School) -> list[str]:
    """A list's row cites alerts of any year, so a listed school's page has them all."""
    years, key = site.config.years, (school.outcome.key, school.about.school_id)
    return [
        alert_sentence(alert, school.outcome, site.config.method)
        for alert in reversed(school.alerts)
        if alert.year == school.year
        or key in _lists(site)
        or (alert.kind not in OF_ONE_YEAR and alert.year in (*years.scored, years.baseline))
    ]


def _stand_ins(site: Site, school: School, found: Answer) -> list[str]:
    year, label, schools = school.year, site.label, schools_of(site)
    sentences = []
    if found.name.endswith(CUT):
        sentences.append("The publisher has cut its name short. Ask the school for all of it.")
    if found.rate.is_given and found.students_filled:
        sentences.append(
            f"No count of students is given for {year}, so it is taken from enrollment."
        )
    if standing := school.standing.get(year):
        attending = school.attending[year]
        shares = schools.shares(attending)
        if standing.peers_widened:
            widened = standing.peers_widened
            sentences.append(
                f"Its similar schools include {widened} with another kind of admission."
            )
        if attending.admission_filled:
            sentences.append(
                f"Its admission is not reported. It is treated as {label(attending.admission)},"
                " the most common in its grade band."
            )
        if not known(attending.enrollment_given):
            sentences.append(
                f"Its {year} enrollment is not reported, so a typical school’s is used."
            )
        sentences += [
            f"Its {year} figure for {share_name(label, share)} is not published."
            for share in schools.given_shares
            if not known(shares[share].value)
        ]
    return sentences


def _caveats(site: Site, school: School) -> list[str]:
    """The folder's own, with the reasons for the findings that it has accepted."""
    return [
        note.text
        for note in school.notes
        if note.kind == "caveat" and not is_on_other_years(site, school, note.years)
    ]
