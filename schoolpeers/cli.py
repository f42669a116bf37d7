"""The `schoolpeers` command."""

import pkgutil
from importlib import import_module
from pathlib import Path

import click

from schoolpeers import commands
from schoolpeers.options import data_option, draft_option


@click.group(invoke_without_command=True)
@data_option
@draft_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to build: site, or preview with --draft.",
)
@click.option("--base-url", default="", metavar="URL", help="The address the site will have.")
@click.pass_context
def main(context: click.Context, data: Path, draft: bool, out: Path | None, base_url: str) -> None:
    """Build a site that compares each school's chronic absenteeism with similar schools'."""
    if context.invoked_subcommand is None:
        from schoolpeers.publish.build import build

        build(data, out or Path("preview" if draft else "site"), draft, base_url)


for module in pkgutil.iter_modules(commands.__path__):
    main.add_command(import_module(f"{commands.__name__}.{module.name}").command)
