"""Each lead's evidence and its own cautions. The page and the download word them alike.

A `row` is one of `analysis.leads`, whose functions describe its columns.
"""

from collections.abc import Iterator
from typing import Any

from analysis.arithmetic import HIGHER
from analysis.leads.study import Kind
from analysis.outcome import Outcome
from schoolpeers.formats import (
    count,
    known,
    listed,
    number,
    percent,
    published,
    upper_first,
    year_before,
)
from schoolpeers.pages.site import Site
from schoolpeers.pages.words import rose_or_fell

Row = dict[str, Any]

CROWDED_CEILING = (
    "A third of schools or more report the same top share of poverty, as happens where every"
    " student is counted as poor, so the students may be less poor than it says."
)
HELD = "The editors are holding it back from the lists. Ask them why before you report on it."


def evidence(site: Site, outcome: Outcome, kind: Kind, row: Row) -> str:
    noun, side, year, rate = upper_first(outcome.noun), row["side"], row["year"], _rate(row["rate"])
    match kind:
        case Kind.MOVE:
            typical = f"the typical {site.label(row['grade_band'])} school"
            return f"{noun} {_moved(row)}. At {typical} it {rose_or_fell(row['band_change'])}."
        case Kind.NEW_READING:
            return (
                f"{noun} {_moved(row)}, and is now {side} than the expected"
                f" {_rate(row['expected'])}. The year before, {_rate(row['expected_before'])} was"
                " expected."
            )
        case Kind.ODDS:
            poverty = published(row["poverty"], row["poverty_mark"])
            share = upper_first(site.label("pct_poverty"))
            return f"{noun} was {_against(row)}.{_run(row)} {share}: {poverty}."
        case Kind.RUN:
            return f"{noun} was {_against(row)}.{_run(row)}"
        case Kind.DISTRICT:
            return (
                f"Summed over its {count(row['schools'], 'compared school')}, {outcome.noun} was"
                f" {rate} in {year}, against an expected {_rate(row['expected'])}."
                f" It was {side} than expected at {number(row['on_side'])} of them."
            )
        case Kind.SEVERAL:
            own = (outcome.key, side, row["rate"], row["expected"])
            each = (
                f"{site.config.outcomes[key].noun} was {way} ({_rate(value)} against"
                f" {_rate(expected)} expected)"
                for key, way, value, expected in (own, *row["others"])
            )
            return f"In {year}, {listed(each)}."
        case Kind.GROUP:
            everyone = f" For all its students it was {percent(row['all_rate'])}."
            return (
                f"Among its {site.label.group(row['group'])}, about {number(row['students'])} in"
                f" all, {outcome.noun} was {percent(row['rate'])} in {year}, against"
                f" {percent(row['peer_rate'])} for that group at similar schools."
                f"{everyone if known(row['all_rate']) else ''}"
            )


def own_cautions(row: Row) -> Iterator[str]:
    """Those that depend on how the lead was found. Each is a column that only some kinds have."""
    if row.get("rebound"):
        yield (
            f"The rate was {_rate(row['rate_earlier'])} in {year_before(row['since'])}, so much of"
            f" this move only undoes the last one. {row['since']} may be the odd year."
        )
    if row.get("resized"):
        yield (
            f"It counted {count(row['students_before'], 'student')} in {row['since']} and"
            f" {number(row['students'])} in {row['year']}, so the two rates may be of different"
            " students."
        )
    if row.get("area_shares"):
        yield f"The schools around it are {row['side']} than expected too, by half its gap or more."
    if row.get("crowded_ceiling"):
        yield CROWDED_CEILING
    if row.get("run") == 1:
        yield "This reading has stood for only one year."
    if row.get("in_doubt"):
        yield f"An alert puts the figures in doubt at {number(row['in_doubt'])} of its schools."


def _moved(row: Row) -> str:
    return (
        f"{'rose' if row['side'] == HIGHER else 'fell'} from {_rate(row['rate_before'])} to"
        f" {_rate(row['rate'])} in {row['year']}"
    )


def _against(row: Row) -> str:
    peers = f"{_rate(row['peer_mean'])} at similar schools and " if known(row["peer_mean"]) else ""
    rate, expected = _rate(row["rate"]), _rate(row["expected"])
    return f"{rate} in {row['year']}, against {peers}{expected} expected"


def _run(row: Row) -> str:
    return f" It has been {row['side']} for {row['run']} years running." if row["run"] > 1 else ""


def _rate(rate: float) -> str:
    return percent(rate, 1)
