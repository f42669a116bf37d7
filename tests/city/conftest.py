import pytest

from schoolpeers.publish.build import load_site


@pytest.fixture
def site_of(tmp_path_factory):
    """The public site of a `State`, with any further tables by name."""

    def site_of(state, **tables):
        folder = state.save(tmp_path_factory.mktemp("state") / "data")
        for name, table in tables.items():
            table.to_csv(folder / f"{name}.csv", index=False)
        return load_site(folder, draft=False)

    return site_of
