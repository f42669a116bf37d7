"""The gate. Pages are rendered from an `Edition`, and a public one does not hold what is gated."""

import datetime
from dataclasses import dataclass, replace

import pandas as pd

from analysis.approaches.study import ApproachStudy
from analysis.bakeoff.study import BakeoffSummary
from analysis.clusters.study import Clusters, NoClusters
from analysis.facts import Facts
from analysis.findings import Findings
from analysis.model import Model
from analysis.review import Review, review
from analysis.verdicts import Verdicts
from schoolpeers.folder.dataset import Dataset
from schoolpeers.release.changes import stop_if_stale
from schoolpeers.release.checkpoint import LISTS, Checkpoint, ListName, read_checkpoint
from schoolpeers.release.entries import list_entries
from schoolpeers.release.signing import check_race


@dataclass(frozen=True)
class Withheld:
    """How many of a released list's schools are not shown."""

    held_back: int
    unconfirmed: int


@dataclass(frozen=True)
class Release:
    """What the public is told of a sign-off."""

    signed_by: tuple[str, ...]
    signed_on: datetime.date
    lists: dict[ListName, Withheld]


@dataclass(frozen=True)
class Edition:
    dataset: Dataset
    facts: Facts
    model: Model
    """The one regression that the pages use: without race, until the editors choose it."""
    bakeoff: BakeoffSummary
    approaches: ApproachStudy
    clusters: Clusters | NoClusters
    verdicts: Verdicts | None = None
    """The lists that this edition may show, under `model`. In public, a school that is not here
    may have been withheld, so no page may say that it is on no list."""
    release: Release | None = None
    """In a public edition that has been signed off."""
    preview: Findings | None = None
    """Everything, in the preview alone."""
    review: Review | None = None
    """In the preview alone."""
    checkpoint: Checkpoint | None = None
    """The last sign-off, in the preview alone."""


def public_edition(dataset: Dataset, findings: Findings) -> Edition:
    """Raises a `UserError` if the lists are no longer the ones that were signed."""
    checkpoint = read_checkpoint(dataset.folder)
    edition = _ungated(dataset, findings, checkpoint)
    if checkpoint is None:
        return edition
    check_race(checkpoint.uses_race, findings)
    verdicts = findings.results.verdicts[checkpoint.uses_race]
    stop_if_stale(checkpoint, list_entries(edition.facts, edition.model, verdicts))
    shown: dict[str, pd.DataFrame] = {name: getattr(verdicts, name).iloc[:0] for name in LISTS}
    withheld = {}
    for name, signed in checkpoint.lists.items():
        rows = getattr(verdicts, name)
        shown[name] = rows[rows.index.isin(list(signed.schools))]
        held = len(signed.held_back)
        withheld[name] = Withheld(held, unconfirmed=len(rows) - len(signed.schools) - held)
    return replace(
        edition,
        verdicts=Verdicts(**shown) if withheld else None,
        release=Release(checkpoint.signed_by, checkpoint.signed_on, withheld),
    )


def preview_edition(dataset: Dataset, findings: Findings) -> Edition:
    checkpoint = read_checkpoint(dataset.folder)
    edition = _ungated(dataset, findings, checkpoint)
    return replace(
        edition,
        verdicts=findings.results.verdicts[edition.model.race],
        preview=findings,
        review=review(findings),
        checkpoint=checkpoint,
    )


def _ungated(dataset: Dataset, findings: Findings, checkpoint: Checkpoint | None) -> Edition:
    return Edition(
        dataset=dataset,
        facts=findings.results.facts,
        model=findings.results.models[checkpoint is not None and checkpoint.uses_race],
        bakeoff=findings.bakeoff.summary,
        approaches=findings.approaches,
        clusters=findings.clusters,
    )
