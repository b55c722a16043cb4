import logging
import sys

import pytest

from mealplanner import logs
from tests.web.routes import ROUTES


def logged(message, *, as_json=False, **more):
    return logs.Formatter(as_json=as_json).format(logging.makeLogRecord({"msg": message, **more}))


@pytest.mark.parametrize("shape", [route.shape for route in ROUTES if "{secret}" in route.shape])
def test_a_failed_request_is_logged_without_its_secret(shape):
    line = logged(f"Server Error: {shape.format(secret='s3cr-et')}")

    assert line.endswith(f"Server Error: {shape.partition('{')[0]}…")


@pytest.mark.parametrize("as_json", [False, True])
def test_facts_and_tracebacks_hide_secrets_too(as_json):
    try:
        raise ValueError("Incorrect API key provided: sk-proj-****wxyz")
    except ValueError as error:
        line = logged("Failed", as_json=as_json, exc_info=sys.exc_info(), facts={"cause": error})

    assert "Incorrect API key" in line and "wxyz" not in line


def test_what_is_no_secret_stays():
    text = "task-finished-early at /plans/7 in /calendar/feed.py"

    assert logged(text).endswith(text)


def test_a_line_break_cannot_start_a_line_of_its_own():
    assert "\n" not in logged("one\ntwo", facts={"title": "three\nfour"})


def test_polls_of_a_starting_server_are_dropped():
    def kept(path):
        return logs.worth_logging(logging.makeLogRecord({"msg": f"Unavailable: {path}", "status_code": 503}))

    assert kept("/plans") and not kept("/healthz")
