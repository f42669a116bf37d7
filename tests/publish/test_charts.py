import subprocess
import sys
from pathlib import Path

import altair as alt
import pandas as pd
import pytest

from schoolpeers.figures import vega
from schoolpeers.figures.drawn import LEAST_ADDRESS_SPACE
from schoolpeers.figures.palette import Palette


def draw(title="x"):
    data = pd.DataFrame({"x": [1, 41.98765], "name": ["Alder", "Birch"]})
    chart = (
        alt.Chart(data).mark_point(clip=True).encode(x=alt.X("x:Q", title=title), tooltip="name:N")
    )
    return vega.draw(chart, "dots", Palette("#000000", "#111111")).marks


def test_a_chart_carries_none_of_its_data():
    svg = draw()
    assert "<path" in svg
    assert "Birch" not in svg
    assert "41.98" not in svg


def test_a_chart_does_not_depend_on_those_drawn_before_it():
    assert 'id="dots-0"' in draw("First")
    assert draw("Second") == draw("First").replace("First", "Second")


def test_a_process_that_draws_no_chart_does_not_import_their_libraries():
    script = (
        "import sys, schoolpeers.pages.sections; print({'altair', 'vl_convert'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def run_within(address_space, *arguments):
    limited = ["bash", "-c", f'ulimit -v {address_space // 1024} && exec "$@"', "-"]
    command = [*limited, sys.executable, *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
def test_a_limit_on_addresses_stops_a_build_before_it_starts_unless_charts_fit_in_it(tmp_path):
    stopped = run_within(16 * 2**30, "build.py", "--out", tmp_path / "site")
    assert (stopped.returncode, stopped.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert "ulimit -v 16777216" in stopped.stderr and "Traceback" not in stopped.stderr
    script = "from tests.publish.test_charts import draw; print(draw())"
    assert "<path" in run_within(LEAST_ADDRESS_SPACE, "-c", script).stdout
