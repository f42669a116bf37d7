"""How sure the lists are: who stays on each under another fair choice."""

import pandas as pd

from analysis.bakeoff.variants import Choice, Variant, variants
from analysis.coherence import coherence
from analysis.facts import Facts
from analysis.model import stack_scores
from analysis.recovery import recovery, recovery_outliers
from analysis.results import Results
from analysis.trend import trend, unusual_trends

TYPES = {"list": "str", "race": "bool", "school_id": "str", "choice": "str", "stays": "bool"}
Sides = dict[str, pd.Series]
"""By the words for a choice, as in `Choice`: the side of each school that it lists."""


def how_sure(results: Results, by_race: dict[bool, list[Variant]]) -> pd.DataFrame:
    """A row per list, model, listed school and choice. stays: listed on the same side."""
    facts, rows = results.facts, []
    raw = {"recovery": _recovery(facts), "coherence": _coherence(facts)}
    for race, own in by_race.items():
        for name, choices in {"status": _status(own), "trend": _trend(facts, own), **raw}.items():
            rows += _stays(name, race, getattr(results.verdicts[race], name), choices)
    return pd.DataFrame(rows, columns=list(TYPES)).astype(TYPES)


def how_sure_of_status(results: Results, key: str, race: bool) -> pd.DataFrame:
    """The same for any one outcome's list."""
    rows = _stays("status", race, results.status(key, race), _status(variants(results, race, key)))
    return pd.DataFrame(rows, columns=list(TYPES)).astype(TYPES)


def _stays(name: str, race: bool, listed: pd.DataFrame, choices: Sides) -> list[tuple]:
    others = {choice: sides.to_dict() for choice, sides in choices.items()}
    return [
        (name, race, school_id, choice, sides.get(school_id) == side)
        for school_id, side in listed["side"].items()
        for choice, sides in others.items()
    ]


def _status(choices: list[Variant]) -> Sides:
    return {variant.choice.value: variant.sides for variant in choices}


def _trend(facts: Facts, choices: list[Variant]) -> Sides:
    years, method = facts.years, facts.method
    from_robustness = years.model_copy(update={"scored": years.fitted})
    sides = {}
    for variant in choices:
        span = from_robustness if variant.choice is Choice.ROBUSTNESS else years
        trends = trend(stack_scores(variant.fits), span, method)
        sides[variant.choice.value] = unusual_trends(trends, method)["side"]
    return sides


def _recovery(facts: Facts) -> Sides:
    years, method = facts.years, facts.method
    # The list asks that the earlier endpoint year agree. Swapping the two asks it of the later.
    swapped = years.model_copy(update={"scored": years.endpoint[::-1] or years.scored})
    narrower = method.model_copy(update={"recovery_tail": method.recovery_tail / 2})
    later_alone = recovery_outliers(recovery(facts.panel, swapped, method), method)
    return {
        "with the latest year alone as the endpoint": later_alone["side"],
        "with the extreme tails half as wide": recovery_outliers(facts.recovery, narrower)["side"],
    }


def _coherence(facts: Facts) -> Sides:
    moves = facts.transitions
    steady = moves[(moves["year"] == facts.coherence_year) & ~moves["churned"]]
    scores = coherence(steady, facts.method).set_index("school_id")
    return {"without the cohorts that changed size": scores.loc[scores["high"], "direction"]}
