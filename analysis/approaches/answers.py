"""The rankings, and the duels that answer the page's four questions."""

from dataclasses import dataclass

from analysis.approaches.catalogue import Family
from analysis.approaches.contest import Contest, Duel, Standing
from analysis.approaches.evaluation import Trial
from analysis.settings import Method

PEERS, MEAN_RANK, PCA = "1", "7", "8"
GROUPINGS = (Family.NEIGHBOURS, Family.CLUSTERS, Family.STRATA)


@dataclass(frozen=True)
class Answers:
    """For one outcome, or for all together. A duel is None where a side was not scored."""

    ranking: list[Standing]
    ranking_with_prior: list[Standing]
    prior_against_leader: Duel | None
    """Last year's outcome alone, against the best approach without it."""
    shares_added_to_prior: Duel | None
    pca_against_rank: Duel | None
    clusters_against_peers: Duel | None
    """The best of the clusterings, against the peers."""
    grouping_against_peers: Duel | None
    """The strongest other way of naming similar schools."""
    regression_against_peers: Duel | None
    same_shares_against_peers: Duel | None
    index_against_rank: Duel | None


def find_answers(trials: list[Trial], method: Method) -> Answers:
    contest = Contest(trials, method)
    leaders = contest.ranked()
    return Answers(
        ranking=contest.standings(uses_prior=False),
        ranking_with_prior=contest.standings(uses_prior=True),
        prior_against_leader=contest.duel("prior_only", leaders[0]) if leaders else None,
        shares_added_to_prior=contest.duel("10b", "prior_only"),
        pca_against_rank=contest.duel(PCA, MEAN_RANK),
        clusters_against_peers=contest.challenge(PEERS, Family.CLUSTERS),
        grouping_against_peers=contest.challenge(PEERS, *GROUPINGS),
        regression_against_peers=contest.duel("10a", PEERS),
        same_shares_against_peers=contest.duel("peer_shares", PEERS),
        index_against_rank=contest.challenge(MEAN_RANK, Family.INDEX),
    )


def peers_beaten(trials: list[Trial], method: Method) -> dict[str, Duel]:
    """The bands in which another way of naming similar schools wins, which a total can hide."""
    duels = {
        band: Contest([t for t in trials if t.sample.grade_band == band], method).challenge(
            PEERS, *GROUPINGS
        )
        for band in sorted({trial.sample.grade_band for trial in trials})
    }
    return {band: duel for band, duel in duels.items() if duel and duel.winner == duel.first}
