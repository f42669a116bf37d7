"""Signs that a rate rests on few students, or on record-keeping rather than children."""

from enum import StrEnum

import pandas as pd

from analysis.arithmetic import a_year_earlier, denoise
from analysis.outcome import ABSENCE, BUILT_IN, Outcome
from analysis.settings import Method, Years
from analysis.tables import KEY


class Alert(StrEnum):
    EXTREME = "extreme"
    FAR_UNDER = "far_under"
    SWING = "swing"
    TURNOVER = "turnover"
    SMALL = "small"
    FEW_TESTED = "few_tested"
    FEW_COUNTED = "few_counted"


DOUBTS_THE_RATE = (Alert.EXTREME, Alert.FAR_UNDER, Alert.SWING, Alert.FEW_TESTED, Alert.FEW_COUNTED)


def alerts(
    panel: pd.DataFrame,
    jumps: pd.DataFrame,
    scores: pd.DataFrame,
    years: Years,
    method: Method,
    outcome: Outcome = BUILT_IN[ABSENCE],
) -> pd.DataFrame:
    """A row per school, year and `kind`. The kind is an `Alert` or a `Jump`.

    Excluded years raise no `Alert`, and start no swing. Nor does a swing cross a break.

    value: what the rate is set against. The expected rate (far_under), the rate the year before
    (swing), the enrollment (turnover, few_counted), those who took the other test (few_tested);
    or the rate itself (extreme), or the students (small). A jump is from `value` to `after`.
    """
    rows = panel[panel["rate"].notna() & ~panel["year"].isin(years.excluded)]
    rows = rows.merge(scores[[*KEY, "expected"]], on=KEY, how="left")
    rate, students = rows["rate"], rows["students"]
    rate_before = a_year_earlier(rows, rate).where(rows["prior_rate"].notna())
    enrollment = rows["enrollment_given"].mask(rows["borrowed"])
    tests = {
        Alert.EXTREME: (denoise((rate - 50).abs()) > 50 - method.alert_extreme, rate),
        Alert.FAR_UNDER: (rate * method.alert_times_under < rows["expected"], rows["expected"]),
        Alert.SWING: (denoise(rate - rate_before).abs() >= method.alert_swing, rate_before),
        Alert.TURNOVER: (denoise(students / enrollment) >= method.alert_turnover, enrollment),
        Alert.SMALL: (students < method.alert_small, students),
    }
    if outcome.extremes_are_real:
        del tests[Alert.EXTREME], tests[Alert.FAR_UNDER]
    if outcome.from_attendance:
        counted = denoise(100 * students / enrollment)
        tests[Alert.FEW_COUNTED] = (counted < method.alert_counted, enrollment)
    if outcome.taken_with:
        others = rows["took_other_test"].mask(rows["students_filled"])
        tests[Alert.FEW_TESTED] = (denoise(100 * students / others) < method.alert_tested, others)
    raised = [
        rows[[*KEY, "rate", "students"]].assign(kind=kind.value, value=value)[applies]
        for kind, (applies, value) in tests.items()
    ]
    jumped = panel[[*KEY, "rate", "students"]].merge(jumps.rename(columns={"before": "value"}))
    return pd.concat([*raised, jumped]).sort_values(KEY, kind="stable", ignore_index=True)
