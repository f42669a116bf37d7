"""Turn the years of the Report Card into the tables of a data folder."""

import pandas as pd

from analysis.arithmetic import a_year_earlier
from analysis.settings import Method
from analysis.tables import KEY, RACE_SHARES
from schoolpeers.errors import UserError
from schoolpeers.formats import count
from schoolpeers.importers.editions import Parts
from schoolpeers.importers.extract import SUPPRESSED, number
from schoolpeers.importers.illinois.districts import WHOLE_STATE, find_district
from schoolpeers.importers.illinois.rcdts import restore_ids, without_namesakes
from schoolpeers.importers.illinois.report_card import OUTCOMES
from schoolpeers.importers.names import plain_text, tidy_name
from schoolpeers.importers.publisher import Imported
from schoolpeers.importers.report import Report

PART = "report card"


def assemble(parts: Parts, district: str, report: Report) -> Imported:
    editions = parts.earliest_first(PART)
    if not editions:
        raise UserError(
            "Illinois cannot be imported without a Report Card Public Data Set from 2018 or later."
        )
    state = pd.concat([edition.rows for edition in editions], ignore_index=True)
    chosen = find_district(district, state)
    within = chosen.has(state)
    if not within.all():
        report.dropped.append(f"{count((~within).sum(), 'row')} for schools outside {chosen.title}")
    known = state[within & (state["school_id"] != "")]
    if chosen.key != WHOLE_STATE:
        known = known.assign(district=chosen.title)
    kept = Parts(report)
    for edition in editions:
        rows = edition.rows[chosen.has(edition.rows)]
        if chosen.key != WHOLE_STATE:
            rows = rows.assign(district=chosen.title)
        rows = rows.assign(school_id=restore_ids(rows, known, edition.place, report))
        kept.add(PART, edition.place, without_namesakes(rows, edition.place, report))
    if not kept.has(PART):
        raise UserError("No school can be told from the others. Import the state's own .xlsx file.")
    rows = _without_false_bounds(kept.combined(PART, KEY).sort_values(KEY))

    outcomes = rows.melt(KEY, list(OUTCOMES), var_name="measure", value_name="pct")
    # The state does not say how many students a rate is of, so the analysis takes enrollment.
    attendance = rows.assign(grade="all", source="report-card")
    tables = {
        "schools": _schools(rows, statewide=chosen.key == WHOLE_STATE),
        "attendance": attendance[attendance["pct_chronically_absent"] != ""],
        "demographics": rows[rows["enrollment"].str.isdigit() & (rows["enrollment"] != "0")],
        "outcomes": outcomes[outcomes["pct"] != ""],
    }
    report.check.append(
        "The Report Card does not mark alternative, virtual, special-education or selective"
        " schools. Give them a sector or an admission in schools.csv, or they will be compared with"
        " ordinary ones. Importing again keeps your edits."
    )
    return Imported(plain_text(chosen.title), tables, district=chosen.key)


def _without_false_bounds(rows: pd.DataFrame) -> pd.DataFrame:
    """The state also hides a large group, so that a small one cannot be worked out from it.

    The row does not say which, so each of its hidden races is only suppressed. But where the year
    before shows which, the bounds stay: the analysis then takes that year's share, which is far
    closer than the median that a suppressed one gets.
    """
    races = rows[list(RACE_SHARES)]
    bounds = races.apply(lambda race: number(race.str.extract("^<(.*)", expand=False)))
    before = races.apply(lambda race: a_year_earlier(rows, number(race)))
    explained = (before - bounds > Method().bound_jump).any(axis=1)
    false = rows["hides_large_group"] & ~explained
    return rows.assign(
        **{race: rows[race].mask(false & bounds[race].notna(), SUPPRESSED) for race in RACE_SHARES}
    )


def _schools(rows: pd.DataFrame, *, statewide: bool) -> pd.DataFrame:
    """Each school as it was in its last year."""
    last = rows.drop_duplicates("school_id", keep="last")
    schools = last[["school_id", "sector", "grade_band", "grades"]]
    if statewide:
        schools = schools.assign(
            district=last["district"].map(plain_text), region=last["county"].map(plain_text)
        )
    return schools.assign(name=last["name"].map(tidy_name))
