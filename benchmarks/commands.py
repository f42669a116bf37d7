"""Every command as its user runs it, once each. `fetch` is left out: it waits on the publisher."""

import re
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from benchmarks.builds import build, public_size
from benchmarks.report import figure
from benchmarks.timing import SCHOOLPEERS, run


def import_commands(recipe: str, files: Path, data: Path) -> None:
    _time("recipe", files)
    _time("import", recipe, files, data)


def folder_commands(data: Path, scratch: Path) -> None:
    """`data` is a copy, and is left signed."""
    preview, site = scratch / "preview", scratch / "site"
    _time("check", data)
    figure("--draft build", str(build(data, preview, "--draft")))
    figure("Public build, with its audit", str(build(data, site)))
    public_size(site)
    _time("audit", site)
    packet = LexborHTMLParser((preview / "checkpoint/index.html").read_bytes()).text()
    # A folder with too few years has no lists to sign.
    for fingerprint in re.findall(r"--fingerprint[ =]([\w-]+)", packet)[:1]:
        decisions = ("--by", "Benchmark", "--race", "without", "--release", "none")
        _time("sign-off", data, "--fingerprint", fingerprint, *decisions)


def quick_commands(scratch: Path) -> None:
    _time("--help")
    _time("init", scratch / "new")


def _time(command: str, *arguments: object) -> None:
    figure(command, str(run(*SCHOOLPEERS, command, *arguments)))
