"""What a build says when it is done. It names no school: a log may be public."""

from collections.abc import Collection, Iterator
from pathlib import Path

from analysis.clusters.study import NoClusters
from analysis.outliers import gate_years
from analysis.panel import LeftOut
from schoolpeers.publish.formats import count, listed
from schoolpeers.publish.gate import Edition
from schoolpeers.publish.links import HOME, school_path
from schoolpeers.publish.site import Site
from schoolpeers.release.archive import ZIP
from schoolpeers.release.changes import changes_since
from schoolpeers.release.checkpoint import LISTS
from schoolpeers.release.entries import list_entries
from schoolpeers.release.paths import PACKET


def summary(site: Site, paths: Collection[str], out: Path, zipped: bool) -> Iterator[str]:
    edition = site.edition
    schools = sum(school_path(id_) in paths for id_ in edition.facts.tables.schools["school_id"])
    what = "the preview" if edition.preview else "the public site"
    yield (
        f"Made {what} of {site.config.name} in {out}: {count(schools, 'school page')},"
        f" {count(len(paths), 'file')} in all."
    )
    yield from _sign_off(edition)
    if left_out := [*_gated(edition), *_schools_left_out(edition), *_analyses_left_out(edition)]:
        yield "Left out:"
        yield from (f"- {line}" for line in left_out)
    yield f"Open {out / HOME}"
    if edition.preview:
        yield f"The editors' checkpoint packet is {out / PACKET}"
        yield f"Send them {out / ZIP}" if zipped else "Add --zip for one file to send them."


def _sign_off(edition: Edition) -> Iterator[str]:
    if release := edition.release:
        sizes = [f"{name} ({len(getattr(edition.verdicts, name)):,})" for name in release.lists]
        yield (
            f"As signed on {release.signed_on}: the expected rate is"
            f" {'with' if edition.model.race else 'without'} race."
            f" Lists released: {listed(sizes) or 'none'}."
        )
    if (last := edition.checkpoint) and edition.verdicts:
        stale = changes_since(last, list_entries(edition.facts, edition.model, edition.verdicts))
        state = "no longer holds: the packet says why" if stale else "still holds"
        yield f"The sign-off of {last.signed_on} {state}."


def _gated(edition: Edition) -> Iterator[str]:
    if edition.preview:
        return
    if edition.release is None:
        yield "the lists that name schools: the editors have not signed off (see --draft)"
    elif unreleased := [name for name in LISTS if name not in edition.release.lists]:
        yield f"lists that the editors did not release: {listed(unreleased)}"


def _schools_left_out(edition: Edition) -> Iterator[str]:
    facts = edition.facts
    year, method = facts.years.latest, facts.method
    reasons = {
        LeftOut.SECTOR: f"not in the {listed(method.adjusted_sectors, 'or')} sector",
        LeftOut.NO_RATE: "no exact rate",
        LeftOut.NO_DEMOGRAPHICS: "no demographics",
        LeftOut.NO_STUDENTS: "no count of students",
        LeftOut.TOO_SMALL: f"under {method.min_students} students",
        LeftOut.EXTREME_RATE: "a rate of exactly 0 or 100",
    }
    rows = facts.panel[facts.panel["year"] == year]
    counts = {why: int((rows["left_out"] == reason).sum()) for reason, why in reasons.items()}
    counts["no data that year"] = len(facts.tables.schools) - len(rows)
    for why, schools in counts.items():
        if schools:
            yield f"{count(schools, 'school')} from the {year} comparisons: {why}"


def _analyses_left_out(edition: Edition) -> Iterator[str]:
    facts, model = edition.facts, edition.model
    years, method = facts.years, facts.method
    if unfitted := [year for year in years.scored if year not in model.fits]:
        yield f"expected rates for {listed(unfitted)}: too few schools for the model"
    if not gate_years(years, model.scores, method):
        yield f"the status list: it needs expected rates in {method.gate_years} scored years"
    if model.trend.empty:
        yield "trends: they need expected rates in a first and a last scored year"
    if facts.recovery.empty:
        yield "recovery: it needs rates in a baseline year and two scored years"
    if facts.stable.empty:
        yield "the composition flag: it needs demographics for a start year and two scored years"
    if facts.coherence.empty:
        yield "cohort coherence: it needs attendance by grade in two years running"
    if facts.official.empty:
        yield "the official comparison: it needs a benchmark table for the same grades and years"
    if isinstance(edition.clusters, NoClusters):
        band = method.cluster_grade_band
        yield f"clusters: they need enough {band} schools with race and poverty shares"
