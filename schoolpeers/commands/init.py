"""`init`: start a data folder."""

from pathlib import Path

import click


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Start a data folder in DIR. Files that are already there are kept."""
    from schoolpeers.folder.starter import start_folder

    written = start_folder(folder)
    for name, is_new in written.items():
        click.echo(f"{'Wrote' if is_new else 'Kept '} {folder / name}")
    if not written.get(".gitignore"):
        click.echo(
            "Make sure that your .gitignore lists preview/, preview*.zip, *.ipynb and site/."
        )
    click.echo("Fill in the tables and the name in dataset.toml, then run:")
    click.echo(f"  schoolpeers check {folder}")
