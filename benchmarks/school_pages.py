"""Rendering and writing the school pages, against Hugo."""

import shutil
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path

from benchmarks.hugo_site import write_hugo_project
from benchmarks.timing import Figures, in_turn, run, seconds
from schoolpeers.memory import collect_seldom
from schoolpeers.pages.site import Site
from schoolpeers.publish.build import load_site
from schoolpeers.publish.pool import worker_pool, workers_for, write_site


def against_hugo(data: Path, scratch: Path, hugo: str, repeats: int) -> Figures:
    collect_seldom()
    analysed = load_site(data, draft=False)
    project, out = scratch / "hugo", scratch / "pages"
    write_hugo_project(analysed, project)

    def ours() -> float:
        """From results in memory. As in a build, the pool has already started."""
        shutil.rmtree(out, ignore_errors=True)
        site = Site(replace(analysed.shown))
        with worker_pool(workers_for(site.shown.facts.tables)) as worker:
            if worker:
                worker.submit(int).result()
            return seconds(lambda: _write(site, out, worker))

    def theirs(*options: str) -> float:
        shutil.rmtree(out, ignore_errors=True)
        return run(hugo, "--quiet", "--source", project, "--destination", out, *options).seconds

    own, whole, reading = in_turn(
        repeats, [ours, theirs, lambda: theirs("--renderSegments=nothing")]
    )
    return {
        "School pages": f"{own:.2f} s",
        "Hugo": f"{whole:.2f} s",
        "Times as fast as Hugo": f"{whole / own:.2f}",
        "The same, leaving out Hugo's start and reading": f"{(whole - reading) / own:.2f}",
    }


def _write(site: Site, out: Path, worker: Executor | None) -> None:
    write_site(site, {}, out, worker)
