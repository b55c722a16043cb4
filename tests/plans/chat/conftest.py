import pytest

from tests.plans.chat.calling import day, this_week
from tests.plans.editing.changes import seat


@pytest.fixture
def view(api, household, clock):
    """The seven days from Tuesday, which is today."""
    clock.set(day(1))
    seat(api, {"name": "Ana"}, {"name": "Sam"})
    return this_week(household)
