"""Render pages and write them into a folder, with a second process where that pays."""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from schoolpeers.errors import UserError
from schoolpeers.memory import collect_seldom
from schoolpeers.publish.sections import all_pages
from schoolpeers.publish.site import Pages, Site

# Under this many schools, the pages are written before a second process has its libraries.
WORTH_A_WORKER = 800
BATCH = 60
HANDOVER = ".edition"

_worker_pages: Pages = {}


def write_pages(pages: Pages, folder: Path, paths: Iterable[str] | None = None) -> None:
    made = None
    for path in pages if paths is None else paths:
        file = folder / path
        if (parent := path.rpartition("/")[0]) != made:
            file.parent.mkdir(parents=True, exist_ok=True)
            made = parent
        body = pages[path]()
        file.write_bytes(body.encode() if isinstance(body, str) else body)


@contextmanager
def second_process(schools: int) -> Iterator[Executor | None]:
    """Starts at once, so that it imports its libraries while this process analyses.

    It is spawned, since a fork hangs after k-means or the chart renderer. There is only one:
    each holds a copy of the results, and most of what is left of a build cannot be shared out.
    """
    if schools < WORTH_A_WORKER or (os.cpu_count() or 1) < 2:
        yield None
        return
    worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    try:
        worker.submit(_start)
        yield worker
    except BrokenProcessPool as error:
        raise UserError("The build's second process was stopped. Is memory short?") from error
    finally:
        worker.shutdown(cancel_futures=True)


def write_site(site: Site, pages: Pages, folder: Path, worker: Executor | None) -> None:
    """The worker takes batches from the front, and this process from the back, until they meet."""
    if worker is None:
        write_pages(pages, folder)
        return
    # Sent through the pipe, the results would be copied twice over in each process's memory.
    folder.mkdir(exist_ok=True)
    with (folder / HANDOVER).open("wb") as file:
        pickle.dump(site.edition, file, pickle.HIGHEST_PROTOCOL)
    opened = worker.submit(_open, folder / HANDOVER, site.base_url)
    paths = list(pages)
    batches = [paths[start : start + BATCH] for start in range(0, len(paths), BATCH)]
    jobs = [worker.submit(_write, folder, batch) for batch in batches]
    for job, batch in zip(reversed(jobs), reversed(batches), strict=True):
        if job.cancel():
            write_pages(pages, folder, batch)
    for job in (opened, *jobs):
        if not job.cancelled():
            job.result()


def _start() -> None:
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_build, daemon=True).start()


def _end_with_the_build() -> None:
    """A worker that outlived a killed build could write into the next build's folder."""
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def _open(handover: Path, base_url: str) -> None:
    with handover.open("rb") as file:
        edition = pickle.load(file)
    handover.unlink()
    _worker_pages.clear()
    _worker_pages.update(all_pages(Site(edition, base_url)))


def _write(folder: Path, paths: list[str]) -> None:
    write_pages(_worker_pages, folder, paths)
