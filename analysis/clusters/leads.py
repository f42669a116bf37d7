"""Whether one cluster is clear of the others by so many points. Each dict is by cluster."""


def standing_apart(values: dict[int, float], by: float) -> tuple[str, int] | None:
    """`highest` or `lowest`, and that cluster: whichever end is further from the rest."""
    ends = {"highest": _lead(values), "lowest": _lead({n: -v for n, v in values.items()})}
    end, (lead, cluster) = max(ends.items(), key=lambda item: item[1][0])
    return (end, cluster) if lead >= by else None


def fell_most(steps: dict[int, float], by: float) -> int | None:
    """The cluster whose fall clearly passed the others', where more than one fell."""
    lead, cluster = _lead({cluster: -step for cluster, step in steps.items() if step < 0})
    return cluster if lead >= by else None


def _lead(values: dict[int, float]) -> tuple[float, int]:
    """How far the largest value is past the next, and whose it is."""
    if len(values) < 2:
        return 0, 0
    first, second, *_ = sorted(values, key=values.__getitem__, reverse=True)
    return values[first] - values[second], first
