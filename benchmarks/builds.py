"""Whole builds, each in a new process: against the floor, the first release, and a smaller city."""

import re
import shutil
import sys
from pathlib import Path

from benchmarks.report import figure, target
from benchmarks.timing import SCHOOLPEERS, Run, in_turn, run

TIMES_THE_FLOOR, TIMES_THE_FIRST_RELEASE = 4, 2
TIMES_FOR_TENFOLD, MOST_MEMORY_MB, MOST_SITE_MB = 12, 2000, 1000
OUR_PACKAGES = ("analysis", "schoolpeers")
# Python also lists the optional modules that a library looked for and did not find.
FLOOR = """
import contextlib, importlib, shutil, sys
site, copy, *modules = sys.argv[1:]
for module in modules:
    with contextlib.suppress(ImportError):
        importlib.import_module(module)
shutil.copytree(site, copy)
"""


def build(data: Path, out: Path, *options: str, program: tuple[object, ...] = SCHOOLPEERS) -> Run:
    shutil.rmtree(out, ignore_errors=True)
    return run(*program, "--data", data, "--out", out, *options)


def cold_build(data: Path, scratch: Path, first_release: Path | None, repeats: int) -> None:
    preview, copy, earlier = scratch / "preview", scratch / "copy", scratch / "earlier"
    modules, runs = _libraries_imported(data, preview), []

    def ours() -> float:
        runs.append(build(data, preview, "--draft"))
        return runs[-1].seconds

    def floor() -> float:
        shutil.rmtree(copy, ignore_errors=True)
        return run(sys.executable, "-c", FLOOR, preview, copy, *modules).seconds

    def first() -> float:
        assert first_release
        program = (first_release / ".venv/bin/python", first_release / "build.py")
        return build(data, earlier, "--draft", program=program).seconds

    if first_release:
        first()  # Compiles its bytecode.
    own, least, *before = in_turn(repeats, [ours, floor, first] if first_release else [ours, floor])
    figure("Cold --draft builds", "; ".join(map(str, runs)))
    value = f"{own:.1f} s against {least:.1f} s, {own / least:.1f} times"
    target("The floor", value, f"within {TIMES_THE_FLOOR} times", own <= TIMES_THE_FLOOR * least)
    if not before:
        figure("The first release", "not measured, since --first-release was not given")
        return
    pages, pages_before = _school_pages(preview), _school_pages(earlier)
    ratio = (pages / own) / (pages_before / before[0])
    target(
        "School pages a second",
        f"{pages:,} in {own:.1f} s against the first release's {pages_before:,}"
        f" in {before[0]:.1f} s, {ratio:.2f} times as many",
        f"{TIMES_THE_FIRST_RELEASE} times",
        ratio >= TIMES_THE_FIRST_RELEASE,
    )


def _libraries_imported(data: Path, preview: Path) -> list[str]:
    """By any process of a build. This build also compiles the bytecode that the rest use."""
    python, script = SCHOOLPEERS
    printed = build(data, preview, "--draft", program=(python, "-X", "importtime", script)).printed
    modules = re.findall(r"^import time: +\d+ \| +\d+ \| +([\w.]+)$", printed, re.MULTILINE)
    return [name for name in dict.fromkeys(modules) if name.partition(".")[0] not in OUR_PACKAGES]


def _school_pages(site: Path) -> int:
    return len(list(site.glob("schools/*/*.html")))


def simulate(data: Path, schools: int, *options: object) -> Path:
    drawn = run(*SCHOOLPEERS, "simulate", data, "--schools", schools, *options)
    figure(f"simulate, {schools:,} schools", str(drawn))
    return data


def tenfold(usual: Path, large: Path, out: Path, *options: str) -> None:
    """Leaves the large city's site in `out`."""
    small, big = build(usual, out, *options), build(large, out, *options)
    ratio, goal = big.seconds / small.seconds, f"at most {TIMES_FOR_TENFOLD} times"
    value = f"{big} against {small}, {ratio:.1f} times"
    target("Ten times the schools", value, goal, ratio <= TIMES_FOR_TENFOLD)
    _megabytes("Its memory", big.megabytes, MOST_MEMORY_MB)


def public_size(site: Path) -> None:
    size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    _megabytes("The public site", size / 1e6, MOST_SITE_MB)


def _megabytes(name: str, size: float, limit: int) -> None:
    target(name, f"{size:,.0f} MB", f"under {limit:,} MB", size < limit)
