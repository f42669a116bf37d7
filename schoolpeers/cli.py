"""The `schoolpeers` command."""

import errno
import io
import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from schoolpeers.commands import (
    audit,
    check,
    fetch,
    import_,
    init,
    recipe,
    serve,
    sign_off,
    simulate,
)
from schoolpeers.errors import UserError
from schoolpeers.memory import collect_seldom
from schoolpeers.options import base_url_option, data_option, draft_option


class Program(click.Group):
    """A full disk, a locked file or an unprintable letter is no occasion for a traceback."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        # Redirected on Windows, the output's encoding lacks letters such as the okina of Hawaii.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*arguments, **options)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            place = f"{error.filename}: " if error.filename else ""
            raise UserError(f"{place}{error.strerror or error}.") from error


@click.group(cls=Program, invoke_without_command=True)
@data_option
@draft_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to build: site, or preview with --draft.",
)
@base_url_option
@click.option("--zip", "zipped", is_flag=True, help="With --draft: also pack it as one file.")
@click.version_option(package_name="schoolpeers", prog_name="schoolpeers")
@click.pass_context
def main(
    context: click.Context, data: Path, draft: bool, out: Path | None, base_url: str, zipped: bool
) -> None:
    """Build a site that compares each school's chronic absenteeism with similar schools'."""
    collect_seldom()
    if subcommand := context.invoked_subcommand:
        _refuse_build_options(context, subcommand)
        return
    if zipped and not draft:
        raise click.UsageError("--zip packs a preview, so it needs --draft.")
    from schoolpeers.publish.build import build

    build(data, out or Path("preview" if draft else "site"), draft, base_url, zipped)


def _refuse_build_options(context: click.Context, subcommand: str) -> None:
    """Ignored, `--data DIR serve` would show the example city in place of the user's own."""
    its_own = {name for option in main.commands[subcommand].params for name in option.opts}
    for option in main.params:
        if context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE:
            name = option.opts[0]
            if name in its_own:
                raise click.UsageError(f"Put {name} after `{subcommand}`.")
            raise click.UsageError(f"{name} is for a build, and `{subcommand}` does not take it.")


for module in (serve, check, init, fetch, recipe, import_, sign_off, audit, simulate):
    main.add_command(module.command)
