"""Measure every target of docs/speed.md, and print each as met or missed."""

import os
import shutil
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from benchmarks import browser, builds, commands
from benchmarks.report import figure, heading
from benchmarks.school_pages import against_hugo
from benchmarks.serving import edits_seen

FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
FOUR_OUTCOMES = ("--outcomes", "ela,math,graduation")
ABSENCE_ALONE = ("--outcomes", "absence", "--no-groups")


@dataclass(frozen=True)
class Options:
    city: Path
    also: tuple[Path, ...]
    states: tuple[tuple[str, Path], ...]
    first_release: Path | None
    hugo: str
    chromium: str
    large: int
    seed: int
    repeats: int


def hugo(options: Options, scratch: Path) -> None:
    heading(f"{options.city.name}: the school pages, against Hugo")
    against_hugo(options.city, scratch, _find(options.hugo), options.repeats)


def build(options: Options, scratch: Path) -> None:
    heading(f"{options.city.name}: a whole build")
    builds.cold_build(options.city, scratch, options.first_release, options.repeats)


def pages(options: Options, scratch: Path) -> None:
    heading(f"{options.city.name}: the preview in the browser")
    chromium, preview = _find(options.chromium), scratch / "preview"
    builds.build(options.city, preview, "--draft")
    browser.weights(preview, chromium)
    browser.interactions(preview, chromium, options.repeats)


def serve(options: Options, scratch: Path) -> None:
    heading(f"{options.city.name}: serve")
    edits_seen(_copy(options.city, scratch / "data"))


def every_command(options: Options, scratch: Path) -> None:
    heading("Commands without data")
    commands.quick_commands(scratch)
    for at, folder in enumerate([options.city, *options.also]):
        heading(f"{folder.name}: commands")
        commands.folder_commands(_copy(folder, scratch / str(at)), scratch / f"{at}-out")
    for recipe, files in options.states:
        heading(f"{recipe}: commands")
        commands.import_commands(recipe, files, scratch / files.name)
        commands.folder_commands(scratch / files.name, scratch / f"{files.name}-out")


def large(options: Options, scratch: Path) -> None:
    heading(f"{options.large:,} simulated schools with four outcomes and ten groups: --draft")
    chromium, out = _find(options.chromium), scratch / "out"
    usual, big = _cities(options.large, scratch, "--seed", options.seed, *FOUR_OUTCOMES)
    builds.tenfold(usual, big, out, "--draft")
    browser.interactions(out, chromium, options.repeats)


def largest(options: Options, scratch: Path) -> None:
    heading(f"{2 * options.large:,} simulated schools with absence alone: public")
    usual, big = _cities(2 * options.large, scratch, "--seed", options.seed, *ABSENCE_ALONE)
    builds.tenfold(usual, big, scratch / "out")
    builds.public_size(scratch / "out")


def size(options: Options, scratch: Path) -> None:
    heading(f"{options.large:,} simulated schools with four outcomes and ten groups: public")
    data = builds.simulate(scratch / "data", options.large, "--seed", options.seed, *FOUR_OUTCOMES)
    figure("Public build, with its audit", str(builds.build(data, scratch / "out")))
    builds.public_size(scratch / "out")


PARTS: dict[str, Callable[[Options, Path], None]] = {
    "hugo": hugo,
    "build": build,
    "browser": pages,
    "serve": serve,
    "large": large,
    "largest": largest,
    "size": size,
    "commands": every_command,
}


@click.command()
@click.argument("city", type=FOLDER)
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Run this part. Repeatable.")
@click.option("--also", type=FOLDER, multiple=True, help="Another data folder, for the commands.")
@click.option(
    "--state",
    "states",
    type=(str, FOLDER),
    multiple=True,
    metavar="RECIPE FILES",
    help="A publisher's files, for the commands.",
)
@click.option("--first-release", type=FOLDER, help="Commit 9de58b7, with its own .venv.")
@click.option("--hugo", default="hugo", help="Hugo's program.")
@click.option("--chromium", default="chromium", help="Chromium's program.")
@click.option("--large", default=10_000, show_default=True, help="Schools in the large city.")
@click.option("--seed", default=2027, show_default=True, help="Of the simulated cities.")
@click.option("--repeats", default=3, show_default=True, help="Large builds and commands run once.")
def main(only: tuple[str, ...], **given: Any) -> None:
    """Time schoolpeers on the data folder CITY, and on simulated cities."""
    # Otherwise every run would compile its bytecode again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    failed = []
    for name in only or PARTS:
        with TemporaryDirectory() as scratch:
            try:
                PARTS[name](Options(**given), Path(scratch))
            except Exception:
                # The other parts are still worth the wait.
                traceback.print_exc()
                failed.append(name)
    if failed:
        raise click.ClickException(f"These parts did not finish: {', '.join(failed)}.")


def _cities(schools: int, scratch: Path, *options: object) -> list[Path]:
    return [builds.simulate(scratch / str(n), n, *options) for n in (schools // 10, schools)]


def _copy(folder: Path, copy: Path) -> Path:
    """One that can be written to, even if the original cannot."""
    shutil.copytree(folder, copy, copy_function=shutil.copyfile)
    copy.chmod(0o700)
    return copy


def _find(program: str) -> str:
    if found := shutil.which(program):
        return found
    raise click.ClickException(f"{program} is not on the PATH. See docs/speed.md.")


if __name__ == "__main__":
    main()
