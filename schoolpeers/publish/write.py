"""Render pages and write them into a folder, with a second process where that pays."""

import multiprocessing
import os
import pickle
import signal
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from threading import Thread

from schoolpeers.errors import UserError
from schoolpeers.memory import collect_seldom
from schoolpeers.publish.sections import early_pages
from schoolpeers.publish.site import EarlySite, Render, Site
from schoolpeers.release.manifest import Checksums, checksum

# Under this many schools, the pages are written before a second process has its libraries.
WORTH_A_WORKER = 800
BATCH = 60
HANDOVER = ".edition"

Jobs = dict[Future[Checksums], list[str]]
"""What the worker has been given, with the paths of each."""

_worker_pages: Mapping[str, Render] = {}


def write_pages(
    pages: Mapping[str, Render], folder: Path, paths: Iterable[str] | None = None
) -> Checksums:
    made, written = None, {}
    for path in pages if paths is None else paths:
        if (parent := path.rpartition("/")[0]) != made:
            (folder / parent).mkdir(parents=True, exist_ok=True)
            made = parent
        body = pages[path]()
        data = body.encode() if isinstance(body, str) else body
        with open(f"{folder}/{path}", "wb") as file:  # noqa: PTH123 (a Path is slower)
            file.write(data)
        written[path] = checksum(data)
    return written


@contextmanager
def second_process(schools: int) -> Iterator[Executor | None]:
    """Starts at once, so that it imports its libraries while this process analyses.

    It is spawned, since a fork hangs after k-means or the chart renderer. There is only one,
    since each holds a copy of the results.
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


def begin_writing(
    site: EarlySite, early: Iterable[str], folder: Path, worker: Executor | None
) -> Jobs:
    """Gives the worker these of the early pages, in batches, and returns at once."""
    if worker is None:
        return {}
    # Sent through the pipe, the results would be copied twice over in each process's memory.
    folder.mkdir(exist_ok=True)
    with (folder / HANDOVER).open("wb") as file:
        pickle.dump(site.edition, file, pickle.HIGHEST_PROTOCOL)
    jobs: Jobs = {worker.submit(_open, folder / HANDOVER, site.base_url): []}
    paths = list(early)
    for start in range(0, len(paths), BATCH):
        batch = paths[start : start + BATCH]
        jobs[worker.submit(_write, folder, batch)] = batch
    return jobs


def finish_writing(pages: Mapping[str, Render], folder: Path, jobs: Jobs) -> Checksums:
    """Writes what the worker was not given, then takes back its last batches until the two meet."""
    given = set(chain.from_iterable(jobs.values()))
    written = write_pages(pages, folder, [path for path in pages if path not in given])
    for job, batch in reversed(jobs.items()):
        if batch and job.cancel():
            written |= write_pages(pages, folder, batch)
    for job in jobs:
        if not job.cancelled():
            written |= job.result()
    return written


def _start() -> None:
    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_build, daemon=True).start()


def _end_with_the_build() -> None:
    """A worker that outlived a killed build could write into the next build's folder."""
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def _open(handover: Path, base_url: str) -> Checksums:
    global _worker_pages
    with handover.open("rb") as file:
        edition = pickle.load(file)
    handover.unlink()
    _worker_pages = early_pages(Site(edition, base_url))
    return {}


def _write(folder: Path, paths: list[str]) -> Checksums:
    return write_pages(_worker_pages, folder, paths)
