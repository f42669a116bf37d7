"""Each school's groups, beside the same groups at its peers."""

import numpy as np
import pandas as pd

from analysis.facts import Facts
from analysis.groups.rates import FEWEST_COMPARED, exact_rate, group_rates, hide, is_main
from analysis.membership import membership
from analysis.tables import KEY

PEER_COLUMNS = ["peer_count", "peer_students", "peer_rate"]


def school_groups(facts: Facts) -> pd.DataFrame:
    """`group_rates` by school and year, with `is_main` as `main`, and PEER_COLUMNS."""
    rows = group_rates(facts.tables.groups, KEY)
    # A group of unknown size may be under ten.
    rows = hide(rows, rows["students"].isna() & rows["rate"].notna())
    rows = rows.sort_values([*KEY, "group", "source"], ignore_index=True)
    rows["main"] = is_main(rows, KEY)
    rows[PEER_COLUMNS] = np.nan
    with_rates = rows[rows["main"] & rows["rate"].notna()]
    in_year = with_rates.groupby("year").indices
    for alike in facts.peer_groups:
        ids = pd.Index(alike.schools["school_id"])
        own = with_rates.iloc[in_year.get(alike.year, [])]
        own = own[own["school_id"].isin(ids)]
        peers = _at_peers(own, ids, alike.links)[own["students"] >= FEWEST_COMPARED]
        peers["peer_rate"] = peers["peer_rate"].where(peers["peer_count"] >= facts.method.min_peers)
        rows.loc[peers.index, PEER_COLUMNS] = peers
    return rows


def _at_peers(rows: pd.DataFrame, ids: pd.Index, links: pd.DataFrame) -> pd.DataFrame:
    """For each row, the same group at those of the school's peers that have an exact rate."""
    school = ids.get_indexer(pd.Index(rows["school_id"]))
    group, names = pd.factorize(rows["group"])
    is_peer = membership(links["row"], links["peer_row"], (len(ids), len(ids)))
    rate = exact_rate(rows)

    def total(values: pd.Series) -> pd.Series:
        grid = np.zeros((len(ids), len(names)))
        grid[school, group] = values.where(rate.notna(), 0)
        return pd.Series((is_peer @ grid)[school, group], rows.index)

    students = total(rows["students"])
    return pd.DataFrame(
        {
            "peer_count": total(rate.notna().astype(float)),
            "peer_students": students,
            "peer_rate": total(rate * rows["students"]) / students,
        }
    )
