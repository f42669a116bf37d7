"""All that the page says of the study's results."""

from collections.abc import Iterator

from analysis.approaches.answers import Answers
from analysis.approaches.cohort import PRIOR
from analysis.approaches.contest import Duel, Ranking
from analysis.approaches.samples import OUTCOMES
from analysis.approaches.study import ApproachStudy
from analysis.outcome import ABSENCE
from schoolpeers.formats import listed, upper_first, year_span
from schoolpeers.pages.approaches import tables
from schoolpeers.pages.approaches.charts import heat_map, ranking_figure
from schoolpeers.pages.approaches.names import name, result, who_led
from schoolpeers.pages.site import Site
from schoolpeers.pages.warnings import provisional_note
from schoolpeers.pages.words import percent_span
from schoolpeers.views.approaches import Agreement, Question, Scores
from schoolpeers.views.figure import Figure
from schoolpeers.views.table import Table

DUELS = {
    "prior_against_leader": (
        "Last year’s result alone, against the best approach without it",
        ("Last year", "Best without"),
    ),
    "pca_against_rank": ("The PCA index against the mean rank", ("PCA", "Mean rank")),
    "clusters_against_peers": (
        "The strongest clustering against similar schools",
        ("Clusters", "Neighbors"),
    ),
}
"""The fields of `Answers` that get a table by outcome, with its caption and its two sides."""
INSTEAD = {"pct_economic_need": "Poverty stands in for it in approaches 6 and 9."}


def scores_view(site: Site, study: ApproachStudy) -> Scores | None:
    overall, label, outcomes = study.overall, site.label, site.config.outcomes
    if not (overall and (ranking := overall.ranking)):
        return None
    absence, with_prior = study.by_outcome.get(ABSENCE, Answers()), overall.ranking_with_prior
    years = sorted(study.scores["year"].unique())
    span = year_span(years)
    criteria = [each for each in tables.CRITERIA if each in set(study.by_approach["criterion"])]
    prior, pca, clusters = (_by_outcome(site, study, field) for field in DUELS)
    same_group, same_tenth = _agreements(study)
    counts, total = study.stand_ins, study.stand_ins.sum(numeric_only=True).to_dict()
    return Scores(
        leader=who_led(ranking),
        best_score=100 * ranking.scores[ranking.leaders[0]] if ranking.leaders else None,
        points_to_win=100 * site.config.method.approach_tie,
        years=years,
        span=span,
        outcomes=[outcomes[key].noun for key in study.by_outcome],
        has_achievement=[*study.by_outcome] != [ABSENCE],
        ranking=_ranking(site, ranking, span, len(years)),
        ranking_with_prior=_ranking_with_prior(site, with_prior) if with_prior else None,
        heat_maps=[
            heat_map(site, study, key, own.ranking, span)
            for key, own in study.by_outcome.items()
            if own.ranking
        ],
        prior=prior,
        added_to_prior=_question(overall.shares_added_to_prior),
        pca=pca,
        clusters=clusters,
        grouping=_question(absence.grouping_against_peers),
        regression=_question(absence.regression_against_peers),
        same_shares=_question(absence.same_shares_against_peers),
        need_index=_question(absence.index_against_rank),
        peers_beaten={label(band): result(duel) for band, duel in study.peers_beaten.items()},
        bands=len(study.by_band[ABSENCE]),
        same_group=same_group,
        same_tenth=same_tenth,
        summary=tables.summary(study, criteria, span),
        by_criterion={tables.CRITERIA[c][0]: tables.by_band(site, study, c) for c in criteria},
        schools=tables.schools(site, study),
        left_out=list(_left_out(site, study, with_prior is not None)),
        stand_ins=tables.stand_ins(site, counts),
        shares={kind: total[kind] for kind in ("filled", "carried")}
        | {"all": total["values"], "bounds": total["below"] + total["above"]},
    )


def _ranking(site: Site, ranking: Ranking, span: str, years: int) -> Figure:
    headline = f"From students’ characteristics alone: {who_led(ranking)}"
    note = (
        f"Dots are scores for {span}{', and ticks are single years' if years > 1 else ''}. Color"
        " marks the leader and any that tie with it. An unnumbered row is a yardstick, which is"
        " not ranked."
    )
    return ranking_figure(site, ranking, "ranking", headline, note)


def _ranking_with_prior(site: Site, ranking: Ranking) -> Figure:
    but = ", but did not beat last year’s result alone" if ranking.yardstick_holds else ""
    headline = f"Knowing last year’s result: {who_led(ranking)}{but}"
    note = "Drawn as above but on its own scale, for the schools that have last year’s result."
    return ranking_figure(site, ranking, "ranking-prior", headline, note)


def _left_out(site: Site, study: ApproachStudy, has_prior: bool) -> Iterator[str]:
    """Each gap in the study, as a sentence."""
    config, label = site.config, site.label
    if unscored := [config.outcomes[key].noun for key in OUTCOMES if key not in study.by_outcome]:
        yield f"Not scored: {listed(unscored)}. No band has enough schools with a result."
    if provisional := provisional_note(site, config.years.latest):
        yield provisional
    for band in study.small_bands:
        yield f"The “{label(band)}” band has too few schools to score."
    for share, years in study.stand_ins["years_without"].items():
        if years:
            when = f" in {listed(years)}" if len(years) < len(config.years.scored) else ""
            instead = INSTEAD.get(str(share), "The approaches run without it.")
            yield f"The data has no figures for “{label(str(share))}”{when}. {instead}"
    for gap in study.gaps:
        columns = ("last year’s result" if each == PRIOR else label(each) for each in gap.columns)
        yield (
            f"{upper_first(name(gap.code))} was not run for {listed(gap.years)}. It needs schools"
            f" to differ in at least {gap.least} of these: {', '.join(columns)}."
        )
    if not has_prior:
        yield "Approaches 5 and 10b were not run: they need each school’s result a year earlier."


def _question(duel: Duel | None, table: Table | None = None) -> Question:
    if duel is None:
        return Question("It could not be tested here.")
    answer = "Not clearly." if duel.tie else "Yes." if duel.is_won else "No."
    return Question(answer, result(duel), name(duel.first) if duel.is_won else "", table)


def _by_outcome(site: Site, study: ApproachStudy, field: str) -> Question:
    duels = {key: duel for key, own in study.by_outcome.items() if (duel := getattr(own, field))}
    return _question(getattr(study.overall, field), tables.duels(site, *DUELS[field], duels))


def _agreements(study: ApproachStudy) -> tuple[Agreement | None, Agreement | None]:
    """On a school's group, and on its tenth."""
    if (found := study.agreement) is None:
        return None, None

    def view(shares: dict[tuple[str, str], float], *shown: Table) -> Agreement | None:
        return Agreement(found.year, percent_span(shares.values()), shown) if shares else None

    in_group = "Of a school’s group under the row’s approach, the part also in its group under the"
    group = tables.pairs(f"{in_group} column’s, {found.year}", found.company, found.chance)
    same = tables.pairs(f"Schools in the same tenth, {found.year}", found.same_decile, {})
    near = tables.pairs(f"Schools at most one tenth apart, {found.year}", found.near_decile, {})
    return view(found.company, group), view(found.same_decile, same, near)
