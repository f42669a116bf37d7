"""The gate. Pages are rendered from an `Edition`, and a public one does not hold what is gated."""

from dataclasses import dataclass, replace

from analysis.approaches.study import ApproachStudy
from analysis.bakeoff.study import BakeoffSummary
from analysis.clusters.study import Clusters, NoClusters
from analysis.facts import Facts
from analysis.findings import Findings
from analysis.model import Model
from analysis.verdicts import Verdicts
from schoolpeers.folder.dataset import Dataset


@dataclass(frozen=True)
class Edition:
    dataset: Dataset
    facts: Facts
    model: Model
    """The one regression that the pages use."""
    bakeoff: BakeoffSummary
    approaches: ApproachStudy
    clusters: Clusters | NoClusters
    verdicts: Verdicts | None = None
    """The lists that this edition may show, under `model`."""
    preview: Findings | None = None
    """Everything, in the preview alone."""


def public_edition(dataset: Dataset, findings: Findings) -> Edition:
    return Edition(
        dataset=dataset,
        facts=findings.results.facts,
        model=findings.results.models[False],
        bakeoff=findings.bakeoff.summary,
        approaches=findings.approaches,
        clusters=findings.clusters,
    )


def preview_edition(dataset: Dataset, findings: Findings) -> Edition:
    public = public_edition(dataset, findings)
    return replace(public, verdicts=findings.results.verdicts[public.model.race], preview=findings)
