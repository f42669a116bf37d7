"""`check`: say what a data folder holds, and which analyses it allows."""

from pathlib import Path

import click


@click.command("check")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Check the data folder DIR: what it holds, and which analyses it allows."""
    from schoolpeers.folder.read import read_folder
    from schoolpeers.release.checkpoint_file import read_last_sign_off

    dataset, last = read_folder(folder), read_last_sign_off(folder)
    last.stop_if_merge()

    # Imported only now, so that a broken folder is reported without the wait.
    from analysis.findings import find_all
    from schoolpeers.folder.contents import describe_contents, who_is_compared
    from schoolpeers.folder.possible_analyses import allowed_analyses, allowed_studies
    from schoolpeers.release.status import sign_off_status

    click.echo(f"{dataset.config.name} ({folder}) has no errors.")
    _section("It holds", describe_contents(dataset))
    config = dataset.config
    findings = find_all(dataset.tables, config.years, config.method, config.outcomes)
    facts, model = findings.results.facts, findings.results.models[False]
    _section("Compared with similar schools", who_is_compared(facts))
    analyses = allowed_analyses(facts, model, findings.clusters) + allowed_studies(findings)
    _section("It allows", [f"{a.name}: {a.extent}" for a in analyses if a.extent])
    _section("It does not allow", [f"{a.name}: {a.why_not}" for a in analyses if not a.extent])
    _section("The sign-off", list(sign_off_status(last, findings.results).summary()))
    _section("Worth a look", list(dataset.notices))


def _section(heading: str, lines: list[str]) -> None:
    if lines:
        click.secho(f"\n{heading}", bold=True)
        click.echo("\n".join(f"  {line}" for line in lines))
