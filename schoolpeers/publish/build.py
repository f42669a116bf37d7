"""A build, top to bottom: read, analyse, gate, render, audit, swap."""

from collections.abc import Iterable
from pathlib import Path

import click

from analysis.findings import find_all
from schoolpeers.folder.read import read_folder
from schoolpeers.formats import count
from schoolpeers.publish.gate import early_edition, with_studies
from schoolpeers.publish.sections import all_pages, early_pages
from schoolpeers.publish.site import Site
from schoolpeers.publish.summary import summary
from schoolpeers.publish.swap import swapped_in
from schoolpeers.publish.write import begin_writing, finish_writing, second_process
from schoolpeers.release.archive import write_zip
from schoolpeers.release.audit import audit
from schoolpeers.release.manifest import PREVIEW, PUBLIC, write_manifest


def load_site(data: Path, draft: bool, base_url: str = "") -> Site:
    dataset = read_folder(data)
    findings = find_all(dataset.tables, dataset.config.years, dataset.config.method)
    return Site(with_studies(early_edition(dataset, findings, draft), findings), base_url)


def build(data: Path, out: Path, draft: bool, base_url: str = "", zipped: bool = False) -> None:
    with swapped_in(out, draft, data) as folder:
        click.echo(f"Reading {data}")
        dataset = read_folder(data)
        _notes(dataset.notices)

        schools = len(dataset.tables.schools)
        with second_process(schools) as worker:
            click.echo(f"Analysing {count(schools, 'school')}")
            findings = find_all(dataset.tables, dataset.config.years, dataset.config.method)
            early = Site(early_edition(dataset, findings, draft), base_url)
            jobs = begin_writing(early, early_pages(early), folder, worker)
            site = Site(with_studies(early.edition, findings), base_url)
            pages = all_pages(site)
            click.echo(f"Writing {count(len(pages), 'file')}")
            written = finish_writing(pages, folder, jobs)
        write_manifest(folder, PREVIEW if draft else PUBLIC, written)
        if not draft:
            click.echo("Auditing")
            _notes(audit(folder).warnings)
        if zipped:
            click.echo("Zipping")
            write_zip(folder, pages)
    click.echo("\n".join(["", *summary(site, pages, out, zipped)]))


def _notes(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"Note: {note}")
