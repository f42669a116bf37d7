"""Every school's raw rate, how it moved, and the cautions on it: of an outcome or of a group.

Nothing here depends on an expected rate or on peers, so a public table of all schools may hold it.
"""

from dataclasses import dataclass
from enum import StrEnum

import pandas as pd

from analysis.alerts import Alert
from analysis.arithmetic import HIGHER, first_that_applies
from analysis.changes import is_extreme, school_changes
from analysis.facts import Facts
from analysis.groups.rates import exact_rate
from analysis.outcome_results import OutcomeResults
from analysis.tables import KEY

# FAR_UNDER is not among them: it would tell which schools are far from expected.
RAW_ALERTS = (Alert.EXTREME, Alert.SWING, Alert.SMALL, Alert.FEW_TESTED, Alert.FEW_COUNTED)
LEAST_GROUP_MOVE = 2
"""A group's rates are whole percents, so a change of one point may be rounding alone."""


class Move(StrEnum):
    ROSE = "rose"
    FELL = "fell"
    UNCLEAR = "unclear"
    """By no more than chance could move it."""
    LEVEL = "level"


@dataclass(frozen=True)
class RawRates:
    rows: pd.DataFrame
    """By school and year: students, rate (or its bound), mark, source, and `doubted`: the
    school's rate is exactly 0 or 100, which is taken for a fault in the records."""
    changes: pd.DataFrame
    """school_id, since, year, jumped, and `move`: a `Move`, or the `NoChange` that it is not."""
    alerts: pd.DataFrame
    """school_id, year, and a `kind` of RAW_ALERTS."""


def of_outcome(own: OutcomeResults) -> RawRates:
    history = own.history
    rows = history[[*KEY, "students", "students_filled", "source"]].assign(
        rate=history["rate_given"],
        mark=history["rate_mark"],
        doubted=is_extreme(history["rate"], own.outcome),
    )
    alerts = own.alerts.loc[own.alerts["kind"].isin(RAW_ALERTS), [*KEY, "kind"]]
    return RawRates(rows, _moves(own.changes), alerts)


def of_group(public: pd.DataFrame, absence: RawRates, facts: Facts) -> RawRates:
    """From one group's rows of `PublicGroups.schools`, whose other columns are kept.

    Even its changes come from the rounded figures, so they give away nothing more.
    """
    rows = public.merge(absence.rows.loc[absence.rows["doubted"], [*KEY, "doubted"]], how="left")
    rows["doubted"] = rows["doubted"].eq(True)
    least = max(facts.method.same_rate, LEAST_GROUP_MOVE)
    method = facts.method.model_copy(update={"same_rate": least})
    changes = school_changes(rows.assign(rate=exact_rate(rows)), facts.jumps, facts.years, method)
    small = rows.loc[rows["students"] < method.alert_small, KEY].assign(kind=Alert.SMALL.value)
    of_the_school = absence.alerts[absence.alerts["kind"] != Alert.SMALL]
    return RawRates(rows, _moves(changes), pd.concat([of_the_school, small]))


def _moves(changes: pd.DataFrame) -> pd.DataFrame:
    tests = {
        Move.LEVEL: changes["direction"] == "",
        Move.UNCLEAR: ~changes["clear"],
        Move.ROSE: changes["direction"] == HIGHER,
    }
    move = first_that_applies(tests, Move.FELL).where(changes["why_not"] == "", changes["why_not"])
    return changes[["school_id", "since", "year", "jumped"]].assign(move=move)
