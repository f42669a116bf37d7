"""The outcome of the contest in plain words, for the memo, the packet and the school pages."""

from analysis.bakeoff.candidates import Candidate
from analysis.bakeoff.contest import Contest
from analysis.bakeoff.decision import Decision
from analysis.bakeoff.statistic import IN_WORDS, Criterion

PLAINLY = {
    Candidate.PEERS: "its place among similar schools",
    Candidate.RESIDUAL: "the gap between its rate and its expected rate",
    Candidate.LAGGED: "its gap from a rate that allows for its own record",
}


def residual_failures(contests: dict[bool, Contest]) -> tuple[str, ...]:
    """The tests that the expected rate fails, with or without race. Each follows "test of"."""
    with_race, without = (
        contest.decision.failures.get(Candidate.RESIDUAL, ())
        for contest in (contests.get(True, contests[False]), contests[False])
    )
    only = {
        (True, False): " (in its version with race)",
        (False, True): " (in its version without race)",
        (True, True): "",
    }
    return tuple(
        IN_WORDS[criterion] + only[criterion in with_race, criterion in without]
        for criterion in sorted({*with_race, *without})
    )


def recommendation(contest: Contest, has_trend: bool) -> str:
    sentences = [_status(contest.decision)]
    if contest.decision.winner and not contest.is_scored(Criterion.STABILITY):
        sentences.append(f"This is tentative: {IN_WORDS[Criterion.STABILITY]} was not tested.")
    sentences.append(
        "To say whether a school is moving, use the change in its gap from the expected rate."
        if has_trend
        else "There is no measure of trend, which needs comparable expected rates in two years."
    )
    return " ".join(sentences)


def _status(decision: Decision) -> str:
    none = "No measure of where a school stands can be recommended"
    if not decision.failures:
        return f"{none}: there are too few schools to work one out."
    if decision.winner is None and decision.unproven:
        return f"{none}: none that could be tested passes."
    if decision.winner is None:
        return f"{none}: each is unsteady from year to year, or shows a bias."
    if decision.rounds:
        reason = f"Of the measures that pass, it wins on {IN_WORDS[decision.rounds[-1].criterion]}"
    elif decision.unproven:
        reason = "Of the measures that could be tested, it alone passes"
    elif len(decision.failures) > 1:
        reason = "It is the only measure that passes"
    else:
        reason = "It is the only measure that these data allow"
    return f"To say where a school stands, use {PLAINLY[decision.winner]}. {reason}."
