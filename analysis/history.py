"""An outcome's figures for each school and year, in one shape whichever table they came from."""

from enum import StrEnum

import numpy as np
import pandas as pd

from analysis.arithmetic import a_year_earlier, denoise, first_that_applies
from analysis.breaks import follows_break
from analysis.changes import is_extreme
from analysis.facts import Facts
from analysis.groups.rates import FEWEST_SHOWN
from analysis.outcome import ABSENCE, Outcome
from analysis.panel import LeftOut
from analysis.tables import KEY, Mark, exact, rename_absence

OF_THE_SCHOOL = ["sector", "grade_band", "adjusted_sector"]
OF_THE_YEAR = ["enrollment_given", "borrowed"]
FIGURES = ["rate", "rate_given", "rate_mark", "prior_rate", "count", "students", "students_filled"]
COLUMNS = [*KEY, *OF_THE_SCHOOL, *OF_THE_YEAR, *FIGURES, "took_other_test", "source", "left_out"]


class NotCompared(StrEnum):
    """Why a school has no reading, besides the reasons of `LeftOut`."""

    NOT_ADJUSTED = "not_adjusted"
    """It is not compared on absence that year, so it has no peers."""
    YEAR_NOT_SCORED = "year_not_scored"
    TOO_FEW_HAVE_IT = "too_few_have_it"
    """The schools without a figure that year are too many to be a fair draw."""
    TOO_FEW_TO_FIT = "too_few_to_fit"


def history(facts: Facts, outcome: Outcome) -> pd.DataFrame:
    """A row per school and year, sorted by both. A school that never reports it has none.

    rate: the one to compute with. rate_given, rate_mark: what was published, which may be a
    bound. prior_rate: the year before's, where the two are counted alike. count: the students
    behind the rate, where published. students_filled: `students` is a stand-in. took_other_test:
    the students of the test that it is `taken_with`. source: a key under `[sources]`.
    left_out: a `LeftOut`, NOT_ADJUSTED or "". comparable: its level may be set against others'.
    The rate of under ten students is suppressed, unless it is the school's headline on absence.
    """
    rows = _absence(facts) if outcome.key == ABSENCE else _other(facts, outcome)
    years = [year for year in rows["year"].unique() if outcome.is_comparable(year)]
    comparable = rows["year"].isin(years) & ~rows["year"].isin(facts.years.excluded)
    return rows[COLUMNS].assign(comparable=comparable)


def _absence(facts: Facts) -> pd.DataFrame:
    rows = rename_absence(facts.panel, "count", "rate_given", "rate_mark")
    return rows.assign(took_other_test=np.nan)


def _other(facts: Facts, outcome: Outcome) -> pd.DataFrame:
    table, method = facts.tables.outcomes, facts.method
    own = table[table["measure"] == outcome.key]
    own = own[own["school_id"].isin(own.loc[own["pct_mark"] != Mark.MISSING, "school_id"])]
    other_test = table[table["measure"] == outcome.taken_with].set_index(KEY)["students"]
    rows = (
        own.rename(columns={"pct": "rate_given", "pct_mark": "rate_mark"})
        .assign(rate=exact(own, "pct"), count=np.nan, source=outcome.source)
        .merge(facts.tables.schools[["school_id", "sector", "grade_band"]], on="school_id")
        .merge(facts.panel[[*KEY, *OF_THE_YEAR, "left_out"]], on=KEY, how="left")
        .merge(other_test.rename("took_other_test").reset_index(), on=KEY, how="left")
        .sort_values(KEY, ignore_index=True)
    )
    few = rows["students"].fillna(rows["enrollment_given"]) < FEWEST_SHOWN
    few &= rows["rate_given"].notna()
    rows.loc[few, ["rate", "rate_given"]] = np.nan
    rows.loc[few, "rate_mark"] = Mark.SUPPRESSED.value
    stand_in = rows["enrollment_given"] * outcome.share_of_enrollment / 100
    rows["students_filled"] = rows["students"].isna() & stand_in.notna()
    rows["students"] = rows["students"].fillna(stand_in)
    rows["borrowed"] = rows["borrowed"].eq(True)
    rows["adjusted_sector"] = rows["sector"].isin(method.adjusted_sectors)

    years = [year for year in rows["year"].unique() if outcome.is_comparable(year)]
    before = a_year_earlier(rows, rows["rate"].where(rows["year"].isin(years)))
    rows["prior_rate"] = before.mask(follows_break(facts.years.breaks, outcome.key, rows))

    on_absence = rows["left_out"].fillna(LeftOut.NO_DEMOGRAPHICS.value)
    reasons = {
        LeftOut.SECTOR: ~rows["adjusted_sector"],
        LeftOut.NO_RATE: rows["rate"].isna(),
        LeftOut.NO_DEMOGRAPHICS: on_absence == LeftOut.NO_DEMOGRAPHICS,
        LeftOut.NO_NEED: on_absence == LeftOut.NO_NEED,
        LeftOut.NO_STUDENTS: rows["students"].isna(),
        LeftOut.TOO_SMALL: rows["students"] < method.min_students,
        LeftOut.EXTREME_RATE: is_extreme(rows["rate"], outcome),
        NotCompared.NOT_ADJUSTED: on_absence != "",
    }
    return rows.assign(left_out=first_that_applies(reasons))


def thin_years(rows: pd.DataFrame, facts: Facts) -> set[str]:
    """The years of a `history` in which too few of the schools that should have a figure do.

    Those are the adjusted schools of the bands in which most schools report the outcome.
    """
    panel = facts.panel
    schools = panel.loc[panel["adjusted"] & panel["year"].isin(rows["year"]), [*KEY, "grade_band"]]
    schools = schools.merge(rows[[*KEY, "rate", "rate_mark"]], on=KEY, how="left")
    reports = schools["rate_mark"].fillna(Mark.MISSING.value) != Mark.MISSING
    should = reports.groupby([schools["year"], schools["grade_band"]]).transform("mean") > 0.5
    exact_share = 100 * schools["rate"].notna()[should].groupby(schools["year"]).mean()
    enough = exact_share.index[denoise(exact_share) >= facts.method.outcome_cover]
    return set(schools["year"].unique()) - set(enough)
