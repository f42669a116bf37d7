"""What holds for every command."""

import os
import subprocess
import sys

import pytest

from tests.importers import layouts


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_a_letter_that_the_output_cannot_encode_is_spelled_out(tmp_path, encoding):
    layouts.save(tmp_path / "attendance.csv", layouts.attendance())
    layouts.save(tmp_path / "snapshot.csv", layouts.snapshot())
    program = [sys.executable, "-c", "from schoolpeers.cli import main; main()"]
    done = subprocess.run(
        [*program, "import", "nyc", tmp_path, tmp_path / "Hawai\u02bbi"],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert rb"Hawai\u02bbi is ready" in done.stdout
