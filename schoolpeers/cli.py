"""The `schoolpeers` command."""

import pkgutil
from importlib import import_module

import click

from schoolpeers import commands


@click.group()
def main() -> None:
    """Build the site."""


for module in pkgutil.iter_modules(commands.__path__):
    main.add_command(import_module(f"{commands.__name__}.{module.name}").command)
