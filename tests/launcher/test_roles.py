import logging

import pytest

from mealplanner.launcher.roles import discreet


@pytest.mark.parametrize(
    ("path", "logged"),
    [
        ("/signin/s3cr%et", "/signin/..."),
        ("/join/s3cret", "/join/..."),
        ("/calendar/s3cret.ics", "/calendar/..."),
        ("/plans/7", "/plans/7"),
    ],
)
def test_a_failed_request_is_logged_without_its_secret(path, logged):
    record = logging.makeLogRecord({"msg": "%s: %s", "args": ("Server Error", path), "status_code": 500})
    assert discreet(record)
    assert record.getMessage() == f"Server Error: {logged}"
