"""The checkpoint packet: what the editors must decide, and the command that records it."""

from functools import partial

from analysis.findings import Findings
from analysis.review import review
from schoolpeers.pages.checkpoint.evidence import model, named, race_effect
from schoolpeers.pages.checkpoint.last import last_signed, strays
from schoolpeers.pages.lists.listed import Listed, entries_by_model, shown_lists
from schoolpeers.pages.site import Pages, Site
from schoolpeers.pages.warnings import provisional_note
from schoolpeers.pages.words import year_name
from schoolpeers.release.checkpoint_file import LastSignOff
from schoolpeers.release.fingerprint import fingerprint
from schoolpeers.release.list_names import STATUS
from schoolpeers.release.paths import NAME_IN_THE_PACKET, PACKET
from schoolpeers.release.responses import needs_release, withheld_responses
from schoolpeers.release.status import sign_off_status
from schoolpeers.views.checkpoint import Packet
from schoolpeers.views.page import Page

TITLE = "Checkpoint packet"
DESCRIPTION = "What the editors must decide before any school is named on a public list."


def pages(site: Site) -> Pages:
    findings = site.shown.preview
    return {PACKET: partial(_packet, site, findings)} if findings else {}


def _packet(site: Site, findings: Findings) -> Page:
    shown, results, by_race = site.shown, findings.results, shown_lists(site)
    last = shown.last_sign_off or LastSignOff()
    status = sign_off_status(last, results)
    outcomes = dict.fromkeys(own.outcome.key for own in by_race[shown.model.race])
    reviews = {key: review(results, key) for key in outcomes}
    responses = filter(needs_release, site.config.notes)
    first_time = [STATUS] if Listed(site, STATUS, shown.model.race).can_be_made else []
    released = last.checkpoint.lists if last.checkpoint else first_time
    view = Packet(
        fingerprint=fingerprint(entries_by_model(site)),
        years=[year_name(site, year) for year in site.config.years.scored],
        provisional=provisional_note(site, site.config.years.latest),
        failures=shown.residual_failures,
        race_effects=[race_effect(site, *each) for each in reviews.items() if results.has_race],
        models=[model(site, race, lists, reviews) for race, lists in by_race.items()],
        withheld=named(site, withheld_responses(shown.dataset, last.checkpoint)),
        shared_responses=[
            named(site, note.school_ids) for note in responses if note.school_ids[1:]
        ],
        last=last_signed(site, status),
        is_merge=last.is_merge,
        held=named(site, status.held),
        held_went=named(site, status.held_went),
        strays=strays(site, status),
        your_name=NAME_IN_THE_PACKET,
        release=",".join(name for name in released if name in shown.lists) or "none",
    )
    return Page("checkpoint/packet.html", view, TITLE, DESCRIPTION)
