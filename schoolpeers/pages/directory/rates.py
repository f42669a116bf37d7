"""One topic's table in one year: the rate, its changes and, in the preview, its comparison."""

from collections.abc import Iterator, Sequence

import pandas as pd

from analysis.changes import NoChange
from analysis.outcome import ABSENCE
from analysis.raw_rates import LEAST_GROUP_MOVE, Move
from analysis.recovery import State
from analysis.tables import KEY, Mark
from schoolpeers.figures.shades import difference_cuts, level_cuts
from schoolpeers.formats import upper_first
from schoolpeers.pages.directory.doubts import cautions, notes, remarks
from schoolpeers.pages.directory.topics import TopicYear
from schoolpeers.pages.directory.values import (
    difference,
    for_each_school,
    percents,
    school_ids,
    tenths,
)
from schoolpeers.pages.listings import schools_by_name
from schoolpeers.pages.site import Site
from schoolpeers.pages.table_csv import plain_values
from schoolpeers.pages.words import READINGS, share_of
from schoolpeers.views.directory import Field, Rates, Topic
from schoolpeers.views.links import outcome_path

MOVES = {
    Move.ROSE: "Rose clearly",
    Move.FELL: "Fell clearly",
    Move.UNCLEAR: "Within chance",
    Move.LEVEL: "About level",
}
NO_CHANGES = {
    NoChange.EXCLUDED_YEAR: "Year left out",
    NoChange.BREAK: "Counted differently",
    NoChange.EXTREME_RATE: "A rate of 0% or 100%",
    NoChange.OTHER_SOURCE: "Two sources",
}
STATES = {State.BACK: "Back, or under", State.LEVEL: "About level", State.HIGHER: "Still higher"}


def rates(site: Site, topic: Topic, year: str) -> Rates:
    chosen = TopicYear(site, topic, year)
    outcome = chosen.outcome
    who = site.label.group(topic.group) if topic.group else outcome.who
    tags, meanings = cautions(chosen)
    texts, general_notes = notes(chosen)
    fields = [
        *_levels(chosen),
        *_changes(chosen),
        *(_recovery(site) if chosen.is_headline else ()),
        *(_comparison(chosen) if site.shown.preview else ()),
        *_counted(chosen),
        Field("doubted", "", "", "text", plain_values(chosen.rows["doubted"])),
        Field("cautions", "Cautions", "cautions", "text", tags),
        Field("notes", "Notes", "notes", "text", texts),
    ]
    name = "chronic-absence" if outcome.key == ABSENCE else outcome.key
    return Rates(
        name="-".join(filter(None, (name, topic.group, year))),
        title=upper_first(share_of(outcome, who)),
        subject=upper_first(f"{outcome.noun} among {who}" if topic.group else outcome.noun),
        school_page=outcome_path("ID", outcome.key).rpartition("/")[2],
        fields=fields,
        remarks=remarks(chosen),
        cautions=meanings,
        credits=_credits(chosen),
        general_notes=general_notes,
    )


def _digits(chosen: TopicYear) -> int:
    return 0 if chosen.topic.group else 1


def _levels(chosen: TopicYear) -> Iterator[Field]:
    key = chosen.outcome.key
    stem = "pct_chronically_absent" if key == ABSENCE else f"pct_{key}"
    for year, rows in chosen.by_year.items():
        is_lead = year == chosen.year
        yield Field(
            key="rate" if is_lead else year,
            heading=f"Rate, {year}",
            csv_name=f"{stem}_{year}",
            kind="percent",
            values=percents(rows["rate"], rows["mark"]),
            digits=_digits(chosen),
            column="lead" if is_lead else "offered",
            filters=is_lead,
            cuts=level_cuts(*rows["rate"].quantile([0.02, 0.98])) if is_lead else (),
        )


def _changes(chosen: TopicYear) -> Iterator[Field]:
    for key, since in chosen.starts.items():
        moves = chosen.changes[key]["move"]
        change = difference(chosen.rows["printed"], chosen.by_year[since]["printed"])
        change = change.where(moves.isin(MOVES))
        move_key = "moved" if key == "change" else "moved_since"
        yield Field(
            *(key, f"Change since {since}", f"change_since_{since}", "signed"),
            values=plain_values(change),
            digits=_digits(chosen),
            column="lead",
            cuts=_cuts(chosen, change),
            against=since,
            move=move_key,
        )
        given = set(moves.unique())
        reasons = [(reason, words) for reason, words in NO_CHANGES.items() if reason in given]
        yield Field(
            *(move_key, f"Since {since}", f"move_since_{since}", "choice"),
            values=plain_values(moves),
            filters=True,
            labels=[*MOVES.items(), *reasons],
        )


