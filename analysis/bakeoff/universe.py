"""Who is compared each year, and how much of their data had to be filled in."""

import numpy as np
import pandas as pd

from analysis.arithmetic import HIGHER, LOWER
from analysis.correlation import correlation
from analysis.facts import Facts
from analysis.makeup import NEED_OR_POVERTY
from analysis.panel import LeftOut, present
from analysis.tables import SHARES, Mark
from analysis.tallies import Compared, NeedLink


def universe(facts: Facts) -> pd.DataFrame:
    """Counts of schools. A row per fitted year; a column for `adjusted` and each `LeftOut`."""
    counts = pd.crosstab(facts.panel["year"], facts.panel["left_out"].replace("", "adjusted"))
    return counts.reindex(index=facts.years.fitted, columns=["adjusted", *LeftOut], fill_value=0)


def compared(facts: Facts) -> Compared:
    year = facts.years.latest
    schools, standing = facts.adjusted[year], facts.standing[facts.standing["year"] == year]
    shares = present(schools, SHARES)
    marks = schools[[f"{share}_mark" for share in shares]]
    jumps = facts.jumps[facts.jumps["year"] == year]
    counts = {
        "students": schools["students"],
        "filled": marks.isin([Mark.MISSING, Mark.SUPPRESSED]).any(axis=1),
        "carried": schools[[f"{share}_carried" for share in shares]].any(axis=1),
        "bounded": marks.isin([Mark.ABOVE, Mark.BELOW]).any(axis=1),
        "widened": standing["peers_widened"] > 0,
        "loose": standing["loose"],
        "no_percentile": standing["peer_percentile"].isna(),
        "jumped": schools["school_id"].isin(jumps["school_id"]),
    }
    return Compared(len(schools), **{name: int(each.sum()) for name, each in counts.items()})


def with_own_peers(facts: Facts) -> dict[str, int]:
    """By sector: the schools that have peers among their own kind in the latest year."""
    return {
        group.schools["sector"].iloc[0]: len(group.schools)
        for group in facts.peer_groups
        if group.own_sector and group.year == facts.years.latest
    }


def need_link(facts: Facts) -> NeedLink | None:
    """With economic need, or else poverty. It is loose where it would pass criterion 2."""
    schools, method = facts.adjusted[facts.years.latest], facts.method
    for share in NEED_OR_POVERTY:
        if not np.isnan(link := correlation(schools["rate"], schools[share], method)):
            side = "" if abs(link) < method.max_lean else HIGHER if link > 0 else LOWER
            size = correlation(schools["rate"], schools["enrollment"], method)
            return NeedLink(share, link, side, size)
    return None
