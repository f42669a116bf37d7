import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from schoolpeers.errors import UserError
from schoolpeers.pages import school
from schoolpeers.publish.pool import worker_pool, workers_for, write_site
from schoolpeers.release.manifest import checksum

unix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.*")}


def test_the_pool_writes_the_same_bytes_as_one_process(example_site, tmp_path):
    write_site(example_site, lambda _: {}, tmp_path / "one", None)
    with worker_pool(1) as pool:
        written = write_site(example_site, lambda _: {}, tmp_path / "two", pool)
    assert contents(tmp_path / "two") == contents(tmp_path / "one")
    assert written == {
        path: checksum((tmp_path / "two" / path).read_bytes())
        for path in school.pages(example_site)
    }


@pytest.mark.parametrize(
    ("cores", "schools", "rows", "workers"),
    [
        (8, 199, 5_000, 0),
        (1, 2_000, 190_000, 0),
        (8, 2_000, 190_000, 1),
        (8, 7_000, 300_000, 3),
        (8, 20_000, 800_000, 1),
        (8, 20_000, 4_000_000, 0),
    ],
)
def test_workers_are_as_many_as_have_a_core_and_work_and_memory(
    monkeypatch, cores, schools, rows, workers
):
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    assert workers_for(SimpleNamespace(schools=range(schools), rest=range(rows))) == workers


def test_a_worker_that_is_killed_is_a_clear_error():
    with pytest.raises(UserError, match="was stopped"), worker_pool(1) as pool:
        pool.submit(os._exit, 1).result()


@unix_only
def test_a_worker_does_not_outlive_a_killed_build():
    script = (
        "import os, time; from schoolpeers.publish.pool import worker_pool\n"
        "with worker_pool(1) as pool:\n"
        "    print(pool.submit(os.getpid).result(), flush=True); time.sleep(60)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as build:
        worker = psutil.Process(int(build.stdout.readline()))
        build.send_signal(signal.SIGKILL)
        # The pipe closes only when every process that shares it has ended.
        build.communicate(timeout=30)
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


@unix_only
@pytest.mark.parametrize("step", ["Analysing", "Writing"])
def test_ctrl_c_stops_a_build_without_a_traceback(step, tmp_path):
    command = [sys.executable, "-u", Path(__file__).parents[2] / "build.py", "--out", "out"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # Tests that run in the background ignore Ctrl-C, and the build would inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    in_terminal = {"start_new_session": True, "preexec_fn": listen}
    with subprocess.Popen(command, cwd=tmp_path, **in_terminal, **pipes) as build:
        next(line for line in build.stdout if line.startswith(step))
        os.killpg(build.pid, signal.SIGINT)
        assert build.communicate(timeout=120)[1].strip() == "Aborted!"
    assert not (tmp_path / "out").exists()
