"""`recipe`: draft a recipe from a folder of a publisher's files."""

from pathlib import Path

import click


@click.command("recipe")
@click.argument("files", type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(files: Path) -> None:
    """Print a draft of the recipe that imports the publisher's files in FILES.

    Save it with: schoolpeers recipe FILES > state.toml
    """
    from schoolpeers.importers.drafting.draft import draft_recipe

    draft = draft_recipe(files, lambda step: click.echo(step, err=True))
    click.echo(draft.encode("utf-8"), nl=False)  # whatever the terminal's encoding, as TOML asks
