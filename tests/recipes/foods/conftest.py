import pytest

from recipes.foods.catalogue.index import load_catalogue


@pytest.fixture(scope="session")
def catalogue():
    return load_catalogue()
