"""What editors weigh before they release a list: what race changes, and who crowds a list."""

from dataclasses import dataclass

import pandas as pd
import scipy

from analysis.outcome import ABSENCE
from analysis.panel import present
from analysis.residual import SCHOOL_TYPE
from analysis.results import Results
from analysis.tables import KEY, RACE_SHARES
from analysis.verdicts import eligible, eligible_for_status

SMALL_SCHOOLS = 0.2
CROWDING_CHANCE = 0.05
"""Shared among all the groups of a list, so that testing many does not make one look crowded."""
CROWDING_COLUMNS = ["list", "kind", "group", "listed", "of_listed", "pct_listed", "pct_eligible"]


@dataclass(frozen=True)
class Review:
    """Of one outcome. The function that makes each table describes its columns."""

    race_changes: pd.DataFrame
    race_pattern: pd.DataFrame
    crowding: dict[bool, pd.DataFrame]


def review(results: Results, key: str) -> Review:
    changes, compared = race_changes(results, key), results.outcome(key, False).scores[KEY]
    shares, types = (results.panel[[*KEY, *own]] for own in (RACE_SHARES, SCHOOL_TYPE))
    counted = results.outcome(key, False).history[[*KEY, "students"]].dropna()
    schools = _latest(counted, types, results)
    return Review(
        race_changes=changes,
        race_pattern=race_pattern(changes, _latest(compared, shares, results)),
        crowding={race: _crowding_of_lists(results, key, race, schools) for race in results.models},
    )


def race_changes(results: Results, key: str) -> pd.DataFrame:
    """A row per school and side whose place on the status list depends on the race decision.

    without_race, with_race: confirmed, unconfirmed or "". change: added or dropped, where using
    race makes or unmakes it a persistent outlier, and "" where it only changes its confirmation.
    """

    def place(race: bool) -> pd.Series:
        status = results.status(key, race).set_index("side", append=True)
        return status["confirmed"].map({True: "confirmed", False: "unconfirmed"}).astype("str")

    both = pd.DataFrame({"without_race": place(False), "with_race": place(True)}).fillna("")
    both = both[both["without_race"] != both["with_race"]].assign(change="")
    both.loc[both["without_race"] == "", "change"] = "added"
    both.loc[both["with_race"] == "", "change"] = "dropped"
    return both.rename_axis(["school_id", "side"]).sort_index().reset_index()


def race_pattern(changes: pd.DataFrame, schools: pd.DataFrame) -> pd.DataFrame:
    """A row per side and change, after one for all `schools` (side and change ""): their number,
    the unweighted mean of each race share, and `stands_out`, the share furthest over that of all.
    """
    shares = present(schools, RACE_SHARES)
    everyone = schools[shares].mean()
    rows = [{"side": "", "change": "", "schools": len(schools), **everyone, "stands_out": ""}]
    for (side, change), group in changes[changes["change"] != ""].groupby(["side", "change"]):
        means = schools.loc[group["school_id"], shares].mean()
        most = (means - everyone).idxmax() if shares else ""
        rows.append(
            {"side": side, "change": change, "schools": len(group), **means, "stands_out": most}
        )
    return pd.DataFrame(rows)


def crowding(listed: pd.Index, pool: pd.DataFrame) -> pd.DataFrame:
    """A row per group of the eligible `pool`: the smallest fifth, each band, each admission.

    group: for size, the most students that the smallest fifth has. chance: that a list drawn by
    lot would hold as many of the group, or more. crowded: that is too rare to be luck.
    """
    largest_small = pool["students"].quantile(SMALL_SCHOOLS, interpolation="lower")
    groups: dict[tuple[str, object], pd.Series] = {
        ("size", largest_small): pool["students"] <= largest_small
    }
    for kind in SCHOOL_TYPE:
        if pool[kind].nunique() > 1:
            groups |= {(kind, name): pool[kind] == name for name in sorted(set(pool[kind]))}
    is_listed = pool.index.isin(listed)
    table = pd.DataFrame(
        [(*group, member[is_listed].sum(), member.sum()) for group, member in groups.items()],
        columns=["kind", "group", "listed", "members"],
    )
    chance = scipy.stats.hypergeom.sf(table["listed"] - 1, len(pool), table["members"], len(listed))
    return table.assign(
        of_listed=len(listed),
        pct_listed=100 * table["listed"] / len(listed),
        pct_eligible=100 * table["members"] / len(pool),
        chance=chance,
        crowded=chance < CROWDING_CHANCE / len(table),
    )


def _crowding_of_lists(
    results: Results, key: str, race: bool, schools: pd.DataFrame
) -> pd.DataFrame:
    """`crowding` of each list that has schools, among the schools that could be on it."""
    facts, own, status = results.facts, results.outcome(key, race), results.status(key, race)
    could = eligible_for_status(own.scores, own.list_years(facts.years), facts.method)
    lists = {"confirmed": (status[status["confirmed"]], could), "status": (status, could)}
    if key == ABSENCE:
        pools = eligible(facts, results.models[race])
        lists |= {name: (getattr(results.verdicts[race], name), pools[name]) for name in pools}
    tables = [
        crowding(rows.index.intersection(pool.index), pool).assign(list=name)
        for name, (rows, ids) in lists.items()
        if rows.index.isin((pool := schools[schools.index.isin(ids)]).index).any()
    ]
    empty = pd.DataFrame(columns=[*CROWDING_COLUMNS, "chance", "crowded"])
    return pd.concat(tables, ignore_index=True) if tables else empty


def _latest(rows: pd.DataFrame, about: pd.DataFrame, results: Results) -> pd.DataFrame:
    """By school_id: each school's last scored year among `rows`, with what is `about` it then."""
    scored = rows[rows["year"].isin(results.facts.years.scored)].merge(about, on=KEY)
    return scored.sort_values(KEY).drop_duplicates("school_id", keep="last").set_index("school_id")
