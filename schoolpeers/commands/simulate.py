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
@click.option(
    "--outcomes",
    metavar="LIST",
    help="The outcomes to keep, such as ela,math, or absence for no other; all if not given.",
)
@click.option("--groups/--no-groups", default=True, help="Whether it has student groups.")
def command(folder: Path, outcomes: str | None, groups: bool, **numbers: int | None) -> None:
    """Write a fictional city into DIR, a new or empty folder."""
    from schoolpeers.simulate import OUTCOMES, simulate_city, write_city

    kept = OUTCOMES if outcomes is None else outcomes.lower().replace(",", " ").split()
    if unknown := sorted(set(kept) - set(OUTCOMES)):
        raise click.BadParameter(
            f"there is no {unknown[0]}. Choose from {', '.join(OUTCOMES)}.", param_hint="--outcomes"
        )
    given = {name: value for name, value in numbers.items() if value is not None}
    city = simulate_city(**given, outcomes=kept, groups=groups)
    write_city(city, folder)
    click.echo(f"Wrote {len(city.tables['schools']):,} fictional schools to {folder}.")
    click.echo(f"To build their site, pass --data {folder}")
