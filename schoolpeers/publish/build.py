"""A build, top to bottom: read, analyse, gate, render, audit, swap."""

from collections.abc import Iterable
from pathlib import Path

import click

from analysis.findings import find_all
from schoolpeers.folder.dataset import Dataset
from schoolpeers.folder.read import read_folder
from schoolpeers.formats import count
from schoolpeers.publish.gate import preview_edition, public_edition
from schoolpeers.publish.sections import all_pages
from schoolpeers.publish.site import Site
from schoolpeers.publish.summary import summary
from schoolpeers.publish.swap import swapped_in
from schoolpeers.publish.write import second_process, write_site
from schoolpeers.release.archive import write_zip
from schoolpeers.release.audit import audit
from schoolpeers.release.manifest import PREVIEW, PUBLIC, write_manifest


def load_site(data: Path, draft: bool, base_url: str = "") -> Site:
    return _analyse(read_folder(data), draft, base_url)


def build(data: Path, out: Path, draft: bool, base_url: str = "", zipped: bool = False) -> None:
    with swapped_in(out, draft, data) as folder:
        click.echo(f"Reading {data}")
        dataset = read_folder(data)
        _notes(dataset.notices)

        schools = len(dataset.tables.schools)
        with second_process(schools) as worker:
            click.echo(f"Analysing {count(schools, 'school')}")
            site = _analyse(dataset, draft, base_url)
            pages = all_pages(site)
            click.echo(f"Writing {count(len(pages), 'file')}")
            write_site(site, pages, folder, worker)
        write_manifest(folder, PREVIEW if draft else PUBLIC, pages)
        if not draft:
            click.echo("Auditing")
            _notes(audit(folder).warnings)
        if zipped:
            click.echo("Zipping")
            write_zip(folder, pages)
    click.echo("\n".join(["", *summary(site, pages, out, zipped)]))


def _analyse(dataset: Dataset, draft: bool, base_url: str) -> Site:
    findings = find_all(dataset.tables, dataset.config.years, dataset.config.method)
    edition = (preview_edition if draft else public_edition)(dataset, findings)
    return Site(edition, base_url)


def _notes(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"Note: {note}")
