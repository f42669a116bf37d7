"""`simulate`: write a fictional city as a data folder."""

from pathlib import Path

import click


@click.command("simulate")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--schools",
    type=click.IntRange(25, 20_000),
    help="How many schools; the example city's number if not given.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    help="Another seed gives another city; the example city's if not given.",
)
def command(folder: Path, **options: int | None) -> None:
    """Write a fictional city into DIR, a new or empty folder."""
    from schoolpeers.simulate import simulate_city, write_city

    city = simulate_city(**{name: value for name, value in options.items() if value is not None})
    write_city(city, folder)
    click.echo(f"Wrote {len(city.tables['schools']):,} fictional schools to {folder}.")
    click.echo(f"To build their site, pass --data {folder}")
