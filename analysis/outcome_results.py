"""One outcome under one regression, in the shape that pages use for every outcome."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import pandas as pd

from analysis.alerts import alerts
from analysis.arithmetic import first_that_applies
from analysis.coverage import coverage
from analysis.facts import Facts
from analysis.history import NotCompared
from analysis.nearby import nearby_gaps, nearby_test, shared_with_nearby
from analysis.outcome import Measure
from analysis.outcome_facts import OutcomeFacts
from analysis.panel import LeftOut
from analysis.reading import Reading, readings
from analysis.residual import RACE, Fit, uses
from analysis.settings import Years
from analysis.tables import KEY
from analysis.tallies import NearbyTest, OfficialAgreement, TrackRecord
from analysis.track_record import official_agreement, track_record

READINGS_COLUMNS = [
    *(*KEY, "outcome", "students", "rate", "expected"),
    *("peer_count", "peer_mean", "loose", "nearby_gap", "reading"),
]


@dataclass(frozen=True)
class OutcomeResults(OutcomeFacts):
    """It holds no list and no other regression, so the gate passes one on whole.

    Its `history` has `no_reading` too: a `LeftOut` or a `NotCompared`, or "" where there is one.
    """

    race: bool
    scored: tuple[str, ...]
    """The years with readings. With none, it has raw figures only."""
    raw_only: str
    """Why it has none, as a `NotCompared`; otherwise ""."""
    fits: dict[str, Fit]
    scores: pd.DataFrame
    """`Fit.scores` and `usual_range`, by school and fitted year."""
    readings: pd.DataFrame
    """The scored years' `scores`, with the columns of `readings` and nearby_gap. nearby_shared:
    the points of its gap that its area shares, NaN wherever pages are not to speak of that."""
    alerts: pd.DataFrame
    coverage: pd.DataFrame | None
    """The test of the usual range."""
    nearby: NearbyTest | None
    track_record: TrackRecord | None
    official_agreement: OfficialAgreement | None

    @property
    def uses_race(self) -> bool:
        """False, whatever was asked for, without race shares or the schools to fit them."""
        return uses({year: self.fits[year] for year in self.scored}, RACE)

    def reading_counts(self, year: str) -> dict[Reading, int]:
        counts = self.readings.loc[self.readings["year"] == year, "reading"].value_counts()
        return {reading: int(counts.get(reading, 0)) for reading in Reading}

    def list_years(self, years: Years) -> Years:
        """The folder's years as its list reads them: only the scored ones that it has."""
        has = tuple(year for year in years.scored if year in self.compared)
        return years.model_copy(update={"scored": has or years.scored})


def find_outcome_results(
    facts: Facts, own: OutcomeFacts, race: bool, fits: dict[str, Fit], scores: pd.DataFrame
) -> OutcomeResults:
    years, method = facts.years, facts.method
    rows = scores[scores["year"].isin(years.scored)].reset_index(drop=True)
    rows = rows.join(readings(rows, own.standing, method))
    rows["nearby_gap"] = nearby_gaps(rows, facts.tables.schools, method)
    nearby = nearby_test(rows, method)
    rows["nearby_shared"] = shared_with_nearby(rows) if nearby and nearby.helps else float("nan")

    scored = tuple(year for year in years.scored if year in fits)
    history = own.history.assign(no_reading=_no_reading(own, years, scored))
    validated = years.benchmark if Measure.OFFICIAL in own.outcome.measures else ()
    return OutcomeResults(
        **vars(replace(own, history=history)),
        race=race,
        scored=scored,
        raw_only="" if scored else _why_raw_only(own, years),
        fits=fits,
        scores=scores,
        readings=rows,
        alerts=alerts(own.history, facts.jumps, scores, years, method, own.outcome),
        coverage=coverage(rows, method) if scored else None,
        nearby=nearby,
        track_record=track_record(rows, method, years.breaks, own.outcome.key),
        official_agreement=official_agreement(rows, facts.official, validated),
    )


def readings_table(outcomes: Iterable[OutcomeResults]) -> pd.DataFrame:
    """A row per compared school, scored year and outcome. As a whole it is gated."""
    tables = [
        own.readings.merge(own.standing[[*KEY, "peer_count", "peer_mean", "loose"]], on=KEY).assign(
            outcome=own.outcome.key
        )[READINGS_COLUMNS]
        for own in outcomes
    ]
    return pd.concat(tables).sort_values(KEY, kind="stable", ignore_index=True)


def _no_reading(own: OutcomeFacts, years: Years, scored: tuple[str, ...]) -> pd.Series:
    """What keeps the whole year from being read comes before most of what keeps one school."""
    year, left_out = own.history["year"], own.history["left_out"]
    of_the_year = first_that_applies(
        {
            NotCompared.YEAR_NOT_SCORED: ~year.isin(years.scored),
            NotCompared.TOO_FEW_HAVE_IT: year.isin(own.thin_years),
            NotCompared.TOO_FEW_TO_FIT: ~year.isin(scored) & (left_out == ""),
        }
    )
    is_its_own = left_out.isin([LeftOut.SECTOR, LeftOut.NO_RATE]) | (of_the_year == "")
    return left_out.where(is_its_own, of_the_year)


def _why_raw_only(own: OutcomeFacts, years: Years) -> NotCompared:
    has = set(own.history["year"].unique()) & set(years.scored)
    if not has:
        return NotCompared.YEAR_NOT_SCORED
    return NotCompared.TOO_FEW_HAVE_IT if has <= own.thin_years else NotCompared.TOO_FEW_TO_FIT
