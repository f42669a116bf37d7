"""Each cluster's means, weighted by enrollment, and how they change."""

import pandas as pd

from analysis.breaks import Break
from analysis.outcome import ABSENCE
from analysis.settings import Method, Years
from analysis.tables import KEY, SHARES, Tables, exact

YEARLY, FIXED = "yearly", "fixed"


def school_figures(members: pd.DataFrame, tables: Tables) -> pd.DataFrame:
    """For each row of `members`, a column for each share and outcome. A bound is no outcome."""
    rows = tables.outcomes.assign(pct=exact(tables.outcomes, "pct"))
    rows = rows[rows["school_id"].isin(members["school_id"])]
    others = rows.pivot(index=KEY, columns="measure", values="pct")
    others = others.reindex(members.set_index(KEY).index).set_axis(members.index)
    return members[list(SHARES)].assign(**{ABSENCE: members["rate"]}).join(others)


def fixed_set(members: pd.DataFrame) -> pd.DataFrame:
    """The schools that are there every year, each kept in its first year's cluster."""
    by_school = members.sort_values(KEY).groupby("school_id")
    is_constant = by_school["year"].transform("size") == members["year"].nunique()
    return members.assign(cluster=by_school["cluster"].transform("first")).loc[is_constant]


def trends(
    members: pd.DataFrame, figures: pd.DataFrame, years: Years, method: Method
) -> pd.DataFrame:
    """A row per membership (YEARLY or FIXED), measure, cluster and year that has a value.

    schools: how many have the measure. reporting: their percentage of the cluster's enrollment.
    partial: that is low. since: the series' first year. change, relative_change: from then, in
    points and in percent. step: from the measure's previous year, in points. No change crosses a
    break, and there is no step between two years whose figures are largely of different schools.
    """
    rows, series = members[[*KEY, "cluster", "enrollment"]], ["membership", "measure", "cluster"]
    figures = figures.rename_axis(columns="measure")
    has = _long(figures.notna().groupby(rows["year"]).any().T)
    table = pd.concat(
        _means(own, figures.loc[own.index], has[has].index).assign(membership=membership)
        for membership, own in ((YEARLY, rows), (FIXED, fixed_set(rows)))
        if len(own)
    ).sort_values([*series, "year"], ignore_index=True)
    by_series = table.groupby(series)
    since, previous = by_series["year"].transform("first"), by_series["year"].shift()
    breaks = [each for each in years.breaks if each.concerns(members["school_id"]).any()]
    start = by_series["value"].transform("first").mask(_parted(table, since, breaks))
    turn = table.groupby("measure")["year"].rank(method="dense")
    follows_on = turn.groupby([table[column] for column in series]).diff() == 1
    is_alike = (table["overlap"] >= method.same_schools) & ~_parted(table, previous, breaks)
    return table[[*series, "year", "schools", "value", "reporting"]].assign(
        partial=table["reporting"] < method.cluster_min_reporting,
        since=since,
        change=table["value"] - start,
        relative_change=100 * (table["value"] / start.where(start > 0) - 1),
        step=by_series["value"].diff().where(follows_on & is_alike),
    )


def _means(rows: pd.DataFrame, figures: pd.DataFrame, measured: pd.Index) -> pd.DataFrame:
    """By cluster, year and measure: schools, value, reporting, and the measure's `_overlap`."""

    def total(values: pd.DataFrame) -> pd.Series:
        return _long(values.groupby([rows["cluster"], rows["year"]]).sum())

    has = figures.notna()
    weights = has.mul(rows["enrollment"], axis=0)
    weight, whole = total(weights), rows.groupby(["cluster", "year"])["enrollment"].sum()
    table = pd.DataFrame({"schools": total(has), "value": total(figures * weights) / weight})
    table["reporting"] = (100 * weight).div(whole)
    overlap = _overlap(weights.where(has).set_axis(rows.set_index(KEY).index), measured)
    return table[table["schools"] > 0].reset_index().join(overlap, on=["measure", "year"])


def _long(wide: pd.DataFrame) -> pd.Series:
    return pd.Series(wide.stack())


def _parted(table: pd.DataFrame, since: pd.Series, breaks: list[Break]) -> pd.Series:
    """For each row, whether its measure has one of `breaks` after `since`."""
    parted = pd.Series(False, table.index)
    for each in breaks:
        parted |= (table["measure"] == each.measure) & each.parts(since, table["year"])
    return parted


def _overlap(enrollments: pd.DataFrame, measured: pd.Index) -> pd.Series:
    """By each `measured` measure and year: the percentage of enrollment at the schools that have
    the measure in its previous year too, in whichever of the two years that is less."""
    now = pd.DataFrame(enrollments.unstack("year")).T.reindex(measured)
    before = now.groupby("measure").shift()
    stayed, stays = (
        own.where(other.notna()).sum(axis=1) / own.sum(axis=1)
        for own, other in ((now, before), (before, now))
    )
    return 100 * stayed.clip(upper=stays).rename("overlap")


def poverty_pace(all_trends: pd.DataFrame, method: Method) -> pd.DataFrame:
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
    least = method.cluster_min_change
    is_clear = (moves >= least).all(axis=1) | (moves <= -least).all(axis=1)
    relative_times = pace["relative_change"] / pace["relative_change_others"]
    return pace.assign(
        times=(pace["change"] / pace["change_others"]).where(is_clear),
        relative_times=relative_times.where(is_clear & (relative_times > 0)),
    ).reset_index()
