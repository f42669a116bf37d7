import pytest


@pytest.fixture(scope="session")
def example(example_preview):
    return example_preview.shown.preview


@pytest.fixture(scope="session")
def nyc(nyc_preview):
    return nyc_preview.shown.preview


@pytest.fixture(scope="session")
def chicago(chicago_preview):
    return chicago_preview.shown.preview
