"""The parts that schools play: planted truths, and the awkward cases of real data."""

from dataclasses import dataclass, fields

import numpy as np
import pandas as pd

Ids = tuple[str, ...]


@dataclass(frozen=True)
class Truths:
    """The schools in which something was planted. No school has two."""

    higher: Ids
    lower: Ids
    recovered: Ids
    unrecovered: Ids
    rising: Ids
    falling: Ids
    cohorts_up: Ids
    cohorts_down: Ids
    composition_shift: Ids
    ela_higher: Ids
    ela_lower: Ids
    math_higher: Ids
    math_lower: Ids
    graduation_higher: Ids
    graduation_lower: Ids
    suspensions_higher: Ids
    group_gap: Ids


@dataclass(frozen=True)
class Cases:
    """The schools that stand for each awkward case; `plain` has nothing odd about it."""

    plain: Ids
    closed: Ids
    new: Ids
    tiny: Ids
    suppressed: Ids
    no_coordinates: Ids
    blank_admission: Ids
    loose_match: Ids
    high_turnover: Ids
    bounded_rate: Ids
    accented_name: Ids
    shared_name: Ids
    missing_share: Ids
    no_demographics: Ids
    zero_rate: Ids


TRUTHS = [field.name for field in fields(Truths)]


@dataclass(frozen=True)
class Role:
    """`per_300` schools of every 300 play the role, drawn from these bands in turn."""

    name: str
    per_300: int
    bands: tuple[str, ...]
    sector: str = "district"


MAIN_BANDS = ("elementary", "high", "middle")

# In order of need: a small city runs out of schools before it reaches the last.
ROLES = (
    Role("plain", 1, ("elementary",)),
    Role("higher", 3, MAIN_BANDS),
    Role("lower", 3, MAIN_BANDS),
    Role("recovered", 2, MAIN_BANDS),
    Role("unrecovered", 2, MAIN_BANDS),
    Role("rising", 2, MAIN_BANDS),
    Role("falling", 2, ("middle", "elementary")),
    Role("cohorts_up", 1, ("elementary",)),
    Role("cohorts_down", 1, ("elementary",)),
    Role("composition_shift", 3, MAIN_BANDS),
    Role("closed", 3, ("middle", "high", "elementary")),
    Role("new", 2, ("high", "elementary")),
    Role("tiny", 1, ("elementary",)),
    Role("suppressed", 1, ("middle",)),
    Role("no_coordinates", 2, ("high", "elementary")),
    Role("blank_admission", 2, ("elementary", "middle")),
    Role("loose_match", 1, ("middle",)),
    Role("high_turnover", 2, ("high", "elementary")),
    Role("bounded_rate", 1, ("elementary",)),
    Role("accented_name", 1, ("elementary",)),
    Role("shared_name", 2, ("elementary",)),
    Role("missing_share", 1, ("high",)),
    Role("no_demographics", 1, ("elementary",)),
    Role("zero_rate", 2, ("elementary", "elementary-middle"), sector="charter"),
)
# These change nothing of a school's students or its absence, and are cast once those are drawn.
LATER_ROLES = (
    Role("group_gap", 2, ("elementary", "high")),
    Role("math_higher", 2, ("elementary", "middle")),
    Role("math_lower", 2, ("elementary", "middle")),
    Role("ela_higher", 2, ("middle", "elementary")),
    Role("ela_lower", 2, ("middle", "elementary")),
    Role("graduation_higher", 1, ("high",)),
    Role("graduation_lower", 1, ("high",)),
    Role("suspensions_higher", 1, ("middle",)),
)


def cast_roles(schools: pd.DataFrame) -> pd.Series:
    """Each school's role, or "". At least half of each band's schools get none here."""
    return _cast(ROLES, schools, np.full(len(schools), "", dtype=object), take=-1)


def cast_later_roles(schools: pd.DataFrame, poverty: np.ndarray) -> pd.Series:
    """Among schools with no role. The largest go first, since chance hides less in them.

    A wealthy school has few like it, and no room to graduate more.
    """
    free = schools[(schools["role"] == "") & (poverty > np.quantile(poverty, 0.25))]
    largest = free.sort_values(["size", "school_id"], ascending=False)
    return _cast(LATER_ROLES, largest, schools["role"].to_numpy(object, copy=True), take=0)


def _cast(
    wanted_roles: tuple[Role, ...], among: pd.DataFrame, roles: np.ndarray, take: int
) -> pd.Series:
    """Fill `roles` from the first half of each band in `among`, taking at position `take`."""
    eligible = among[among["admission"].isin(["open", ""])]
    spare = {
        kind: list(group.index[: len(group) // 2])
        for kind, group in eligible.groupby(["sector", "grade_band"])
    }
    for role in wanted_roles:
        wanted = round(role.per_300 * len(roles) / 300)
        # A truth planted among a handful of schools would bend the fit that must find it.
        least = 0 if role.name in TRUTHS else min(role.per_300, 2)
        for turn in range(1 if role.name == "plain" else max(wanted, least)):
            if free := spare.get((role.sector, role.bands[turn % len(role.bands)])):
                roles[free.pop(take)] = role.name
    return pd.Series(roles, dtype="str")


def who_plays(schools: pd.DataFrame, record: type) -> dict[str, Ids]:
    return {
        field.name: tuple(sorted(schools.loc[schools["role"] == field.name, "school_id"]))
        for field in fields(record)
    }
