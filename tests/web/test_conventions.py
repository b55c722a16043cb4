import asyncio
import io
import re

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.management import call_command
from django.test import Client
from django.urls import get_resolver

from mealplanner.asgi import application
from mealplanner.households import credentials
from mealplanner.households.models import Credential
from tests.web.refusals import assert_refused


@pytest.fixture
def schema(api):
    return api.get("/api/schema?format=json").json()


def operations(schema):
    return [(method.upper(), path) for path, methods in schema["paths"].items() for method in methods]


def test_the_schema_is_valid_and_generates_with_no_warnings():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())


def test_the_schema_lists_every_route_and_its_references_resolve(schema):
    routes = {
        str(route.pattern)
        for app in get_resolver().url_patterns
        for route in getattr(app, "url_patterns", ())
    }
    expected = {"/" + re.sub(r"<\w+:(\w+)>", r"{\1}", route) for route in routes if route.startswith("api/")}

    assert set(schema["paths"]) == expected
    assert set(re.findall(r"#/components/schemas/(\w+)", str(schema))) <= set(schema["components"]["schemas"])


def test_every_route_needs_a_token(schema):
    for method, path in operations(schema):
        answer = Client().generic(method, re.sub(r"\{\w+\}", "1", path))
        assert_refused(answer, status=401)
        assert answer["WWW-Authenticate"] == "Bearer"


def test_an_impossible_id_is_not_found(api, schema):
    for method, path in operations(schema):
        for impossible in (0, 2**63, 10**40) if "{" in path else ():
            assert_refused(api.generic(method, re.sub(r"\{\w+\}", str(impossible), path)), status=404)


@pytest.mark.parametrize(
    "path", ["/api/nothing", "/api/recipes/", "/api/recipes/soup", "/api/recipes/%00", "/api"]
)
def test_an_unknown_address_answers_in_json(api, path):
    assert_refused(api.get(path), status=404)


def test_a_wrong_method_answers_in_json(api):
    assert "PUT" in assert_refused(api.put("/api/household", {}), status=405)


def test_a_browser_login_can_write_only_with_its_csrf_token(user):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(user)
    browser.cookies["csrftoken"] = token = "t" * 32

    def rename(**headers):
        return browser.patch("/api/household", {"name": "New"}, "application/json", headers=headers)

    assert "CSRF" in assert_refused(rename(), status=403)
    assert_refused(rename(X_CSRFToken=token, Origin="http://elsewhere.example"), status=403)
    assert browser.get("/api/household").json()["name"] != "New"
    assert rename(X_CSRFToken=token).json()["name"] == "New"


def test_a_body_sent_in_chunks_is_read(user):
    token = credentials.issue(user=user, kind=Credential.Kind.TOKEN)
    headers = [
        (b"authorization", f"Bearer {token}".encode()),
        (b"content-type", b"application/json"),
        (b"host", b"localhost"),
        (b"prefer", b"wait=0"),
        (b"transfer-encoding", b"chunked"),
    ]

    async def send(*chunks):
        scope = {"type": "http", "method": "POST", "path": "/api/meal-plans", "headers": headers}
        server = ApplicationCommunicator(application, scope)
        for chunk in (*chunks, b""):
            await server.send_input({"type": "http.request", "body": chunk, "more_body": bool(chunk)})
        start = await server.receive_output(30)
        await server.wait(30)
        return start["status"]

    assert asyncio.run(send(b" " * 9_000_000, b"{}")) == 413
    assert asyncio.run(send(b'{"constraints": ', b'{"allergens": ["peanuts"]}}')) == 202
    assert user.household.plans.get().constraints["allergens"] == ["peanuts"]


def test_an_upload_past_the_largest_size_is_refused_before_it_is_read():
    async def send():
        headers = [(b"host", b"localhost"), (b"content-length", b"600000000")]
        scope = {"type": "http", "method": "POST", "path": "/api/recipes/import", "headers": headers}
        return (await ApplicationCommunicator(application, scope).receive_output(30))["status"]

    assert asyncio.run(send()) == 413


def test_an_unknown_host_is_refused(api):
    assert "MEALPLANNER_URL" in assert_refused(api.get("/api/household", headers={"Host": "other.example"}))
