"""The options that several commands share."""

from importlib.resources import files
from pathlib import Path

import click

EXAMPLE_CITY = Path(str(files("schoolpeers.example")))

data_option = click.option(
    "--data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=EXAMPLE_CITY,
    metavar="DIR",
    help="The data folder. Without it, the fictional example city.",
)
draft_option = click.option(
    "--draft", is_flag=True, help="The editors' preview, with the lists. Never publish it."
)
