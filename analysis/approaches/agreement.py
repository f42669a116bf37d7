"""How far the approaches agree on a school's company, and on its decile."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from analysis.approaches.evaluation import Trial
from analysis.approaches.placement import Line, Sets
from analysis.outcome import ABSENCE

Pair = tuple[str, str]


@dataclass(frozen=True)
class Agreement:
    """Percentages, each a mean over the schools of one year."""

    year: str
    company: dict[Pair, float]
    """Of the schools that the first approach puts with a school, those the second does too."""
    chance: dict[str, float]
    """The part of its band that an approach puts with a school: `company` by luck alone."""
    same_decile: dict[Pair, float]
    near_decile: dict[Pair, float]
    """At most one decile apart. Both cut each index within the band, so that all are alike."""


def find_agreement(trials: list[Trial]) -> Agreement | None:
    """In the latest year, on chronic absence, among the approaches without last year's outcome."""
    usable = [
        trial
        for trial in trials
        if trial.sample.outcome == ABSENCE
        and not trial.approach.uses_prior
        and not trial.approach.is_yardstick
    ]
    if not usable:
        return None
    year = max(trial.sample.year for trial in usable)
    sets: dict[str, dict[str, Sets]] = defaultdict(dict)
    tenths: dict[str, dict[str, np.ndarray]] = defaultdict(dict)
    for trial in usable:
        band, code, placement = trial.sample.grade_band, trial.approach.code, trial.placement
        if trial.sample.year != year:
            continue
        if isinstance(placement, Line):
            tenths[code][band] = placement.band_deciles(trial.expected)
        elif isinstance(placement, Sets):
            sets[code][band] = placement

    apart = {
        (a, b): [np.abs(tenths[a][band] - tenths[b][band]) for band in tenths[a]]
        for a, b in permutations(tenths, 2)
    }
    return Agreement(
        year,
        company={
            (a, b): _percent([shared_company(sets[a][band], sets[b][band]) for band in sets[a]])
            for a, b in permutations(sets, 2)
        },
        chance={
            code: _percent([_others(own) / (len(own.set_of) - 1) for own in bands.values()])
            for code, bands in sets.items()
        },
        same_decile={pair: _percent([gap == 0 for gap in gaps]) for pair, gaps in apart.items()},
        near_decile={pair: _percent([gap <= 1 for gap in gaps]) for pair, gaps in apart.items()},
    )


def shared_company(first: Sets, second: Sets) -> np.ndarray:
    """For each school that has company under `first`, the part of it that `second` shares."""
    in_both = (first.members @ second.members.T)[first.set_of, second.set_of]
    in_both -= first.in_own_set & second.in_own_set
    others = _others(first)
    return in_both[others > 0] / others[others > 0]


def _others(sets: Sets) -> np.ndarray:
    return sets.members.sum(axis=1)[sets.set_of] - sets.in_own_set


def _percent(bands: list[np.ndarray]) -> float:
    return float(100 * np.concatenate(bands).mean())
