"""What the editors weigh: what race changes, and the lists under each race decision."""

from collections.abc import Iterable, Iterator
from typing import Any

from analysis.alerts import DOUBTS_THE_RATE
from analysis.outcome import ABSENCE
from analysis.review import Review
from analysis.tables import RACE_SHARES
from schoolpeers.formats import count, number, percent, upper_first
from schoolpeers.pages.lists import words
from schoolpeers.pages.lists.listed import Listed
from schoolpeers.pages.lists.page import summary
from schoolpeers.pages.names import printed_names
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import percents, table
from schoolpeers.pages.words import MODELS
from schoolpeers.release.checkpoint import goes_out_by_default
from schoolpeers.release.list_names import STATUS, status_of
from schoolpeers.views.checkpoint import Alerted, Model, RaceEffect, RaceMove, RaceShift, School
from schoolpeers.views.links import outcome_path
from schoolpeers.views.table import Column

NAN = float("nan")


def named(site: Site, school_ids: Iterable[str], outcome: str = ABSENCE) -> list[School]:
    names = printed_names(site)
    return [School(id_, names.get(id_, ""), outcome_path(id_, outcome)) for id_ in school_ids]


def race_effect(site: Site, outcome: str, review: Review) -> RaceEffect:
    noun = site.config.outcomes[outcome].noun
    everyone, *groups = review.race_pattern.to_dict("records")
    shares = [share for share in RACE_SHARES if share in everyone]
    rows = {f"{group['side'].capitalize()}, {group['change']}": group for group in groups}
    rows["All compared"] = everyone
    moves = review.race_changes.groupby(["side", "without_race", "with_race"])["school_id"]
    return RaceEffect(
        noun=noun,
        has_list=Listed(site, status_of(outcome), race=True).can_be_made,
        shifts=[_shift(group, everyone) for group in groups],
        makeup=table(
            f"The mean makeup of the schools that race adds and drops: {noun}",
            ["Group", "Schools", *percents(*(upper_first(site.label(each)) for each in shares))],
            [(name, row["schools"], *map(row.get, shares)) for name, row in rows.items()],
        ),
        moves=[
            RaceMove(side, without, with_race, named(site, ids, outcome))
            for side, without, with_race, ids in moves.agg(list).reset_index().to_numpy()
        ],
    )


def model(site: Site, race: bool, lists: list[Listed], reviews: dict[str, Review]) -> Model:
    bakeoff = site.shown.studies().bakeoff
    return Model(
        race=race,
        recommendation=bakeoff.recommendations[race],
        lists=list(map(summary, lists)),
        worth=bakeoff.checks[race].back_test.confirmed,
        crowding=table(
            f"Who is on each list, {MODELS[race]}",
            ["List", "From the smallest fifth", Column("Crowded by")],
            [row for own in lists for row in _crowding(own, reviews[own.outcome.key])],
        ),
        alerted={words.title(own): _alerted(own) for own in lists if own.kind == STATUS},
        doubted={words.title(own): _doubted(own) for own in lists if own.kind != STATUS},
    )


def _shift(group: dict[Any, Any], everyone: dict[Any, Any]) -> RaceShift:
    share = group["stands_out"]
    theirs, average = group.get(share, NAN), everyone.get(share, NAN)
    return RaceShift(group["change"], group["side"], group["schools"], share, theirs, average)


def _crowding(own: Listed, review: Review) -> Iterator[tuple[str, str, str]]:
    found = review.crowding[own.race]
    parts = {"confirmed": ", confirmed", STATUS: ", all"} if own.kind == STATUS else {own.kind: ""}
    for part, suffix in parts.items():
        if groups := found[found["list"] == part].to_dict("records"):
            small = next(group for group in groups if group["kind"] == "size")
            crowds = [_crowd(own.site, group) for group in groups if group["crowded"]]
            share = f"{number(small['listed'])} of {number(small['of_listed'])}"
            yield own.name + suffix, share, " ".join(crowds) or "No group"


def _crowd(site: Site, group: dict[Any, Any]) -> str:
    if group["kind"] == "size":
        who = f"Schools of up to {count(group['group'], 'student')}"
    else:
        noun = "schools" if group["kind"] == "grade_band" else "admission"
        who = f"{upper_first(site.label(group['group'] or 'unreported'))} {noun}"
    return (
        f"{who}: {percent(group['pct_listed'])} of the list,"
        f" {percent(group['pct_eligible'])} of those that could be on it."
    )


def _alerted(own: Listed) -> list[Alerted]:
    return [
        Alerted(
            school,
            goes_out_by_default(own.entries[school.school_id]),
            {kind: [alert.year for alert in alerts] for kind, alerts in by_kind.items()},
        )
        for school in named(own.site, own.entries, own.outcome.key)
        if (by_kind := own.alerts[school.school_id])
    ]


def _doubted(own: Listed) -> list[School]:
    return named(
        own.site, sorted(id_ for id_ in own.entries if own.alerts[id_].keys() & DOUBTS_THE_RATE)
    )
