import pytest

from tests.groceries.shopping import Shopping


@pytest.fixture
def shopping(api):
    return Shopping(api)
