"""The section's main page."""

from typing import Any

from analysis.clusters.findings import Trend
from analysis.clusters.study import Clusters
from analysis.clusters.trends import FIXED, YEARLY, fixed_set
from analysis.outcome import ABSENCE, Outcome
from analysis.tables import Mark
from schoolpeers.formats import known, listed, number, percent, signed
from schoolpeers.pages.clusters import names
from schoolpeers.pages.clusters.figures import Figures, map_years
from schoolpeers.pages.site import Site
from schoolpeers.pages.tables import Columns, decimals, percents, table
from schoolpeers.pages.words import rose_or_fell
from schoolpeers.views.clusters import Changes, OutcomeTrend, Overview, Pace
from schoolpeers.views.table import Cell, Column, Link, Table

PACE_COLUMNS = {
    "year": Column("Up to"),
    "change": Column("Its change, points", "signed", 1),
    "change_others": Column("The others’, points", "signed", 1),
    "times": Column("Times as fast", "number", 1),
    "relative_change": Column("Its change, percent", "signed", 1),
    "relative_change_others": Column("The others’, percent", "signed", 1),
    "relative_times": Column("Times as fast, in percent", "number", 1),
}


def overview(site: Site, clusters: Clusters, figures: Figures) -> Overview:
    first, last, sizes = clusters.years[0], clusters.years[-1], [*names.sizes(clusters).values()]
    outcomes = {t.outcome: t for t in clusters.by_measure.values() if t.outcome}
    shown = {outcome: t for outcome, t in outcomes.items() if t.is_widely_reported}
    maps = {year: figures.get(f"clusters-map-{year}") for year in map_years(site, clusters)}
    wanted = sorted({*maps, *site.config.method.cluster_map_years})
    left_out: dict[str, list[Link]] = {year: [] for year in sorted(set(clusters.left_out["year"]))}
    for link, row in names.with_links(site, clusters.left_out):
        if row["year"] in clusters.years:
            left_out[row["year"]].append(link)
    return Overview(
        first=first,
        last=last,
        schools=names.who_is_sorted(site),
        placed=sum(size.schools for size in sizes),
        unplaced=len(left_out.get(last, [])),
        sizes=sizes,
        makeup=figures["clusters-makeup"](),
        profile=_profile(clusters),
        has_stars=any(trend.years[-1] in trend.partial_years for trend in shown.values()),
        maps=[draw() for draw in maps.values() if draw],
        unmapped=[year for year in wanted if not maps.get(year)],
        changes=_changes(site, clusters, figures) if first != last else None,
        outcomes=[_outcome(clusters, outcome, t, figures) for outcome, t in shown.items()],
        scarce=[outcome.noun for outcome in outcomes if outcome not in shown],
        notes=names.caveats(site, clusters.years, ABSENCE, *(outcome.key for outcome in shown)),
        years_best=clusters.years_best,
        is_natural=clusters.is_natural,
        least_agreement=float(clusters.seed_agreement.min()),
        checks=_checks(clusters),
        school_years=len(clusters.members),
        bounded=clusters.count_marked(Mark.ABOVE, Mark.BELOW),
        filled=clusters.count_marked(Mark.SUPPRESSED, Mark.MISSING),
        left_out=left_out,
    )


def _profile(clusters: Clusters) -> Table:
    last, sizes = clusters.years[-1], names.sizes(clusters)
    rows: list[list[Cell]] = [
        ["Schools", *(size.schools for size in sizes.values())],
        ["Students", *(size.students for size in sizes.values())],
    ]
    for name, trend in [*names.shares(clusters).items(), *names.outcomes(clusters).items()]:
        year = trend.years[-1]
        means = (names.starred_mean(trend, n, year) for n in sizes)
        rows.append([name if year == last else f"{name} ({year})", *means])
    return table(f"The clusters in {last}", ["Measure", *clusters.names.values()], rows)


def _outcome(clusters: Clusters, outcome: Outcome, trend: Trend, figures: Figures) -> OutcomeTrend:
    phrase, draw = names.phrases(clusters), figures.get(f"clusters-by-{outcome.key}")
    steps, fixed_steps = (
        [f"{rose_or_fell(step)} in {phrase[n]}" for n, step in trend.steps[kind].items()]
        for kind in (YEARLY, FIXED)
    )
    return OutcomeTrend(
        *(outcome, trend.years, trend.partial_years),
        figure=draw() if draw else None,
        steps=steps,
        fixed_steps=fixed_steps,
        fell_most=phrase[trend.fell_most] if trend.fell_most else "",
    )


