"""What an approach may see of one year's schools. That year's outcomes are no part of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from analysis.arithmetic import denoise
from analysis.decile import deciles, mean_need_rank, need_decile
from analysis.facts import Facts
from analysis.makeup import NEED_OR_POVERTY
from analysis.membership import Membership, membership
from analysis.panel import present
from analysis.peers import MATCHED_ON
from analysis.tables import PEER_SHARES, SHARES

PRIOR = "prior_outcome"
NEED_RANK = "need_rank"


class Lacking(Exception):
    """The schools have too few of `columns` for an approach: it takes `least` of them."""

    def __init__(self, columns: Iterable[str], least: int = 1) -> None:
        self.columns, self.least = tuple(columns), least


@dataclass(frozen=True, eq=False)
class Cohort:
    """Some of a year's adjusted schools, in id order."""

    schools: pd.DataFrame
    """What peers are matched on, and the citywide need decile."""
    ids: np.ndarray
    """A number for each school, which rises with its id and is the same in every year."""
    shares: np.ndarray
    """The shares that peers are matched on, in points."""
    z: dict[str, np.ndarray]
    """Each feature that the year has, z-scored over the whole city."""
    strata: dict[str, np.ndarray]
    """The citywide decile of each of NEED_OR_POVERTY that the year has."""
    city_peers: Membership
    """Shared by a year's cohorts. The index of `schools` numbers its rows and columns."""

    def __len__(self) -> int:
        return len(self.schools)

    @cached_property
    def peers(self) -> Membership:
        """The peers of the school pages: a row per school, with a 1 for each of its peers."""
        rows = self.schools.index.to_numpy()
        return self.city_peers[rows][:, rows]

    def having(self, columns: tuple[str, ...], least: int = 1) -> list[str]:
        found = [column for column in columns if column in self.z]
        if len(found) < least:
            raise Lacking(columns, least)
        return found

    def features(self, columns: list[str]) -> np.ndarray:
        self.having(tuple(columns), least=len(columns))
        return np.column_stack([self.z[column] for column in columns])

    def take(self, rows: np.ndarray) -> "Cohort":
        return Cohort(
            self.schools.iloc[rows],
            self.ids[rows],
            self.shares[rows],
            {name: values[rows] for name, values in self.z.items()},
            {name: values[rows] for name, values in self.strata.items()},
            self.city_peers,
        )

    def knowing(self, prior: np.ndarray) -> "Cohort":
        """The same schools, with their outcome of the year before as one more feature."""
        return replace(self, z=self.z | z_scores(pd.DataFrame({PRIOR: prior})))


def city_cohort(facts: Facts, year: str) -> Cohort:
    schools, links = facts.adjusted[year], facts.peers[year]
    z = z_scores(schools[list(SHARES)].assign(**{NEED_RANK: mean_need_rank(schools)}))
    seen = schools[MATCHED_ON]
    return Cohort(
        seen.assign(decile=need_decile(schools)),
        pd.Index(facts.panel["school_id"].unique()).get_indexer(pd.Index(schools["school_id"])),
        schools[present(schools, PEER_SHARES)].to_numpy(),
        z,
        {column: shared_deciles(schools[column]) for column in NEED_OR_POVERTY if column in z},
        membership(links["row"], links["peer_row"], (len(seen), len(seen))),
    )


def z_scores(table: pd.DataFrame) -> dict[str, np.ndarray]:
    """A column that is empty or constant tells no schools apart, and is left out."""
    return {
        str(name): denoise(((values - values.mean()) / values.std(ddof=0)).to_numpy())
        for name, values in table.items()
        if values.max() > values.min()
    }


def shared_deciles(score: pd.Series) -> np.ndarray:
    """Deciles in which tied schools, such as those at a top-code, all take their middle one."""
    tied = pd.Series(deciles(score), score.index).groupby(denoise(score))
    return tied.transform("median").to_numpy().astype(int)
