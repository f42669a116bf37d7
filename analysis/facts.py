"""The measures that need no regression. Any school's page may show its own."""

from dataclasses import dataclass

import pandas as pd

from analysis.changes import school_changes, summed_changes
from analysis.coherence import coherence, transitions
from analysis.composition import drift, stable, steadiness
from analysis.decile import need_decile
from analysis.jumps import jumps
from analysis.official import official_gaps
from analysis.panel import adjusted_schools, build_panel
from analysis.peer_groups import PeerGroup, own_sector_groups, peer_group
from analysis.recovery import recovery, why_no_recovery
from analysis.residual import needs_curve
from analysis.settings import Method, Years
from analysis.sums import SchoolSets, summed_rates
from analysis.tables import SHARES, Tables


@dataclass(frozen=True)
class Facts:
    """The function that makes each table describes its columns."""

    tables: Tables
    years: Years
    method: Method
    panel: pd.DataFrame
    adjusted: dict[str, pd.DataFrame]
    """Each fitted year's adjusted schools: their rows of the panel."""
    curved: bool
    """Whether every regression of absence is on the curved scale."""
    peers: dict[str, pd.DataFrame]
    """Each fitted year's `find_peers`, which numbers the rows of `adjusted[year]`."""
    peer_groups: tuple[PeerGroup, ...]
    """Each fitted year's adjusted schools, then each other sector that has peers of its own."""
    standing: pd.DataFrame
    """By adjusted school and year: students, decile, and `PeerGroup.standing`."""
    official: pd.DataFrame
    jumps: pd.DataFrame
    changes: pd.DataFrame
    recovery: pd.DataFrame
    why_no_recovery: pd.Series
    drift: pd.DataFrame
    stable: pd.Series
    steadiness: pd.Series
    drift_from_baseline: pd.DataFrame
    steadiness_from_baseline: pd.Series
    transitions: pd.DataFrame
    coherence: pd.DataFrame
    coherence_year: str | None
    """The later year of the latest pair with grade rows, which the flag is about."""

    @property
    def provisional_year(self) -> str | None:
        """The latest year, where it borrows the year before's demographics."""
        return self.years.latest if self.panel["borrowed"].any() else None

    @property
    def sectors(self) -> SchoolSets:
        return SchoolSets(self.tables.schools[["school_id", "sector"]])

    @property
    def sector_changes(self) -> pd.DataFrame:
        sums = summed_rates(self.panel, self.sectors)
        return summed_changes(sums, self.changes, self.sectors, self.years, self.method)

    @property
    def given_shares(self) -> list[str]:
        """The shares that the folder has for any school in any year."""
        return [share for share in SHARES if self.panel[f"{share}_given"].notna().any()]

    @property
    def latest_coherence(self) -> pd.DataFrame:
        return self.coherence[self.coherence["year"] == self.coherence_year].set_index("school_id")

    @property
    def school_names(self) -> dict[str, str]:
        schools = self.tables.schools
        return dict(zip(schools["school_id"], schools["name"], strict=True))


def find_facts(tables: Tables, years: Years, method: Method) -> Facts:
    panel = build_panel(tables, years, method)
    adjusted = {year: adjusted_schools(panel, year) for year in years.fitted}
    groups = [peer_group(year, schools, method) for year, schools in adjusted.items()]
    since_start = drift(panel, years.composition_start, years, method)
    since_baseline = drift(panel, years.baseline, years, method)
    moves = transitions(tables, years, method)
    jumped = jumps(panel, tables.attendance, years, method)
    return Facts(
        tables=tables,
        years=years,
        method=method,
        panel=panel,
        adjusted=adjusted,
        curved=needs_curve((adjusted[year] for year in years.scored), method),
        peers={group.year: group.links for group in groups},
        peer_groups=(*groups, *own_sector_groups(panel, years.fitted, method)),
        standing=pd.concat([_standing(group, method) for group in groups], ignore_index=True),
        official=official_gaps(tables.benchmark, panel, years, method),
        jumps=jumped,
        changes=school_changes(panel, jumped, years, method),
        recovery=recovery(panel, years, method),
        why_no_recovery=why_no_recovery(panel, years),
        drift=since_start,
        stable=stable(since_start),
        steadiness=steadiness(since_start),
        drift_from_baseline=since_baseline,
        steadiness_from_baseline=steadiness(since_baseline),
        transitions=moves,
        coherence=coherence(moves, method),
        coherence_year=max(moves["year"].unique(), default=None),
    )


def _standing(group: PeerGroup, method: Method) -> pd.DataFrame:
    schools = group.schools
    return group.standing(method).assign(students=schools["students"], decile=need_decile(schools))
