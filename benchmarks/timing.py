"""Clocks for functions and for commands."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import click
import psutil

SCHOOLPEERS = (sys.executable, str(Path(__file__).parents[1] / "build.py"))


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    """Of all its processes, in the kernel too."""
    megabytes: float
    """The peak of the resident memory of all its processes together."""
    printed: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s (CPU {self.cpu_seconds:.1f} s, {self.megabytes:,.0f} MB)"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(*command: object) -> Run:
    words = [str(word) for word in command]
    start, cpu_start = time.perf_counter(), _cpu_of_children()
    process = psutil.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    with ThreadPoolExecutor(1) as watcher:
        peak = watcher.submit(_peak_memory, process)
        printed, _ = process.communicate()
        taken = time.perf_counter() - start
    if process.returncode:
        raise click.ClickException(f"{' '.join(words)} failed:\n{printed[-2000:]}")
    return Run(taken, _cpu_of_children() - cpu_start, peak.result() / 1e6, printed)


def in_turn(repeats: int, clocks: Sequence[Callable[[], float]]) -> list[float]:
    """The median of each. They take turns, so that a busy moment falls on all alike."""
    rounds = [[clock() for clock in clocks] for _ in range(repeats)]
    return [median(times) for times in zip(*rounds, strict=True)]


def _peak_memory(process: psutil.Process) -> int:
    peak = 0
    while process.is_running():
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    return peak


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system
