from datetime import date

import pytest

from mealplanner.households.models import Household


@pytest.mark.parametrize(
    ("zone", "southern", "january", "june"),
    [
        ("Europe/London", False, 1, 6),
        ("UTC", False, 1, 6),
        ("Australia/Sydney", True, 7, 12),
        ("Australia/ACT", True, 7, 12),
        ("NZ", True, 7, 12),
        ("Asia/Singapore", False, None, None),
        ("Australia/Darwin", True, None, None),
    ],
)
def test_the_season_follows_the_time_zone(zone, southern, january, june):
    household = Household(time_zone=zone)

    assert household.is_southern is southern
    assert [household.season_month(date(2031, month, 9)) for month in (1, 6)] == [january, june]
