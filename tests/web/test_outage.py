"""What a visitor is told while Postgres is away."""

import socket
from contextlib import contextmanager

import pytest
from django.db import connections

from mealplanner.households import api as household_api
from mealplanner.jobs import tasks
from tests.web.reading import words_of
from tests.web.refusals import assert_refused


@contextmanager
def postgres_away():
    """This thread's pool is swapped for a real one whose server refuses every connection."""
    connection = connections["default"]
    usual = connection.settings_dict
    with socket.socket() as refusing, pytest.MonkeyPatch.context() as patch:
        refusing.bind(("127.0.0.1", 0))
        options = usual["OPTIONS"] | {"pool": {"min_size": 0, "max_size": 1, "timeout": 0.05}}
        connection.close()
        patch.setattr(connection, "_connection_pools", {})
        patch.setattr(
            connection, "settings_dict", usual | {"PORT": refusing.getsockname()[1], "OPTIONS": options}
        )
        try:
            yield
        finally:
            connection.close_pool()


def test_pages_and_the_api_answer_503_until_postgres_is_back(api, pages):
    api.raise_request_exception = pages.raise_request_exception = False

    with postgres_away():
        route, page = api.get("/api/household"), pages.get("/household")
        fragment = pages.get("/household", headers={"HX-Request": "true"})

    assert "database is not answering" in assert_refused(route, status=503)
    assert route.json()["error"]["code"] == "unavailable"
    assert "Back in a moment" in words_of(page)
    assert fragment.text == route.json()["error"]["message"]
    assert {(answer.status_code, answer["Retry-After"]) for answer in (route, page, fragment)} == {
        (503, "10")
    }
    assert pages.get("/household").status_code == 200


def test_a_sweep_says_so_in_one_line(database, caplog):
    with postgres_away():
        tasks.sweep()

    (ours,) = [record for record in caplog.records if record.name == tasks.log.name]
    assert "not answering" in ours.message and not ours.exc_info


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("SELECT pg_terminate_backend(pg_backend_pid())", 503),
        ("SET LOCAL statement_timeout = 1; SELECT pg_sleep(60)", 500),
    ],
)
def test_a_connection_lost_in_mid_request_is_an_outage_but_a_failed_statement_is_not(
    api, monkeypatch, statement, status
):
    monkeypatch.setattr(
        household_api, "household_of", lambda _: connections["default"].cursor().execute(statement)
    )
    api.raise_request_exception = False

    answer = api.get("/api/household")

    connections.close_all()
    assert_refused(answer, status=status)
