"""Names that could mislead: those cut to fit a column, and those that districts share."""

import re
from collections import Counter
from collections.abc import Iterable

import pandas as pd

SHORTEST_LIMIT = 20
FEWEST_CUT, LEAST_SHARE_CUT = 5, 1 / 5


def cut_names(names: Iterable[str]) -> set[str]:
    """Those that end in part of a word, at a length at which many others do too."""
    words = {name: re.findall(r"[^\W\d_]+", name.casefold()) or [""] for name in names}
    # A whole word is one that another follows, or that ends names of several lengths.
    endings = Counter(word for word, _ in {(own[-1], len(name)) for name, own in words.items()})
    whole = {word for own in words.values() for word in own[:-1] if len(word) > 1} | {"i"}
    whole |= {word for word, lengths in endings.items() if lengths > 2 and len(word) > 1}
    parts = {word[:size] for word in {*whole, *endings} for size in range(1, len(word))}

    def ends_early(name: str) -> bool:
        last = words[name][-1]
        is_part = name[-1].isalpha() and last not in whole and (last in parts or len(last) <= 2)
        return is_part or name.count("(") > name.count(")")

    suspects = [name for name in words if len(name) >= SHORTEST_LIMIT and ends_early(name)]
    of_length, cut = Counter(map(len, words)), Counter(map(len, suspects))
    return {
        name
        for name in suspects
        if cut[len(name)] >= max(FEWEST_CUT, LEAST_SHARE_CUT * of_length[len(name)])
    }


def distinct_districts(schools: pd.DataFrame) -> pd.Series:
    """Each school's district, as `Washington (Adams)` where the name is in several regions."""
    district, region = schools["district"], schools["region"]
    placed = (district != "") & (region != "")
    regions = region.where(placed).groupby(district).transform("nunique")
    return district.mask(placed & (regions > 1), district + " (" + region + ")")
