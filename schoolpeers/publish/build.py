"""A build, top to bottom: read, analyse, gate, render, audit, swap."""

from collections.abc import Callable
from pathlib import Path

import click

from analysis.findings import find_all
from schoolpeers.folder.read import read_folder
from schoolpeers.publish.formats import count
from schoolpeers.publish.gate import preview_edition, public_edition
from schoolpeers.publish.sections import all_pages
from schoolpeers.publish.site import Site
from schoolpeers.publish.summary import summary
from schoolpeers.publish.swap import swapped_in
from schoolpeers.publish.write import write_pages
from schoolpeers.release.archive import write_zip
from schoolpeers.release.manifest import PREVIEW, PUBLIC, write_manifest


def load_site(
    data: Path, draft: bool, base_url: str = "", say: Callable[[str], None] = lambda _: None
) -> Site:
    say(f"Reading {data}")
    dataset = read_folder(data)
    for notice in dataset.notices:
        say(f"Note: {notice}")
    say(f"Analysing {count(len(dataset.tables.schools), 'school')}")
    findings = find_all(dataset.tables, dataset.config.years, dataset.config.method)
    edition = (preview_edition if draft else public_edition)(dataset, findings)
    return Site(edition, base_url)


def build(data: Path, out: Path, draft: bool, base_url: str = "", zipped: bool = False) -> None:
    with swapped_in(out, draft, data) as folder:
        site = load_site(data, draft, base_url, click.echo)
        pages = all_pages(site)
        click.echo(f"Writing {count(len(pages), 'file')}")
        write_pages(pages, folder)
        write_manifest(folder, PREVIEW if draft else PUBLIC, pages)
        if zipped:
            click.echo("Zipping")
            write_zip(folder, pages)
    click.echo("\n".join(["", *summary(site, pages, out, zipped)]))
