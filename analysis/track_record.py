"""What a reading is worth: how the schools with a direction stood a year later."""

from collections.abc import Iterable

import pandas as pd

from analysis.arithmetic import a_year_earlier, side_beyond
from analysis.breaks import Break, follows_break
from analysis.outcome import ABSENCE
from analysis.reading import DIRECTIONS
from analysis.settings import Method
from analysis.tables import KEY
from analysis.tallies import OfficialAgreement, TrackRecord


def track_record(
    scored: pd.DataFrame, method: Method, breaks: Iterable[Break] = (), measure: str = ABSENCE
) -> TrackRecord | None:
    """From the scored years' gaps and readings. No case crosses a break. None without a case."""
    rows = scored.sort_values(KEY)
    before = a_year_earlier(rows, rows["reading"])
    before = before[before.isin(DIRECTIONS) & ~follows_break(breaks, measure, rows)]
    if before.empty:
        return None
    after = rows.loc[before.index]
    same_side = _percent(side_beyond(after["gap"], 0) == before)
    return TrackRecord(
        cases=len(before),
        same_side=same_side,
        same_reading=_percent(after["reading"] == before),
        reversed=_percent(after["reading"].isin(DIRECTIONS) & (after["reading"] != before)),
        often_changes=same_side < method.reading_holds,
    )


def official_agreement(
    scored: pd.DataFrame, official: pd.DataFrame, validated: tuple[str, ...]
) -> OfficialAgreement | None:
    """How often the publisher's own comparison is on the side of a school's direction."""
    usable = official[official["usable"] & official["year"].isin(validated)]
    directed = scored.loc[scored["reading"].isin(DIRECTIONS), [*KEY, "reading"]]
    rows = directed.merge(usable[[*KEY, "gap"]], on=KEY)
    if rows.empty:
        return None
    agrees = side_beyond(rows["gap"], 0) == rows["reading"]
    return OfficialAgreement(tuple(sorted(set(rows["year"]))), len(rows), _percent(agrees))


def _percent(holds: pd.Series) -> float:
    return 100 * int(holds.sum()) / len(holds)
