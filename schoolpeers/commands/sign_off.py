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


def _moves(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> list[tuple[str, str]]:
    pairs = [re.split(r"\s*=\s*", word) for word in _words(context, option, given)]
    if not all(len(pair) == 2 and all(pair) for pair in pairs):
        raise click.BadParameter("write each as OLD=NEW, such as 01M015=02M015.")
    return [(old, new) for old, new in pairs]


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
    help="Any of status, trend, recovery, coherence and OUTCOME:status, with commas; or none.",
)
@click.option(
    "--add",
    multiple=True,
    callback=_words,
    metavar="IDS",
    help="Release these unconfirmed schools: ID for absence, or OUTCOME:ID.",
)
@click.option(
    "--hold", multiple=True, callback=_words, metavar="IDS", help="Keep these off every list."
)
@click.option(
    "--lift", multiple=True, callback=_words, metavar="IDS", help="End the holds on these schools."
)
@click.option(
    "--move",
    multiple=True,
    callback=_moves,
    metavar="OLD=NEW",
    help="Keep a hold on a school whose id has changed.",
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
    from schoolpeers.release import checkpoint_file
    from schoolpeers.release.list_names import LISTS, is_list_name
    from schoolpeers.release.receipt import receipt
    from schoolpeers.release.signing import Decision, sign

    names = tuple(name.strip() for name in given["by"])
    if not all(names) or NAME_IN_THE_PACKET in names:
        raise click.BadParameter("give the name of the editor who signs.", param_hint="--by")
    release = {name.lower().removeprefix("absence:") for name in given["release"]}
    if release != {NO_LIST} and not (release and all(map(is_list_name, release))):
        choices = (
            f"choose among {', '.join(LISTS)} and another outcome's, such as math:status;"
            f" or give {NO_LIST} alone."
        )
        raise click.BadParameter(choices, param_hint="--release")
    decision = Decision(
        by=names,
        on=given["on"].date() if given["on"] else datetime.date.today(),
        fingerprint=given["fingerprint"],
        race=given["race"] == "with",
        release=sorted(release - {NO_LIST}),
        add=given["add"],
        hold=given["hold"],
        lift=given["lift"],
        move=given["move"],
    )

    dataset = read_folder(folder)
    config = dataset.config
    results = find_all(dataset.tables, config.years, config.method, config.outcomes).results
    with checkpoint_file.signing_lock(folder):
        last = checkpoint_file.read_last_sign_off(folder)
        checkpoint = sign(results, decision, last)
        click.echo(f"Wrote {checkpoint_file.write_checkpoint(checkpoint, folder)}.")
    click.echo("\n".join(receipt(checkpoint, last.holds, dataset, results)))
