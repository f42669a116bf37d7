"""`import`: make a data folder from a folder of a publisher's files."""

from pathlib import Path

import click

from schoolpeers.importers import PUBLISHERS

city_argument = click.argument(
    "city", metavar="CITY", type=click.Choice(PUBLISHERS, case_sensitive=False)
)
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
@city_argument
@click.argument("files", type=click.Path(exists=True, file_okay=False, path_type=Path))
@folder_argument
@district_option
@drop_years_option
def command(city: str, files: Path, folder: Path, district: str, drop_years: bool) -> None:
    """Make the data folder DIR from the publisher's files in FILES. CITY is nyc or illinois."""
    import_and_report(city, files, folder, district, drop_years)


def import_and_report(
    city: str, files: Path, folder: Path, district: str, drop_years: bool
) -> None:
    from schoolpeers.importers.run import import_files
    from schoolpeers.importers.source import publisher_source

    report = import_files(
        publisher_source(city),
        files,
        folder,
        district=district,
        drop_years=drop_years,
        progress=lambda step: click.echo(step, err=True),
    )
    click.echo(f"{report.text()}\n\n{folder} is ready. To build its site, add: --data {folder}")
