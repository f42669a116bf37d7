"""Rendering and writing the school pages, against Hugo."""

import multiprocessing
import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.agreement import cells_that_agree
from benchmarks.hugo_site import write_hugo_project
from benchmarks.report import figure, target
from benchmarks.timing import in_turn, run, seconds
from schoolpeers.memory import collect_seldom
from schoolpeers.pages import school
from schoolpeers.pages.site import Pages, Site
from schoolpeers.publish.build import load_site
from schoolpeers.publish.pool import workers_for, write_site

TIMES_AS_FAST = 2
HUGO_RENDERING = re.compile(r"step render pages .*duration (?:(\d+)m)?([\d.]+)(m?s)")


def against_hugo(data: Path, scratch: Path, hugo: str, repeats: int) -> None:
    _set_up_process()
    shown = load_site(data, draft=False).shown
    project, our_pages, their_pages = scratch / "hugo", scratch / "ours", scratch / "theirs"

    def ours() -> float:
        """From results in memory. As in a build, the workers have already started."""
        shutil.rmtree(our_pages, ignore_errors=True)
        site, workers = Site(replace(shown)), workers_for(shown.facts.tables)
        spawn = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(workers or 1, spawn, _set_up_process) as pool:
            list(pool.map(int, range(workers)))
            return seconds(
                lambda: write_site(site, lambda _: {}, our_pages, pool if workers else None)
            )

    def theirs() -> float:
        """By Hugo's own clock, which leaves out its start and its reading."""
        shutil.rmtree(their_pages, ignore_errors=True)
        if not project.exists():
            write_hugo_project(Site(shown), our_pages, project)
        done = run(hugo, "--logLevel=info", "--source", project, "--destination", their_pages)
        minutes, amount, unit = HUGO_RENDERING.findall(done.printed)[-1]
        return 60 * int(minutes or 0) + float(amount) / (1000 if unit == "ms" else 1)

    own, other = in_turn(repeats, [ours, theirs])
    value = f"{own:.2f} s against Hugo's {other:.2f} s, {other / own:.2f} times as fast"
    pages = len(list(our_pages.glob("schools/*/*.html")))
    target(f"{pages:,} school pages", value, f"{TIMES_AS_FAST} times", other >= TIMES_AS_FAST * own)
    cells, rounded_apart = cells_that_agree(our_pages, their_pages)
    figure("Cells and charts that agree", f"{cells:,}, of which {rounded_apart:,} round apart")


def _set_up_process() -> None:
    """As in a build, but without the scripts that other pages load, which Hugo does not make."""
    collect_seldom()
    every_file = school.pages

    def without_scripts(*arguments: Any) -> Pages:
        files = every_file(*arguments)
        return {path: make for path, make in files.items() if not path.endswith(".js")}

    patch.object(school, "pages", without_scripts).start()
