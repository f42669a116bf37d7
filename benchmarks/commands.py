"""Every command as its user runs it, in a new process."""

import re
import shutil
import sys
from pathlib import Path
from statistics import median

from selectolax.lexbor import LexborHTMLParser

from benchmarks.timing import SCHOOLPEERS, Figures, Run, in_turn, run
from schoolpeers.release.paths import PACKET

FLOOR = """
import shutil, sys
import altair, click, jinja2, markdown, pandas, pydantic, vl_convert
import sklearn.cluster, sklearn.decomposition, sklearn.mixture, sklearn.neighbors
import statsmodels.regression.linear_model
shutil.copytree(*sys.argv[1:])
"""


def draft_build(data: Path, preview: Path, repeats: int) -> Figures:
    copy = preview.with_name("copy")
    runs: list[Run] = []

    def build() -> float:
        shutil.rmtree(preview, ignore_errors=True)
        runs.append(run(*SCHOOLPEERS, "--data", data, "--draft", "--out", preview))
        return runs[-1].seconds

    def floor() -> float:
        shutil.rmtree(copy, ignore_errors=True)
        return run(sys.executable, "-c", FLOOR, preview, copy).seconds

    own, least = in_turn(repeats, [build, floor])
    shutil.rmtree(copy)
    return {
        "Cold `--draft` build": f"{own:.1f} s",
        "The floor": f"{least:.1f} s",
        "Times the floor": f"{own / least:.2f}",
        "Its CPU time, all processes": f"{median(each.cpu_seconds for each in runs):.1f} s",
        "Peak memory, all processes": f"{max(each.megabytes for each in runs):,.0f} MB",
    }


def other_commands(data: Path, preview: Path, site: Path) -> Figures:
    """Once each. `data` is a copy, and is left signed."""
    packet = LexborHTMLParser((preview / PACKET).read_bytes()).text()
    fingerprint = re.findall(r"--fingerprint[ =]([\w-]+)", packet)[0]
    decisions = ("--by", "Benchmark", "--race", "without", "--release", "status")
    commands = {
        "Public build, with its audit": ("--data", data, "--out", site),
        "`audit`": ("audit", site),
        "`check`": ("check", data),
        "`sign-off`": ("sign-off", data, "--fingerprint", fingerprint, *decisions),
        "`init`": ("init", site.with_name("new")),
        "`--help`": ("--help",),
    }
    figures = {
        name: f"{run(*SCHOOLPEERS, *words).seconds:.1f} s" for name, words in commands.items()
    }
    size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    return figures | {"Size of the public site": f"{size / 1e6:,.0f} MB"}
