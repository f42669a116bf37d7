import os
import signal
import subprocess
import sys

import psutil
import pytest

from analysis.findings import Findings
from schoolpeers.errors import UserError
from schoolpeers.pages import school
from schoolpeers.publish.gate import early_edition
from schoolpeers.publish.sections import all_pages, early_pages
from schoolpeers.publish.site import Site
from schoolpeers.publish.write import (
    WORTH_A_WORKER,
    begin_writing,
    finish_writing,
    second_process,
    write_pages,
)
from schoolpeers.release.manifest import checksum

pytestmark = pytest.mark.skipif(os.cpu_count() == 1, reason="one core gets no second process")


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*")}


def test_two_processes_write_the_same_bytes_as_one(example_site, tmp_path):
    pages, here = school.pages(example_site), []

    def noting(path):
        return lambda: here.append(path) or pages[path]()

    write_pages(pages, tmp_path / "one")
    with second_process(WORTH_A_WORKER) as worker:
        worker.submit(int).result()
        jobs = begin_writing(example_site, pages, tmp_path / "two", worker)
        written = finish_writing({path: noting(path) for path in pages}, tmp_path / "two", jobs)
    assert 0 < len(here) < len(pages)
    assert contents(tmp_path / "two") == contents(tmp_path / "one")
    assert written == {path: checksum((tmp_path / "two" / path).read_bytes()) for path in pages}


@pytest.mark.parametrize("draft", [False, True])
def test_the_early_pages_need_no_study(draft, example_site, example_preview):
    whole = example_preview if draft else example_site
    findings = Findings(example_preview.edition.preview.results)
    early = early_pages(Site(early_edition(whole.edition.dataset, findings, draft)))
    pages = all_pages(whole)
    assert [path for path, render in early.items() if render() != pages[path]()] == []
    assert vars(findings).keys() == {"results", "contests"}


def test_a_worker_that_is_killed_is_a_clear_error():
    with pytest.raises(UserError, match="second process"), second_process(WORTH_A_WORKER) as worker:
        worker.submit(os._exit, 1).result()


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGKILL")
def test_a_worker_does_not_outlive_a_killed_build():
    script = (
        "import os, time; from schoolpeers.publish.write import second_process\n"
        f"with second_process({WORTH_A_WORKER}) as worker:\n"
        "    print(worker.submit(os.getpid).result(), flush=True); time.sleep(60)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as build:
        worker = psutil.Process(int(build.stdout.readline()))
        build.send_signal(signal.SIGKILL)
        # The pipe closes only when every process that shares it has ended.
        build.communicate(timeout=30)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
