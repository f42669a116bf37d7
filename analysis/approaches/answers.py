"""The rankings, and the duels that answer the page's four questions."""

from dataclasses import dataclass

from analysis.approaches.catalogue import Family
from analysis.approaches.contest import Contest, Duel, Ranking
from analysis.approaches.evaluation import Trial
from analysis.settings import Method

PEERS, MEAN_RANK, PCA = "1", "7", "8"
GROUPINGS = (Family.NEIGHBOURS, Family.CLUSTERS, Family.STRATA)


@dataclass(frozen=True)
class Answers:
    """For some outcomes and bands. What could not be scored is None."""

    ranking: Ranking | None = None
    ranking_with_prior: Ranking | None = None
    prior_against_leader: Duel | None = None
    """Last year's outcome alone, against the best approach without it."""
    shares_added_to_prior: Duel | None = None
    pca_against_rank: Duel | None = None
    clusters_against_peers: Duel | None = None
    """The best of the clusterings, against the peers."""
    grouping_against_peers: Duel | None = None
    """The strongest other way of naming similar schools."""
    regression_against_peers: Duel | None = None
    same_shares_against_peers: Duel | None = None
    """None too where the regression saw no further share, so that this would repeat it."""
    index_against_rank: Duel | None = None


def find_answers(trials: list[Trial], method: Method) -> Answers:
    contest = Contest(trials, method)
    leaders = contest.ranked()
    sees_more = contest.scores.get("10a") != contest.scores.get("peer_shares")
    return Answers(
        ranking=contest.ranking(),
        ranking_with_prior=contest.ranking(uses_prior=True),
        prior_against_leader=contest.duel("prior_only", leaders[0]) if leaders else None,
        shares_added_to_prior=contest.duel("10b", "prior_only"),
        pca_against_rank=contest.duel(PCA, MEAN_RANK),
        clusters_against_peers=contest.challenge(PEERS, Family.CLUSTERS),
        grouping_against_peers=contest.challenge(PEERS, *GROUPINGS),
        regression_against_peers=contest.duel("10a", PEERS),
        same_shares_against_peers=contest.duel("peer_shares", PEERS) if sees_more else None,
        index_against_rank=contest.challenge(MEAN_RANK, Family.INDEX),
    )


def answers_by_band(trials: list[Trial], method: Method) -> dict[str, Answers]:
    bands = sorted({trial.sample.grade_band for trial in trials})
    return {b: find_answers([t for t in trials if t.sample.grade_band == b], method) for b in bands}
