import pytest

from schoolpeers.pages import school


@pytest.fixture(scope="package", params=["example_site", "nyc_preview", "chicago_preview"])
def site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="package")
def files(site):
    """Every school's files, by path."""
    return {path: render() for path, render in school.pages(site).items()}
