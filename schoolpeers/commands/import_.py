"""`import`: make a data folder from a folder of a publisher's files."""

from pathlib import Path

import click

folder_argument = click.argument(
    "folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path)
)
district_option = click.option(
    "--district",
    default="",
    help="For illinois: a district's name or code, or 'all'. Chicago, unless DIR holds another.",
)
drop_years_option = click.option(
    "--drop-years", is_flag=True, help="Go ahead even if DIR has data that the files lack."
)


@click.command("import")
@click.argument("recipe")
@click.argument("files", type=click.Path(exists=True, file_okay=False, path_type=Path))
@folder_argument
@district_option
@drop_years_option
def command(recipe: str, files: Path, folder: Path, district: str, drop_years: bool) -> None:
    """Make the data folder DIR from the publisher's files in FILES.

    RECIPE is a recipe's .toml file, or one that is built in: nyc, illinois, oregon or georgia.
    """
    import_and_report(recipe, files, folder, district, drop_years)


def import_and_report(
    recipe: str, files: Path, folder: Path, district: str, drop_years: bool
) -> None:
    from schoolpeers.importers.catalogue import find_source
    from schoolpeers.importers.run import import_files

    report = import_files(
        find_source(recipe),
        files,
        folder,
        district=district,
        drop_years=drop_years,
        progress=lambda step: click.echo(step, err=True),
    )
    click.echo(f"{report.text()}\n\n{folder} is ready. To build its site, add: --data {folder}")
