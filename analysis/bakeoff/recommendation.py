"""The outcome of the contest in plain words, for the memo, the packet and the school pages."""

from analysis.bakeoff.candidates import NAMES, Candidate
from analysis.bakeoff.contest import Contest
from analysis.bakeoff.decision import Decision
from analysis.bakeoff.statistic import IN_WORDS, Criterion


def residual_failures(contests: dict[bool, Contest]) -> tuple[str, ...]:
    """Under either choice about race, since the school pages may use either."""
    with_race, without = (
        contest.decision.failures.get(Candidate.RESIDUAL, ()) for contest in _both(contests)
    )
    only = {(True, False): " (with race)", (False, True): " (without race)", (True, True): ""}
    return tuple(
        IN_WORDS[criterion] + only[criterion in with_race, criterion in without]
        for criterion in sorted({*with_race, *without})
    )


def recommendation(contests: dict[bool, Contest], has_trend: bool) -> str:
    scored, beside = _both(contests)
    sentences = [_status(scored.decision)]
    if beside.decision.winner != scored.decision.winner:
        other = beside.decision.winner
        outcome = f"{_the(other)} wins instead" if other else "no measure passes"
        sentences.append(f"Without race in the regression, {outcome}.")
    if scored.decision.winner and not scored.is_scored(Criterion.STABILITY):
        sentences.append(f"This is provisional: {IN_WORDS[Criterion.STABILITY]} was not scored.")
    sentences.append(
        f"For trend, whether it is moving, use the change in {_the(Candidate.RESIDUAL)}."
        if has_trend
        else "There is no trend measure, which needs comparable expected rates in two scored years."
    )
    return " ".join(sentences)


def _both(contests: dict[bool, Contest]) -> tuple[Contest, Contest]:
    """The one that decides, and the one without race. They are the same where it has none."""
    return contests.get(True, contests[False]), contests[False]


def _status(decision: Decision) -> str:
    if not decision.failures:
        return "No status measure can be recommended: there are too few schools to work one out."
    if decision.winner is None and decision.unproven:
        return "No status measure can be recommended: none that could be tested passes."
    if decision.winner is None:
        return "No status measure can be recommended: each fails one of the first two criteria."
    if decision.rounds:
        reason = f"Of those that pass, it wins on {IN_WORDS[decision.rounds[-1].criterion]}"
    elif decision.unproven:
        reason = "Of the candidates that could be tested, it alone passes"
    elif len(decision.failures) > 1:
        reason = "It is the only candidate that fails neither of the first two criteria"
    else:
        reason = "It is the only candidate that these data allow"
    return f"For status, where a school stands, use {_the(decision.winner)}. {reason}."


def _the(candidate: Candidate) -> str:
    return f"the {NAMES[candidate]} ({candidate})"
