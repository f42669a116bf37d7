"""How long `serve` takes to show an edit."""

import re
import subprocess
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import click
import pandas as pd

from benchmarks.report import target
from benchmarks.timing import SCHOOLPEERS, seconds

MOST_SECONDS = 1
WORDS = ("content/questions.md", "- {}")
TEMPLATE = ("templates/partials/footer.html", "<p>{}</p>")


def edits_seen(data: Path) -> None:
    """`data` is a copy, and is left edited. Each time is the slowest of three edits."""
    school_id = pd.read_csv(data / "schools.csv", dtype=str)["school_id"].min()
    cases = {
        "a school's page": (f"schools/{school_id}/index.html", *WORDS),
        "the home page": ("index.html", *TEMPLATE),
        "the memo": ("methodology/index.html", *TEMPLATE),
        "the clusters": ("clusters/index.html", *TEMPLATE),
    }
    command = [*SCHOOLPEERS, "serve", "--data", str(data), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = re.findall(r"http\S+", server.stdout.readline())[0]
            for name, (page, file, text) in cases.items():
                taken = _slowest(url + page, data / file, text)
                goal = f"{MOST_SECONDS} s"
                target(f"An edit seen on {name}", f"{taken:.2f} s", goal, taken <= MOST_SECONDS)
        finally:
            server.terminate()


def _slowest(url: str, file: Path, text: str) -> float:
    def get() -> str:
        with build_opener(ProxyHandler({})).open(url) as response:
            return str(response.read().decode())

    def edit() -> None:
        token = f"edit{time.time_ns()}"
        file.write_text(text.format(token), encoding="utf-8")
        if token not in get():
            raise click.ClickException(f"{url} did not show an edit to {file}")

    file.parent.mkdir(parents=True, exist_ok=True)
    get()
    return max(seconds(edit) for _ in range(3))
