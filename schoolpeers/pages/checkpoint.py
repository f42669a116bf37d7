"""The checkpoint packet: what the editors must decide, and the command that records it."""

from dataclasses import dataclass, field
from functools import partial

from analysis.alerts import DOUBTS_THE_RATE
from analysis.findings import Findings
from analysis.review import Review
from schoolpeers.pages.lists import page_of
from schoolpeers.pages.lists.rows import TITLES, ModelLists, Row, lists_by_race
from schoolpeers.pages.site import Pages, Site
from schoolpeers.release.checkpoint_file import LastSignOff
from schoolpeers.release.entries import entries_by_race, school_names
from schoolpeers.release.fingerprint import fingerprint
from schoolpeers.release.holds import held_schools
from schoolpeers.release.list_names import ListName
from schoolpeers.release.paths import NAME_IN_THE_PACKET, PACKET
from schoolpeers.release.responses import needs_release, withheld_responses
from schoolpeers.release.status import sign_off_status


@dataclass
class Alerted:
    confirmed_under: list[bool]
    """The race decisions under which the school is confirmed."""
    years: dict[str, set[str]] = field(default_factory=dict)
    """By kind of alert."""


def pages(site: Site) -> Pages:
    findings, review = site.shown.preview, site.shown.studies().review
    return {PACKET: partial(_packet, site, findings, review)} if findings and review else {}


def _packet(site: Site, findings: Findings, review: Review) -> str:
    shown, last = site.shown, site.shown.last_sign_off or LastSignOff()
    by_race, names = lists_by_race(site), school_names(shown.facts)
    status = sign_off_status(last, findings.results)
    gone = {code for change in status.changes.values() for code in change.held_went}
    responses = filter(needs_release, site.config.notes)
    return site.render(
        "checkpoint/packet.html",
        PACKET,
        bakeoff=shown.studies().bakeoff,
        titles=TITLES,
        names=names,
        by_race=by_race,
        page_of=partial(page_of, site),
        race_changes=review.race_changes.to_dict("records"),
        race_pattern=review.race_pattern.to_dict("records"),
        crowding={race: review.crowding[race].to_dict("records") for race in by_race},
        alerted=_alerted(by_race),
        doubted={name: _doubted(_rows(by_race, name)) for name in TITLES if name != "status"},
        last=last.checkpoint,
        is_merge=last.is_merge,
        changes=status.changes,
        held=status.held,
        held_went=sorted(held_schools([hold for hold in last.holds if hold.code in gone], names)),
        strays=status.strays,
        withheld=withheld_responses(shown.dataset, last.checkpoint),
        shared_responses=[note.school_ids for note in responses if len(note.school_ids) > 1],
        fingerprint=fingerprint(entries_by_race(findings.results)),
        your_name=NAME_IN_THE_PACKET,
    )


def _rows(by_race: dict[bool, ModelLists], name: ListName) -> list[Row]:
    """Under either model, since the editors have yet to choose."""
    return [row for lists in by_race.values() for row in lists.rows[name]]


def _alerted(by_race: dict[bool, ModelLists]) -> dict[str, Alerted]:
    confirmed = {
        race: {row.school_id for row in lists.rows["status"] if row.confirmed}
        for race, lists in by_race.items()
    }
    found: dict[str, Alerted] = {}
    for row in sorted(_rows(by_race, "status"), key=lambda row: (not row.confirmed, row.school_id)):
        confirmed_under = [race for race in by_race if row.school_id in confirmed[race]]
        for kind, alerts in row.alerts.items():
            school = found.setdefault(row.school_id, Alerted(confirmed_under))
            school.years.setdefault(kind, set()).update(alert.year for alert in alerts)
    return found


def _doubted(rows: list[Row]) -> list[str]:
    return sorted({row.school_id for row in rows if row.alerts.keys() & DOUBTS_THE_RATE})
