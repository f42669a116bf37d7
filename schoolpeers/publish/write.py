"""Render a site's files and write them into a folder, in a pool of processes.

The build makes the views, and the workers render them. So the results are in memory only once.
"""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import islice
from math import ceil
from pathlib import Path
from threading import Thread

from schoolpeers.errors import UserError
from schoolpeers.memory import collect_seldom
from schoolpeers.release.manifest import Checksums, checksum
from schoolpeers.render.renderer import Renderer
from schoolpeers.views.page import File, SiteView

# Under this many schools, the pages are written before a worker has its libraries.
WORTH_A_POOL = 200
# One process makes the views, and cannot keep more workers busy. Each takes about 150 MB.
MOST_WORKERS, SCHOOLS_PER_WORKER = 4, 2_500
BATCH = 120


@contextmanager
def worker_pool(schools: int) -> Iterator[Executor | None]:
    """Starts at once, so that the workers import their libraries while the build analyses."""
    if schools < WORTH_A_POOL:
        yield None
        return
    workers = min(os.cpu_count() or 1, MOST_WORKERS, ceil(schools / SCHOOLS_PER_WORKER))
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
    site: SiteView,
    pages: Iterable[tuple[str, Callable[[], File]]],
    folder: Path,
    pool: Executor | None = None,
) -> Checksums:
    files = ((path, make()) for path, make in pages)
    batches = iter(lambda: list(islice(files, BATCH)), [])
    if pool:
        # Views that wait their turn take far less memory pickled.
        job = partial(_write_pickled, pickle.dumps(site), folder)
        written = pool.map(job, map(pickle.dumps, batches))
    else:
        written = map(partial(_write_batch, Renderer(site), folder), batches)
    return {path: sha for batch in written for path, sha in batch.items()}


def _write_batch(renderer: Renderer, folder: Path, batch: list[tuple[str, File]]) -> Checksums:
    written = {}
    for path, file in batch:
        body = renderer.render(path, file)
        data = body.encode() if isinstance(body, str) else body
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
        written[path] = checksum(data)
    return written


def _write_pickled(site: bytes, folder: Path, batch: bytes) -> Checksums:
    return _write_batch(_renderer(site), folder, pickle.loads(batch))


@lru_cache(maxsize=1)
def _renderer(site: bytes) -> Renderer:
    """A worker compiles the templates once."""
    return Renderer(pickle.loads(site))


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
