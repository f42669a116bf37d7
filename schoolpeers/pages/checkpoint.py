"""The checkpoint packet: what the editors must decide, and the command that records it."""

from dataclasses import dataclass, field
from functools import partial

from analysis.alerts import DOUBTS_THE_RATE
from analysis.findings import Findings
from analysis.review import Review
from schoolpeers.pages.lists import page_of
from schoolpeers.pages.lists.rows import TITLES, ModelLists, Row, lists_by_race
from schoolpeers.pages.site import Pages, Site
from schoolpeers.release.changes import changes_since, held_schools
from schoolpeers.release.checkpoint import ListName
from schoolpeers.release.entries import entries_by_race, fingerprint
from schoolpeers.release.paths import NAME_IN_THE_PACKET, PACKET


@dataclass
class Alerted:
    confirmed: bool
    years: dict[str, set[str]] = field(default_factory=dict)
    """By kind of alert."""


def pages(site: Site) -> Pages:
    findings, review = site.shown.preview, site.shown.studies().review
    return {PACKET: partial(_packet, site, findings, review)} if findings and review else {}


def _packet(site: Site, findings: Findings, review: Review) -> str:
    shown, last = site.shown, site.shown.checkpoint
    by_race, entries = lists_by_race(site), entries_by_race(findings.results)
    schools = shown.facts.tables.schools
    names = dict(zip(schools["school_id"], schools["name"], strict=True))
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
        alerted=_alerted(_rows(by_race, "status")),
        doubted={name: _doubted(_rows(by_race, name)) for name in TITLES if name != "status"},
        last=last,
        changes=changes_since(last, entries[last.uses_race]) if last else {},
        held_schools=partial(held_schools, last, ids=names) if last else None,
        fingerprint=fingerprint(entries),
        your_name=NAME_IN_THE_PACKET,
    )


def _rows(by_race: dict[bool, ModelLists], name: ListName) -> list[Row]:
    """Under either model, since the editors have yet to choose."""
    return [row for lists in by_race.values() for row in lists.rows[name]]


def _alerted(rows: list[Row]) -> dict[str, Alerted]:
    found: dict[str, Alerted] = {}
    for row in sorted(rows, key=lambda row: (not row.confirmed, row.school_id)):
        for kind, alerts in row.alerts.items():
            school = found.setdefault(row.school_id, Alerted(row.confirmed))
            school.years.setdefault(kind, set()).update(alert.year for alert in alerts)
    return found


def _doubted(rows: list[Row]) -> list[str]:
    return sorted({row.school_id for row in rows if row.alerts.keys() & DOUBTS_THE_RATE})
