"""Time everything on each city, and print a Markdown table."""

import compileall
import shutil
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.browser import in_browser, page_weight
from benchmarks.commands import draft_build, other_commands
from benchmarks.school_pages import against_hugo
from benchmarks.serving import edits_seen
from benchmarks.timing import SCHOOLPEERS, Figures, run


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--schools", "sizes", type=int, multiple=True, default=(200, 2000, 20_000))
@click.option("--seed", default=2027, help="Of the simulated cities.")
@click.option("--repeats", default=3, help="Of each ratio.")
@click.option("--hugo", default="hugo", help="Hugo's program.")
def main(
    folders: tuple[Path, ...], sizes: tuple[int, ...], seed: int, repeats: int, hugo: str
) -> None:
    """Time schoolpeers on the data FOLDERS, and on simulated cities of each size."""
    programs = _find(hugo), _find("chromium")
    _compile_bytecode()
    columns = {}
    for folder in folders:
        with TemporaryDirectory() as scratch:
            data = Path(scratch, "data")
            shutil.copytree(folder, data, copy_function=shutil.copyfile)
            data.chmod(0o700)
            columns[folder.name] = _measure(data, repeats, *programs)
    for size in sizes:
        with TemporaryDirectory() as scratch:
            data = Path(scratch, "data")
            drawn = run(*SCHOOLPEERS, "simulate", data, "--schools", size, "--seed", seed)
            figures = _measure(data, repeats, *programs)
            columns[f"{size:,} simulated"] = figures | {"`simulate`": f"{drawn.seconds:.1f} s"}
    click.echo(f"| | {' | '.join(columns)} |\n|---|{'---:|' * len(columns)}")
    for row in dict.fromkeys(row for figures in columns.values() for row in figures):
        click.echo(f"| {row} | {' | '.join(each.get(row, '') for each in columns.values())} |")


def _find(program: str) -> str:
    if found := shutil.which(program):
        return found
    raise click.ClickException(f"{program} is not on the PATH. See docs/speed.md.")


def _compile_bytecode() -> None:
    """Where Python is told not to write any, each run would compile it and swell the floor."""
    checkout = Path(__file__).parents[1]
    for folder in (sysconfig.get_path("purelib"), checkout / "analysis", checkout / "schoolpeers"):
        compileall.compile_dir(folder, quiet=2)


def _measure(data: Path, repeats: int, hugo: str, chromium: str) -> Figures:
    preview, site = data.with_name("preview"), data.with_name("site")
    figures = draft_build(data, preview, repeats)
    figures |= against_hugo(data, data.parent, hugo, repeats)
    figures |= other_commands(data, preview, site)
    figures |= page_weight(site) | in_browser(site, chromium)
    school_page = min(site.glob("schools/*/index.html")).relative_to(site).as_posix()
    figures |= edits_seen(data, school_page)
    click.echo(figures, err=True)
    return figures


if __name__ == "__main__":
    main()
