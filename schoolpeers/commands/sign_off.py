"""`sign-off`: record the decisions of the editors' checkpoint."""

import datetime
import re
from pathlib import Path
from typing import Any

import click

from schoolpeers.release.paths import NAME_IN_THE_PACKET

NO_LIST = "none"


def _words(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    """`--hold A,B` is `--hold A --hold B`."""
    return [word for value in given for word in re.split(r"\s*,\s*", value.strip()) if word]


@click.command("sign-off")
@click.argument(
    "folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--fingerprint", required=True, metavar="CODE", help="From the preview's checkpoint packet."
)
@click.option(
    "--by", required=True, multiple=True, metavar="NAME", help="Who signs. Repeat it for each."
)
@click.option(
    "--race",
    required=True,
    type=click.Choice(["with", "without"], case_sensitive=False),
    help="Whether the public expected rate uses race.",
)
@click.option(
    "--release",
    required=True,
    multiple=True,
    callback=_words,
    metavar="LISTS",
    help="Any of status, trend, recovery and coherence, with commas between; or none.",
)
@click.option(
    "--add",
    multiple=True,
    callback=_words,
    metavar="IDS",
    help="Release these schools too: unconfirmed ones, or ones held back last time.",
)
@click.option(
    "--hold", multiple=True, callback=_words, metavar="IDS", help="Keep these off every list."
)
@click.option(
    "--on",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The day of the decision, if not today.",
)
def command(folder: Path, **given: Any) -> None:
    """Record the editors' decisions in DIR/checkpoint.toml, which the public build follows."""
    from analysis.findings import find_all
    from schoolpeers.folder.read import read_folder
    from schoolpeers.formats import count
    from schoolpeers.release.checkpoint import LISTS, read_checkpoint, write_checkpoint
    from schoolpeers.release.signing import Decision, sign

    names = tuple(name.strip() for name in given["by"])
    if not all(names) or NAME_IN_THE_PACKET in names:
        raise click.BadParameter("give the name of the editor who signs.", param_hint="--by")
    release = {name.lower() for name in given["release"]}
    if release != {NO_LIST} and not (release and release <= set(LISTS)):
        choices = f"choose among {', '.join(LISTS)}; or give {NO_LIST} alone."
        raise click.BadParameter(choices, param_hint="--release")
    decision = Decision(
        by=names,
        on=given["on"].date() if given["on"] else datetime.date.today(),
        fingerprint=given["fingerprint"],
        race=given["race"] == "with",
        release=[name for name in LISTS if name in release],
        add=given["add"],
        hold=given["hold"],
    )

    dataset, last = read_folder(folder), read_checkpoint(folder)
    findings = find_all(dataset.tables, dataset.config.years, dataset.config.method)
    checkpoint = sign(findings.results, decision, last)
    click.echo(f"Wrote {write_checkpoint(checkpoint, folder)}.")
    click.echo(f"The public expected rate is {checkpoint.race} race.")
    for name in LISTS:
        if signed := checkpoint.lists.get(name):
            released = count(len(signed.schools), "school")
            click.echo(f"- {name}: {released} released, {len(signed.held_back)} held back")
        else:
            click.echo(f"- {name}: not released")
    if last:
        ids = dataset.tables.schools["school_id"]
        if still := [school for school in ids if last.holds(school) and checkpoint.holds(school)]:
            click.echo(f"Still held back, until named with --add: {', '.join(still)}")
    click.echo("Nothing is public yet. Commit that file, then build without --draft.")
