"""The gate. Pages are made from `Shown`, which in a public build does not hold what is gated."""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from analysis.approaches.study import ApproachStudy
from analysis.bakeoff.recommendation import residual_failures
from analysis.bakeoff.study import BakeoffSummary
from analysis.clusters.study import Clusters, NoClusters
from analysis.facts import Facts
from analysis.findings import Findings
from analysis.groups.study import Groups, PublicGroups, study_groups
from analysis.hidden_schools import without_telling_totals
from analysis.model import Model
from analysis.outcome_results import OutcomeResults
from analysis.results import Results
from analysis.tables import Tables
from schoolpeers.folder.dataset import Dataset
from schoolpeers.release.changes import stop_if_stale
from schoolpeers.release.checkpoint import Checkpoint, Withheld, as_signed, goes_out_by_default
from schoolpeers.release.checkpoint_file import LastSignOff, read_last_sign_off
from schoolpeers.release.entries import Entries, list_entries
from schoolpeers.release.list_names import ListName, names_of, outcome_of
from schoolpeers.release.responses import withheld_responses, without_withheld_responses
from schoolpeers.release.signing import check_race


@dataclass(frozen=True)
class Release:
    """What the public is told of a sign-off."""

    signed_by: tuple[str, ...]
    signed_on: datetime.date
    lists: dict[ListName, Withheld]


@dataclass(frozen=True)
class Studies:
    """The studies of method, without the parts that name schools."""

    bakeoff: BakeoffSummary
    approaches: ApproachStudy
    clusters: Clusters | NoClusters


@dataclass(frozen=True, kw_only=True)
class Shown:
    """The results that one build may show."""

    dataset: Dataset
    """In public, its notes lack the responses that are withheld."""
    facts: Facts
    model: Model
    """The one regression that the pages use: without race, until the editors choose it."""
    outcomes: dict[str, OutcomeResults]
    """Each outcome that the folder has, absence first, under that same choice about race."""
    residual_failures: tuple[str, ...]
    """The bake-off's criteria that the regression fails, in plain words."""
    studies: Callable[[], Studies]
    """Run when first asked for, so that the school pages need not wait for them."""
    groups: PublicGroups
    """The student groups as any page prints them. `dataset` and `facts` lack their tables."""
    exact_groups: Groups | None = None
    """In the preview alone, for its bulk table and its leads."""
    lists: Entries = field(default_factory=dict)
    """Those that this build may show, under `model`. In public they hold the released rows alone,
    so no page may say that a school is on no list."""
    release: Release | None = None
    """In a public build that has been signed off."""
    preview: Findings | None = None
    """Everything, in the preview alone."""
    last_sign_off: LastSignOff | None = None
    """In the preview alone."""
    responses_withheld: int = 0
    """How many the public site leaves out, under the last sign-off."""
    hold_marks: tuple[str, ...] = ()
    """Of the holds ever made. Those of a lost sign-off are kept."""


def pass_gate(
    dataset: Dataset, findings: Findings, draft: bool, lost_holds: Iterable[str] = ()
) -> Shown:
    """In public, raises a `UserError` if the lists are no longer the ones that were signed."""
    results, last = findings.results, read_last_sign_off(dataset.folder)
    checkpoint = last.checkpoint
    race = checkpoint is not None and checkpoint.uses_race and results.has_race
    tables = without_telling_totals(results.facts.tables)
    exact_groups = study_groups(replace(results.facts, tables=tables), dataset.config.name)
    dataset = replace(dataset, tables=_without_groups(tables))
    shown = Shown(
        dataset=dataset if draft else without_withheld_responses(dataset, checkpoint),
        facts=replace(results.facts, tables=dataset.tables),
        model=results.models[race],
        outcomes=results.outcomes(race),
        residual_failures=residual_failures(findings.contests),
        studies=partial(_studies, findings),
        groups=exact_groups.public(),
        exact_groups=exact_groups if draft else None,
        responses_withheld=len(withheld_responses(dataset, checkpoint)),
        hold_marks=tuple(sorted({*last.hold_marks, *lost_holds})),
    )
    if draft:
        lists = list_entries(results, race)
        return replace(shown, lists=lists, preview=findings, last_sign_off=last)
    last.stop_if_merge()
    return _released(shown, results, checkpoint) if checkpoint else shown


def _without_groups(tables: Tables) -> Tables:
    """Their exact counts would let a reader subtract her way to one child."""
    return replace(tables, groups=tables.groups[:0], group_totals=tables.group_totals[:0])


def _studies(findings: Findings) -> Studies:
    return Studies(
        bakeoff=findings.bakeoff.summary,
        approaches=findings.approaches,
        clusters=findings.clusters,
    )


def _released(shown: Shown, results: Results, checkpoint: Checkpoint) -> Shown:
    check_race(checkpoint.uses_race, results)
    entries = list_entries(results, checkpoint.uses_race, set(map(outcome_of, checkpoint.lists)))
    stop_if_stale(checkpoint, entries, shown.facts.school_names)
    lists, withheld = {}, {}
    for name in names_of(shown.outcomes):
        if signed := checkpoint.lists.get(name):
            rows = entries[name]
            lists[name] = {id_: as_signed(row, rows[id_]) for id_, row in signed.schools.items()}
            left_off = [row for school, row in rows.items() if school not in signed.schools]
            held = sum(map(goes_out_by_default, left_off))
            withheld[name] = Withheld(held, unconfirmed=len(left_off) - held)
    release = Release(checkpoint.signed_by, checkpoint.signed_on, withheld)
    return replace(shown, lists=lists, release=release)
