"""Student groups that are far from the same group at similar schools."""

from analysis.arithmetic import sampling_variance, side_beyond
from analysis.groups.study import Groups, PublicGroups
from analysis.leads.ranking import ERRORS, OWN_PART, Found, NoLeads, in_doubt, ranked
from analysis.outcome_results import OutcomeResults
from analysis.panel import EXTREMES
from analysis.tables import KEY, Mark


def group_gaps(exact: Groups, public: PublicGroups, results: OutcomeResults, year: str) -> Found:
    """The `widest_gaps` that are the group's own, and not merely the whole school's.

    They are chosen on exact figures. students, rate, peer_rate and all_rate are the rounded ones
    of the school's page, since a lead is written to be quoted.
    """
    if not exact.schools.loc[exact.schools["year"] == year, "peer_rate"].notna().any():
        return NoLeads.NO_GROUPS
    rows = exact.widest_gaps().merge(results.readings[KEY], on=KEY).assign(since=year)
    mean = (rows["rate"] + rows["peer_rate"]) / 2
    margin = ERRORS * sampling_variance(mean, rows["students"]) ** 0.5
    least = margin.clip(OWN_PART * rows["gap"].abs())
    is_own = side_beyond(rows["gap"] - rows["school_gap"], least) == rows["side"]
    rows = rows.assign(size=rows["gap"].abs() - margin, doubted=in_doubt(rows, results))
    rows = rows[is_own & ~rows["rate"].isin(EXTREMES)]

    key, figures = [*KEY, "group", "source"], ["students", "rate", "peer_rate"]
    printed = public.schools[public.schools["mark"] == Mark.PUBLISHED].dropna(subset=figures)
    rows = rows.drop(columns=figures).merge(printed[[*key, *figures, "all_rate"]], on=key)
    return ranked(rows)
