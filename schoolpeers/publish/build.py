"""A build, top to bottom: read, analyse, gate, render, swap."""

from pathlib import Path

import click

from analysis.findings import find_all
from schoolpeers.folder.read import read_folder
from schoolpeers.publish.gate import preview_edition, public_edition
from schoolpeers.publish.sections import all_pages
from schoolpeers.publish.site import Site
from schoolpeers.publish.swap import swapped_in
from schoolpeers.publish.write import write_pages


def load_site(data: Path, draft: bool, base_url: str = "") -> Site:
    dataset = read_folder(data)
    findings = find_all(dataset.tables, dataset.config.years, dataset.config.method)
    edition = (preview_edition if draft else public_edition)(dataset, findings)
    return Site(edition, base_url)


def build(data: Path, out: Path, draft: bool, base_url: str) -> None:
    site = load_site(data, draft, base_url)
    with swapped_in(out, draft) as folder:
        write_pages(all_pages(site), folder)
    click.echo(f"Open {out / 'index.html'}")
