import pytest

from tests.groceries.family import Family
from tests.groceries.shopping import Shopping


@pytest.fixture
def shopping(api):
    return Shopping(api)


@pytest.fixture
def family(api, pages, clock, settings):
    """It is the Sunday before `MONDAY`."""
    settings.SESSION_COOKIE_AGE = 10**9
    pages.session.save()
    return Family(api, pages, clock)
