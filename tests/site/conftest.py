import shutil

import pytest

from schoolpeers.simulate import simulate_city, write_city


@pytest.fixture(scope="package")
def town_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("town")
    write_city(simulate_city(25), folder)
    return folder


@pytest.fixture
def town(town_folder, tmp_path):
    """A data folder of 25 schools that a test may edit."""
    return shutil.copytree(town_folder, tmp_path / "town")


@pytest.fixture
def save():
    def save(file, text, encoding="utf-8"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding=encoding)

    return save
