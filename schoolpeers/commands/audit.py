"""`audit`: check that a built site is fit to publish."""

from pathlib import Path

import click


@click.command("audit")
@click.argument("site", type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(site: Path) -> None:
    """Check that SITE is fit to publish. Every public build does this too."""
    from schoolpeers.release.audit import audit

    passed = audit(site)
    for warning in passed.warnings:
        click.echo(f"Note: {warning}")
    click.echo(
        f"{site} is fit to publish: {passed.files:,} files, {passed.size / 1e6:,.1f} MB,"
        f" {passed.links:,} distinct links."
    )
