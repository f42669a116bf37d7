"""Share the writing of a site between the build and a pool of processes.

Each worker gets a copy of the results, and writes schools' files from the first school on. The
build writes the rest of the site, and then takes over the schools that no worker has begun.
"""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import lru_cache, partial
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from analysis.tables import Tables
from schoolpeers.errors import UserError
from schoolpeers.memory import collect_seldom
from schoolpeers.pages import school
from schoolpeers.pages.site import Pages, Site
from schoolpeers.publish.write import write_pages
from schoolpeers.release.manifest import Checksums
from schoolpeers.render.renderer import Renderer

# Under this many schools, the pages are written before a worker has its libraries.
WORTH_A_POOL = 200
# The build writes the site-wide pages in the time that one worker writes this many schools.
SCHOOLS_PER_WORKER = 2_500
# The results grow with the rows of the data, and the workers' copies must fit in memory.
ROWS_IN_ALL_WORKERS = 1_000_000
SCHOOLS_IN_A_JOB = 30


def workers_for(tables: Tables) -> int:
    schools, rows = len(tables.schools), sum(map(len, vars(tables).values()))
    if schools < WORTH_A_POOL:
        return 0
    spare_cores = (os.cpu_count() or 1) - 1
    return min(spare_cores, ceil(schools / SCHOOLS_PER_WORKER), round(ROWS_IN_ALL_WORKERS / rows))


@contextmanager
def worker_pool(workers: int) -> Iterator[Executor | None]:
    """Starts at once, so that the workers import their libraries while the build analyses."""
    if not workers:
        yield None
        return
    # A forked worker can hang after k-means or the chart renderer.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        _start_without_ctrl_c(pool, workers)
        yield pool
    except BrokenProcessPool as error:
        raise UserError("One of the build's processes was stopped. Is memory short?") from error
    finally:
        pool.shutdown(cancel_futures=True)


def write_site(
    site: Site, site_wide: Callable[[Site], Pages], folder: Path, pool: Executor | None
) -> Checksums:
    """Writes every school's files, and the `site_wide` pages, whose listing runs the studies."""
    renderer, ids = Renderer(site.view()), school.ids(site)
    batches = [ids[at : at + SCHOOLS_IN_A_JOB] for at in range(0, len(ids), SCHOOLS_IN_A_JOB)]
    write_here = partial(_write_schools, site, renderer, folder)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        jobs = []
        if pool:
            saved = Path(scratch, "site.pickle")
            with saved.open("wb") as file:
                pickle.dump((site.shown, site.base_url), file, pickle.HIGHEST_PROTOCOL)
            jobs = [pool.submit(_write_in_worker, saved, folder, batch) for batch in batches]
        written = write_pages(renderer, site_wide(site), folder)
        while batches:
            batch, job = batches.pop(), jobs.pop() if jobs else None
            written |= job.result() if job and not job.cancel() else write_here(batch)
    return written


def _write_schools(site: Site, renderer: Renderer, folder: Path, ids: list[str]) -> Checksums:
    return write_pages(renderer, school.pages(site, ids), folder)


def _write_in_worker(saved: Path, folder: Path, ids: list[str]) -> Checksums:
    return _write_schools(*_load(saved), folder, ids)


@lru_cache(maxsize=1)
def _load(saved: Path) -> tuple[Site, Renderer]:
    with saved.open("rb") as file:
        site = Site(*pickle.load(file))
    return site, Renderer(site.view())


def _start_without_ctrl_c(pool: Executor, workers: int) -> None:
    """Workers inherit the ignoring, so that Ctrl-C stops the build without their tracebacks."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(workers):
            pool.submit(int)
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker() -> None:
    collect_seldom()
    # On Windows it is not inherited.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_build, daemon=True).start()


def _end_with_the_build() -> None:
    """A worker that outlived a killed build could write into the next build's folder."""
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)
