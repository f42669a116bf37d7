"""Clocks for functions and for commands."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import median

import psutil

SCHOOLPEERS = (sys.executable, "-c", "from schoolpeers.cli import main; main()")

Figures = dict[str, str]
"""A column of the report: each row's name and its printed value."""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    """Of all its processes, in the kernel too."""
    megabytes: float
    """The peak of the resident memory of all its processes together."""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(*command: object) -> Run:
    start, cpu_start, peak = time.perf_counter(), _cpu_of_children(), 0
    process = psutil.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.1)
    if process.returncode:
        raise SystemExit(f"Failed: {command}")
    return Run(time.perf_counter() - start, _cpu_of_children() - cpu_start, peak / 1e6)


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def in_turn(repeats: int, clocks: Sequence[Callable[[], float]]) -> list[float]:
    """The median of each. They take turns, so that a busy moment falls on all alike."""
    rounds = [[clock() for clock in clocks] for _ in range(repeats)]
    return [median(times) for times in zip(*rounds, strict=True)]
