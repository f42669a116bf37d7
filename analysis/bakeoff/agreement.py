"""Criterion 3: do two measures put the same schools at the top, and at the bottom?"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from analysis.arithmetic import HIGHER, LOWER, denoise
from analysis.bakeoff.candidates import Candidate, Field, scored_years
from analysis.bakeoff.statistic import Criterion, Statistic
from analysis.facts import Facts
from analysis.settings import Method

PAIRS = tuple(combinations([each for each in Candidate if each is not Candidate.RAW], 2))


def overlap_name(end: str, other: Candidate) -> str:
    return f"overlap_{end}_with_{other}"


def agreement(field: Field, facts: Facts) -> Iterator[Statistic]:
    """Each overlap is given under both of its candidates."""
    for pair in combinations(field, 2):
        first, second = (field[candidate] for candidate in pair)
        for year in sorted(first.keys() & second.keys() & set(facts.years.scored)):
            scored = year in scored_years(facts, *pair)
            ends = overlaps(first[year]["value"], second[year]["value"], facts.method)
            for end, share in ends.items():
                for own, other in (pair, pair[::-1]):
                    name = overlap_name(end, other)
                    yield Statistic(own, Criterion.AGREEMENT, name, year, share, scored)


def overlaps(first: pd.Series, second: pd.Series, method: Method) -> dict[str, float]:
    """From 0 to 1, for the `higher` and the `lower` tenth. Ties keep row order: id order."""
    both = [denoise(values.to_numpy()) for values in first.align(second, join="inner")]
    if len(both[0]) < method.min_compared:
        return {}
    tenth = len(both[0]) // 10
    shares = {}
    for end, sign in ((HIGHER, -1), (LOWER, 1)):
        one, other = (np.argsort(sign * values, kind="stable")[:tenth] for values in both)
        shares[end] = len(np.intersect1d(one, other)) / tenth
    return shares
