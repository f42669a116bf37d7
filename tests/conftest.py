"""Fixtures that every part of the suite uses."""

from pathlib import Path

import pytest
from hypothesis import settings

from schoolpeers.options import EXAMPLE_CITY
from schoolpeers.publish.build import load_site

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real public data beside the checkout; tests that need it skip without it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data (../shared/data) is not here")
    return folder


@pytest.fixture(scope="session")
def example_site():
    return load_site(EXAMPLE_CITY, draft=False)


@pytest.fixture(scope="session")
def example_preview():
    return load_site(EXAMPLE_CITY, draft=True)


@pytest.fixture(scope="session")
def nyc_preview(real_data):
    return load_site(real_data / "nyc", draft=True)


@pytest.fixture(scope="session")
def chicago_preview(real_data):
    return load_site(real_data / "chicago", draft=True)
