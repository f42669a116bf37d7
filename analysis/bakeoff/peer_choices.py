"""How far a school's percentile moves when its peers are chosen another way."""

import numpy as np
import pandas as pd

from analysis.facts import Facts
from analysis.peers import find_peers, peer_standing
from analysis.settings import Method
from analysis.tallies import PeerChoice


def peer_choices(facts: Facts) -> list[PeerChoice]:
    method = facts.method
    tried: list[tuple[str, float]] = [
        ("peers", count) for count in sorted(set(method.sensitivity_peers) - {method.peers})
    ]
    has_topics = any((facts.adjusted[year]["topics"] != "").any() for year in facts.years.scored)
    if has_topics and method.topic_weight * method.topic_scale:
        tried += [("topic_weight", 0), ("topic_weight", 2 * method.topic_weight)]
    choices = (_try(facts, setting, value) for setting, value in tried)
    return [choice for choice in choices if choice]


def _try(facts: Facts, setting: str, value: float) -> PeerChoice | None:
    method, years = facts.method.model_copy(update={setting: value}), facts.years.scored
    standings = [
        peer_standing(facts.adjusted[year]["rate"], other_peers(facts, year, method), method)
        for year in years
    ]
    after = pd.concat(standings, ignore_index=True)
    before = facts.standing[facts.standing["year"].isin(years)].reset_index(drop=True)
    shift = (after["peer_percentile"] - before["peer_percentile"]).abs().dropna()
    if len(shift) < method.min_compared:
        return None
    flagged = before["peer_side"] != ""
    return PeerChoice(
        setting,
        value,
        mean_shift=float(shift.mean()),
        nine_in_ten=float(np.percentile(shift, 90, method="inverted_cdf")),
        flagged=int(flagged.sum()),
        still_flagged=int((flagged & (after["peer_side"] == before["peer_side"])).sum()),
    )


def other_peers(facts: Facts, year: str, method: Method) -> pd.DataFrame:
    """The links for another number of peers or weight on topics, with no needless search."""
    schools, found = facts.adjusted[year], facts.peers[year]
    if method.peers == facts.method.peers:
        bands = schools["grade_band"]
        has_topics = bands.isin(bands[schools["topics"] != ""]).to_numpy()
        rows, fresh = np.flatnonzero(has_topics), find_peers(schools[has_topics], method)
        fresh = fresh.assign(row=rows[fresh["row"]], peer_row=rows[fresh["peer_row"]])
        return pd.concat([found[~has_topics[found["row"]]], fresh]).astype(found.dtypes)
    # Fewer peers are the nearest of those already found, so long as as many are made up.
    if method.widen_peers_to <= method.peers < facts.method.peers:
        return found.groupby("row").head(method.peers)
    return find_peers(schools, method)
