"""The notebook page, run as it is printed."""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from analysis.settings import Method

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs" / "notebook.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def notebook():
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    names = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        exec(example, names)
    return names


def test_the_example_gives_the_numbers_of_the_site(notebook, example_site):
    fit = example_site.shown.model.fits["2024-25"].scores
    on_site = fit[fit["grade_band"] == "high"].set_index("school_id")["expected"]
    shown = notebook["high_schools"].set_index("school_id")["expected"]
    assert len(shown) > 50
    assert shown.to_dict() == pytest.approx(on_site.to_dict())


def test_every_result_that_the_page_lists_is_a_table(notebook):
    rows = re.findall(r"^\| (`results\..*?) \|", PAGE, re.MULTILINE)
    assert rows
    for cell in rows:
        first, *others = re.findall(r"`(.*?)`", cell)
        for expression in (first, *(first.rpartition(".")[0] + other for other in others)):
            found = eval(expression, notebook | {"race": True, "key": "math"})
            assert isinstance(found, pd.DataFrame | pd.Series), expression


def test_a_setting_is_changed_as_the_page_says(notebook):
    (expression,) = re.findall(r"`(Method\(.*?)`", PAGE)
    assert eval(expression, notebook | {"Method": Method}).peers == 20


def test_reading_results_loads_no_library_that_only_makes_them():
    program = (
        "import sys, analysis.findings, analysis.review, analysis.leads.study; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"sklearn", "scipy.stats", "scipy.sparse", "scipy.spatial"} & set(loaded)
