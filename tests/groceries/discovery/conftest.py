import pytest

from tests.groceries.discovery.walking import Walk
from tests.stand_ins.recipe_web import RecipeWeb


@pytest.fixture
def web(settings):
    with RecipeWeb() as server:
        settings.SEARXNG_URL, settings.ALLOW_PRIVATE_HOSTS = server.url, ["127.0.0.1"]
        yield server


@pytest.fixture
def five(web):
    urls = [web.recipe(f"Stew {letter}") for letter in "ABCDE"]
    web.finds(*urls)
    return urls


@pytest.fixture
def review(api, web):
    """A discovery that waits at the ingredients."""
    return Walk(api, direct_url=web.recipe("Chicken stew"))
