"""`fetch`: download a publisher's files, keep them, and import them."""

from pathlib import Path

import click

from schoolpeers.commands import import_
from schoolpeers.importers import PUBLISHERS


@click.command("fetch")
@click.argument("city", metavar="CITY", type=click.Choice(PUBLISHERS, case_sensitive=False))
@import_.folder_argument
@import_.district_option
@import_.drop_years_option
@click.option(
    "--addresses",
    "overrides",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Addresses to add or change.  [default: DIR/addresses.toml]",
)
@click.option("--refresh", is_flag=True, help="Download every file again, however recent its copy.")
def command(
    city: str, folder: Path, district: str, drop_years: bool, overrides: Path | None, refresh: bool
) -> None:
    """Download the publisher's files into DIR/raw and import them. CITY is nyc or illinois."""
    from schoolpeers.importers import catalogue, run
    from schoolpeers.importers.fetching import addresses, raw_files

    # Refuse the wrong folder before the long wait.
    run.last_import(catalogue.find_source(city), folder, district)
    overrides = overrides or folder / addresses.NAME
    raw = folder / raw_files.RAW
    wanted = addresses.addresses(city, overrides)
    raw_files.fetch_all(wanted, raw, overrides, refresh=refresh, say=click.echo)
    import_.import_and_report(city, raw, folder, district, drop_years)
