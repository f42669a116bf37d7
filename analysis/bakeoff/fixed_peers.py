"""The check on trends: does a school also move among peers that are held fixed?"""

import pandas as pd

from analysis.arithmetic import side_beyond
from analysis.correlation import correlation
from analysis.facts import Facts
from analysis.peers import peer_standing
from analysis.results import Results
from analysis.tallies import FixedPeers


def fixed_peers(results: Results, race: bool) -> FixedPeers | None:
    facts, trend = results.facts, results.models[race].trend
    if not facts.years.robustness or trend.empty:
        return None
    year = facts.years.robustness[-1]
    rows = trend.assign(moved=percentile_change(facts, year)).dropna(subset="moved")
    if len(rows) < facts.method.min_compared:
        return None
    clear = rows["direction"] != ""
    listed = rows.index.isin(results.verdicts[race].trend.index)
    agrees = side_beyond(rows["moved"], 0) == rows["direction"]
    return FixedPeers(
        year,
        schools=len(rows),
        correlation=correlation(rows["moved"], rows["gap_change"], facts.method),
        clear=int(clear.sum()),
        clear_agree=int((clear & agrees).sum()),
        listed=int(listed.sum()),
        listed_agree=int((listed & agrees).sum()),
    )


def percentile_change(facts: Facts, fixed_year: str) -> pd.Series:
    """By school_id, from the first scored year to the last. Positive is toward more absence."""
    ids, links = facts.adjusted[fixed_year]["school_id"], facts.peers[fixed_year]
    first, last = (
        facts.adjusted[year].set_index("school_id")["rate"].reindex(ids)
        for year in (facts.years.scored[0], facts.years.latest)
    )
    then, now = (peer_standing(rates, links, facts.method) for rates in (first, last))
    return then["peer_percentile"] - now["peer_percentile"]
