"""How any one outcome's model, readings and list fare, as totals."""

from analysis.bakeoff.backtest import back_test
from analysis.bakeoff.measure_totals import count_sides
from analysis.facts import Facts
from analysis.outcome_results import OutcomeResults
from analysis.outliers import outliers, persistence_years
from analysis.reading import DIRECTIONS
from analysis.tallies import OutcomeTotals


def outcome_totals(own: OutcomeResults, facts: Facts) -> OutcomeTotals | None:
    """None for an outcome that has raw figures only."""
    if own.coverage is None:
        return None
    year, years = own.scored[-1], own.list_years(facts.years)
    latest = own.readings[own.readings["year"] == year].set_index("school_id")
    listed = outliers(own.scores, years, facts.method)
    confirmed = listed.loc[listed["confirmed"], "side"]
    return OutcomeTotals(
        outcome=own.outcome,
        years=own.scored,
        thin_years=tuple(each for each in facts.years.scored if each in own.thin_years),
        curved=own.curved,
        year=year,
        schools=len(latest),
        r_squared=float(own.fits[year].r_squared),
        readings={str(reading): n for reading, n in own.reading_counts(year).items()},
        directed=int(latest["reading"].isin(DIRECTIONS).sum()),
        repeated=int((latest["run"] > 1).sum()),
        range_groups=len(own.coverage),
        track_record=own.track_record,
        official=own.official_agreement,
        nearby=own.nearby,
        back_test=back_test(own.scores, years, own.outcome.key),
        gate_years=persistence_years(years, own.scores, facts.method),
        confirmed=count_sides(confirmed),
        confirmed_alike=int((latest["reading"].reindex(confirmed.index) == confirmed).sum()),
    )
