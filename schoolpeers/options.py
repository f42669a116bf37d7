"""The options that several commands share."""

import re
from importlib.resources import files
from pathlib import Path

import click

EXAMPLE_CITY = Path(str(files("schoolpeers.example")))
WEB_ADDRESS = re.compile(r"https?://[\w-]+(\.[\w-]+)*(:\d+)?(/[\w.~%+@-]+)*/?", re.IGNORECASE)


def _base_url(_context: click.Context, _option: click.Parameter, given: str) -> str:
    address = given.strip().removesuffix("index.html")
    if address and not WEB_ADDRESS.fullmatch(address):
        raise click.BadParameter(
            f"{given!r} is not the address of a site. Write it like https://example.org/absence/,"
            " with no spaces, ? or #."
        )
    return address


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
base_url_option = click.option(
    "--base-url",
    default="",
    callback=_base_url,
    metavar="URL",
    help="The address that the site will have.",
)
