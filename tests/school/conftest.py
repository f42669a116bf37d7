import pytest

from schoolpeers.pages.school.page import school_page
from schoolpeers.pages.school.records import outcomes_of, schools_of


@pytest.fixture(scope="package", params=["example_site", "nyc_preview", "chicago_preview"])
def site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="package")
def views(site):
    """Every school's pages, by its id and the outcome."""
    return {
        (key, outcome): school_page(site, key, outcome)
        for key in schools_of(site).about
        for outcome in outcomes_of(site, key)
    }
