"""How long `serve` takes to show an edit."""

import re
import subprocess
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.timing import SCHOOLPEERS, Figures, seconds

WORDS = ("content/questions.md", "- {}")
TEMPLATE = ("templates/partials/footer.html", "<p>{}</p>")


def edits_seen(data: Path, school_page: str) -> Figures:
    """`data` is a copy, and is left edited. Each time is the slowest of three edits."""
    command = [*SCHOOLPEERS, "serve", "--data", str(data), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = re.findall(r"http\S+", server.stdout.readline())[0]
            cases = {
                "school page": (school_page, *WORDS),
                "home page": ("index.html", *TEMPLATE),
                "memo": ("methodology/index.html", *TEMPLATE),
                "clusters": ("clusters/index.html", *TEMPLATE),
            }
            return {
                f"An edit in `serve`: {name}": f"{_slowest(url + page, data / file, text):.2f} s"
                for name, (page, file, text) in cases.items()
            }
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
            raise SystemExit(f"{url} did not show an edit to {file}")

    file.parent.mkdir(parents=True, exist_ok=True)
    get()
    return max(seconds(edit) for _ in range(3))
