"""The widest gaps between a school's group and the same group at its peers."""

import pandas as pd

from analysis.arithmetic import denoise, nearer_half, sampling_variance, side_beyond
from analysis.facts import Facts
from analysis.groups.rates import exact_rate, is_rest
from analysis.tables import EVERYONE, KEY

# There are some ten groups a school, so two errors would let chance name every third school.
CLEAR_ERRORS = 3


def widest_gaps(schools: pd.DataFrame, facts: Facts) -> pd.DataFrame:
    """In the latest year, each school's widest gap that is beyond chance, the widest first.

    gap: the group's rate minus the peers'. school_gap: the same for all students, which says
    whether the story is the group or the school. A loose match is no comparison, and is left out.
    """
    rows = schools[schools["year"] == facts.years.latest].dropna(subset="peer_rate")
    rows = rows.merge(facts.standing.loc[~facts.standing["loose"], KEY])
    rows["gap"] = denoise(exact_rate(rows) - rows["peer_rate"])
    is_total = rows["group"] == EVERYONE
    rows["school_gap"] = rows["school_id"].map(rows[is_total].set_index("school_id")["gap"])
    variance = sum(
        sampling_variance(nearer_half(rows["rate"], rows["peer_rate"]), rows[students])
        for students in ("students", "peer_students")
    )
    rows["side"] = side_beyond(rows["gap"], CLEAR_ERRORS * variance**0.5)
    clear = rows[(rows["side"] != "") & ~is_total & ~is_rest(rows["group"])]
    clear = clear.sort_values("gap", key=abs, ascending=False, kind="stable")
    columns = ["group", "source", "students", "rate", "peer_count", "peer_rate"]
    widest = clear.drop_duplicates("school_id", ignore_index=True)
    return widest[[*KEY, *columns, "gap", "side", "school_gap"]]
