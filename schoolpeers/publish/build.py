"""A build, top to bottom: read, analyse, gate, render, audit, swap."""

from collections.abc import Iterable
from pathlib import Path

import click

from analysis.findings import find_all
from schoolpeers.figures.drawn import stop_if_charts_cannot_start
from schoolpeers.folder.dataset import Dataset
from schoolpeers.folder.read import read_folder
from schoolpeers.formats import count
from schoolpeers.pages.sections import site_wide_pages
from schoolpeers.pages.site import Site
from schoolpeers.publish.pool import worker_pool, workers_for, write_site
from schoolpeers.publish.summary import summary
from schoolpeers.publish.swap import swapped_in
from schoolpeers.release.archive import write_zip
from schoolpeers.release.audit import audit
from schoolpeers.release.gate import pass_gate
from schoolpeers.release.lost_holds import describe_lost_holds, find_lost_holds
from schoolpeers.release.manifest import PREVIEW, PUBLIC, write_manifest
from schoolpeers.render.template_files import stop_if_unused


def load_site(data: Path, draft: bool, base_url: str = "") -> Site:
    return _analyse(read_folder(data), draft, base_url)


def _analyse(dataset: Dataset, draft: bool, base_url: str, lost_holds: Iterable[str] = ()) -> Site:
    config = dataset.config
    findings = find_all(dataset.tables, config.years, config.method, config.outcomes)
    return Site(pass_gate(dataset, findings, draft, lost_holds), base_url)


def build(data: Path, out: Path, draft: bool, base_url: str = "", zipped: bool = False) -> None:
    stop_if_charts_cannot_start()
    with swapped_in(out, draft, data) as folder:
        click.echo(f"Reading {data}")
        dataset = read_folder(data)
        stop_if_unused(data)
        _notes(dataset.notices)
        lost_holds = set() if draft else find_lost_holds(dataset, out)
        if lost_holds:
            _notes([describe_lost_holds(lost_holds, out)])

        schools = len(dataset.tables.schools)
        with worker_pool(workers_for(dataset.tables)) as pool:
            click.echo(f"Analysing {count(schools, 'school')}")
            site = _analyse(dataset, draft, base_url, lost_holds)
            click.echo("Writing the pages")
            written = write_site(site, site_wide_pages, folder, pool)
        write_manifest(folder, PREVIEW if draft else PUBLIC, written)
        if not draft:
            click.echo("Auditing")
            _notes(audit(folder).warnings)
        if zipped:
            click.echo("Zipping")
            write_zip(folder, written)
    click.echo("\n".join(["", *summary(site, written, out, zipped)]))


def _notes(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"Note: {note}")