def _changes(site: Site, clusters: Clusters, figures: Figures) -> Changes:
    phrase, income = names.phrases(clusters), clusters.by_measure["pct_poverty"]
    ends = {n: [percent(mean, 1) for mean in income.means[YEARLY, n].values()] for n in phrase}
    weak = clusters.matches.loc[clusters.matches["weak"], ["cluster", "year"]].to_numpy()
    renamed: dict[str, list[str]] = {}
    for _, rows in clusters.other_kinds.groupby(["cluster", "kind"]):
        called = f"“{rows['kind'].iloc[0]}” in {listed(rows['year'])}"
        renamed.setdefault(phrase[rows["cluster"].iloc[0]], []).append(called)
    went = [f"from {means[0]} to {means[-1]} in {phrase[n]}" for n, means in ends.items()]
    return Changes(
        fixed_schools=fixed_set(clusters.members)["school_id"].nunique(),
        income=figures["clusters-low-income"](),
        income_ends=went if income.course else [],
        pace=_pace(site, clusters) if len(clusters.poverty_pace) else None,
        matching=figures["clusters-matching"](),
        weak=[f"{phrase[n]} in {year}" for n, year in weak],
        renamed=renamed,
        movers=_movers(site, clusters),
    )


def _pace(site: Site, clusters: Clusters) -> Pace:
    pace, first = clusters.poverty_pace, clusters.years[0]
    said = {(row["membership"], row["year"]): _compared(row) for row in pace.to_dict("records")}
    ratios = pace.loc[pace["membership"] == YEARLY, "times"]
    low, high = number(ratios.min(), 1), number(ratios.max(), 1)
    return Pace(
        least_poor=names.phrases(clusters)[pace["cluster"].iloc[0]],
        changes=[
            (year, said[YEARLY, year], said.get((FIXED, year), ""))
            for year in map_years(site, clusters)
            if (YEARLY, year) in said
        ],
        ratios=[low, high] if low != high else [],
        tables=[
            Table(f"{who}, since {first}", [*PACE_COLUMNS.values()], rows)
            for kind, who in ((YEARLY, "Each year’s members"), (FIXED, "The fixed set"))
            if (rows := pace.loc[pace["membership"] == kind, [*PACE_COLUMNS]].to_numpy().tolist())
        ],
    )


def _compared(row: dict[Any, Any]) -> str:
    own, others = rose_or_fell(row["change"]), rose_or_fell(row["change_others"])
    text = f"its share {own}, while the others’ {others}"
    if known(row["times"]):
        text += f": {number(row['times'], 1)} times as fast"
    if known(relative := row["relative_times"]):
        text += f" in points, or {number(relative, 1)} times as a percent of where each began"
    return text


def _movers(site: Site, clusters: Clusters) -> Table:
    began: dict[Link, str] = {}
    moves: dict[Link, list[str]] = {}
    for link, row in names.with_links(site, clusters.moves):
        began.setdefault(link, clusters.names[row["cluster_before"]])
        share = f"{names.SHARE_NAMES[row['share']]} {signed(row['change'])} points"
        moves.setdefault(link, []).append(
            f"{clusters.names[row['cluster']]} in {row['year']}; {share}"
        )
    headings = ("School", "Began in", "Moved to, and the share that changed most")
    rows = [(link, began[link], "\n".join(own)) for link, own in moves.items()]
    return Table("Each school’s changes of cluster", [*map(Column, headings)], rows)


def _checks(clusters: Clusters) -> Table:
    scores = clusters.silhouettes
    columns: Columns = [
        "Year",
        *decimals(2, *map(str, scores)),
        "Highest",
        *percents("Lowest agreement"),
    ]
    rows = scores.assign(best=clusters.best_counts, agreement=clusters.seed_agreement)
    caption = "Silhouette by number of clusters, and agreement across seeds"
    return table(caption, columns, rows.reset_index().to_numpy().tolist())
