import pytest


@pytest.fixture(scope="session")
def example(example_preview):
    return example_preview.edition.preview


@pytest.fixture(scope="session")
def nyc(nyc_preview):
    return nyc_preview.edition.preview


@pytest.fixture(scope="session")
def chicago(chicago_preview):
    return chicago_preview.edition.preview