def _cuts(chosen: TopicYear, differences: pd.Series) -> Sequence[float]:
    if differences.isna().all():
        return ()
    least = max(chosen.site.config.method.same_rate, LEAST_GROUP_MOVE if chosen.topic.group else 0)
    return difference_cuts(float(differences.abs().quantile(0.9)), least)


def _recovery(site: Site) -> Iterator[Field]:
    rows = site.shown.facts.recovery.reindex(school_ids(site))
    average = plain_values(tenths(rows["endpoint"]))
    yield Field("average", "Two-year average", "two_year_average", "percent", average, 1, "offered")
    yield Field(
        *("recovery", f"Average against {site.config.years.baseline}", "against_baseline"),
        kind="choice",
        values=plain_values(rows["state"]),
        column="offered",
        filters=True,
        labels=list(STATES.items()),
        against="average",
    )


def _comparison(chosen: TopicYear) -> Iterator[Field]:
    """These are adjusted measures, which only the preview may give for many schools."""
    site, digits = chosen.site, _digits(chosen)
    own = site.shown.outcomes[chosen.outcome.key]
    if chosen.topic.group:
        peers = against = chosen.rows["peer_rate"]
        heading, against_key = "Gap from similar schools", "peers"
    else:
        peers = tenths(
            for_each_school(site, own.standing[[*KEY, "peer_mean"]], chosen.year)["peer_mean"]
        )
        rows = for_each_school(site, own.readings, chosen.year)
        against, heading, against_key = tenths(rows["expected"]), "Gap from expected", "expected"
        yield Field(
            "expected", "Expected", "expected", "percent", plain_values(against), 1, "offered"
        )
    gap = difference(chosen.rows["printed"].where(chosen.rows["mark"] == Mark.PUBLISHED), against)
    peer_rates = plain_values(peers)
    yield Field("peers", "Similar schools", "peer_rate", "percent", peer_rates, digits, "offered")
    yield Field(
        *("gap", heading, "gap", "signed", plain_values(gap), digits, "lead"),
        cuts=_cuts(chosen, gap),
        against=against_key,
    )
    if not chosen.topic.group:
        yield Field(
            *("reading", "Reading", "reading", "choice", plain_values(rows["reading"])),
            column="lead",
            filters=True,
            labels=list(READINGS.items()),
            against="run",
        )
        runs = plain_values(rows["run"])
        yield Field("run", "Years in a row", "run", "number", runs, column="offered", filters=True)


def _counted(chosen: TopicYear) -> Iterator[Field]:
    """Who is behind the rate, and who says so."""
    rows, group, sources = chosen.rows, chosen.topic.group, chosen.site.config.sources
    if group:
        for key, who in (("all", "all"), ("rest", "other")):
            values = plain_values(rows[f"{key}_rate"])
            heading = f"Rate, {who} students"
            yield Field(who, heading, f"pct_{who}_students", "percent", values, column="shown")
        yield Field("group", "Group", "group", "text", [group] * len(rows))
    else:
        is_filled = plain_values(rows["students_filled"])
        yield Field("estimated", "", "students_is_estimate", "text", is_filled)
    yield Field(
        *("students", "Students in the group" if group else "Students", f"students_{chosen.year}"),
        kind="number",
        values=plain_values(rows["students"].round()),
        column="shown",
        filters=True,
    )
    is_reported = rows["mark"].notna() & (rows["mark"] != Mark.MISSING)
    titles = {key: source.title for key, source in sources.items()}
    keys = rows["source"].replace("", chosen.outcome.source).where(is_reported)
    yield Field("source", "Source", "source", "text", plain_values(keys.map(titles)))


def _credits(chosen: TopicYear) -> dict[str, str]:
    """Sectors can have different publishers."""
    site = chosen.site
    sectors = pd.Series([school.sector for school in schools_by_name(site)], school_ids(site))
    sources: dict[str, set[str]] = {sector: set() for sector in site.areas["sector"]}
    for rows in chosen.by_year.values():
        is_given = rows["rate"].notna()
        pairs = zip(sectors[is_given].tolist(), rows["source"][is_given].tolist(), strict=True)
        for sector, key in set(pairs):
            sources[sector].add(key or chosen.outcome.source)
    return {
        sector: site.credit(*sorted(keys or {chosen.outcome.source}))
        for sector, keys in sources.items()
    }
