"""Each cluster's means, weighted by enrollment, and how they change."""

import pandas as pd

from analysis.clusters.settings import ClusterSettings
from analysis.outcome import ABSENCE
from analysis.settings import Method, Years
from analysis.tables import KEY, SHARES, Tables, exact

YEARLY, FIXED = "yearly", "fixed"


def school_figures(members: pd.DataFrame, tables: Tables) -> pd.DataFrame:
    """school_id, year, measure, value: each share and outcome. A bound is no outcome."""
    own = members[[*KEY, *SHARES]].assign(**{ABSENCE: members["rate"]})
    others = tables.outcomes[[*KEY, "measure"]].assign(value=exact(tables.outcomes, "pct"))
    return pd.concat([own.melt(KEY, var_name="measure"), others]).dropna(subset="value")


def fixed_set(members: pd.DataFrame) -> pd.DataFrame:
    """The schools that are there every year, each kept in its first year's cluster."""
    by_school = members.sort_values(KEY).groupby("school_id")
    is_constant = by_school["year"].transform("size") == members["year"].nunique()
    return members.assign(cluster=by_school["cluster"].transform("first")).loc[is_constant]


def trends(
    members: pd.DataFrame, figures: pd.DataFrame, years: Years, settings: Method
) -> pd.DataFrame:
    """A row per membership (YEARLY or FIXED), measure, cluster and year that has a value.

    schools: how many have the measure. reporting: their percentage of the cluster's enrollment.
    partial: that is low. since: the series' first year. change, relative_change: from then, in
    points and in percent. step: from the measure's previous year, in points. No change crosses a
    break, and there is no step between two years whose figures are largely of different schools.
    """
    values = _values(members, figures)
    series = ["membership", "measure", "cluster"]
    table = (
        values.groupby([*series, "year"], as_index=False)
        .agg(
            schools=("weighted", "size"),
            weighted=("weighted", "sum"),
            weight=("enrollment", "sum"),
            whole=("whole", "first"),
            turn=("turn", "first"),
        )
        .astype(dict.fromkeys(["membership", "measure", "year"], "str"))
    )
    table["value"] = table["weighted"] / table["weight"]
    table["reporting"] = 100 * table["weight"] / table["whole"]
    by_series = table.groupby(series)
    since, previous = by_series["year"].transform("first"), by_series["year"].shift()
    start = by_series["value"].transform("first").mask(_parted(table, since, members, years))
    follows_on = by_series["turn"].diff() == 1
    overlap = table.join(_overlap(values), on=["membership", "measure", "turn"])["overlap"]
    is_alike = (overlap >= settings.same_schools) & ~_parted(table, previous, members, years)
    return table.drop(columns=["weighted", "weight", "whole", "turn"]).assign(
        partial=table["reporting"] < settings.cluster_min_reporting,
        since=since,
        change=table["value"] - start,
        relative_change=100 * (table["value"] / start.where(start > 0) - 1),
        step=by_series["value"].diff().where(follows_on & is_alike),
    )


def _values(members: pd.DataFrame, figures: pd.DataFrame) -> pd.DataFrame:
    """A row per membership, school, year and measure. They are many, so text is held as categories.

    whole: the cluster's enrollment. turn: the year's place among those that have the measure.
    """
    rows = members[[*KEY, "cluster", "enrollment"]].assign(row=range(len(members)))
    own = figures.merge(rows[[*KEY, "row"]], on=KEY).astype({"measure": "category"})
    own["turn"] = own["year"].astype("category").cat.codes
    own["turn"] = own.groupby("measure")["turn"].rank(method="dense")
    both = pd.concat([rows.assign(membership=YEARLY), fixed_set(rows).assign(membership=FIXED)])
    both = both.astype(dict.fromkeys([*KEY, "membership"], "category"))
    both["whole"] = both.groupby(["membership", "cluster", "year"])["enrollment"].transform("sum")
    values = both.merge(own.drop(columns=KEY), on="row")
    return values.assign(weighted=values.pop("value") * values["enrollment"])


def _parted(
    table: pd.DataFrame, since: pd.Series, members: pd.DataFrame, years: Years
) -> pd.Series:
    """For each row, whether its measure has a break after `since` at any clustered school."""
    parted = pd.Series(False, table.index)
    for each in years.breaks:
        if each.concerns(members["school_id"]).any():
            parted |= (table["measure"] == each.measure) & each.parts(since, table["year"])
    return parted


def _overlap(values: pd.DataFrame) -> pd.Series:
    """By membership, measure and turn: the percentage of enrollment at the schools that have the
    measure in its previous year too, in whichever of the two years that is less."""
    series = ["membership", "measure"]
    rows = values[[*series, "school_id", "turn", "enrollment"]].sort_values("turn")
    turn = rows.groupby([*series, "school_id"])["turn"]
    sums = (
        rows.assign(
            stayed=rows["enrollment"].where(turn.diff() == 1),
            stays=rows["enrollment"].where(turn.diff(-1) == -1),
        )
        .groupby([*series, "turn"])[["enrollment", "stayed", "stays"]]
        .sum()
    )
    stays = (sums["stays"] / sums["enrollment"]).groupby(series).shift()
    return 100 * (sums["stayed"] / sums["enrollment"]).clip(upper=stays).rename("overlap")


def poverty_pace(all_trends: pd.DataFrame, settings: ClusterSettings) -> pd.DataFrame:
    """The cluster that began least poor, against the mean of the others.

    A row per membership and later year: cluster, change, relative_change, the same two of the
    others (`_others`), times and relative_times. A ratio is given only where both sides clearly
    moved the same way.
    """
    poverty = all_trends[all_trends["measure"] == "pct_poverty"]
    is_start = poverty["year"] == poverty["since"]
    start = poverty[is_start & (poverty["membership"] == YEARLY)].set_index("cluster")["value"]
    later = poverty[~is_start].dropna(subset="change").set_index(["membership", "year"])
    is_least_poor = later["cluster"] == start.idxmin()
    changes = ["change", "relative_change"]
    others = later.loc[~is_least_poor, changes].groupby(["membership", "year"]).mean()
    pace = later.loc[is_least_poor, ["cluster", *changes]].join(
        others.add_suffix("_others"), how="inner"
    )
    moves = pace[["change", "change_others"]]
    least = settings.cluster_min_change
    is_clear = (moves >= least).all(axis=1) | (moves <= -least).all(axis=1)
    relative_times = pace["relative_change"] / pace["relative_change_others"]
    return pace.assign(
        times=(pace["change"] / pace["change_others"]).where(is_clear),
        relative_times=relative_times.where(is_clear & (relative_times > 0)),
    ).reset_index()
