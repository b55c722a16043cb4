import json
import re

import httpx2
import pytest
from django.db import connection
from mcp import MCPError

from mealplanner.assistants import reading
from mealplanner.households import credentials
from mealplanner.households.models import Credential
from plans.chat.tools import TOOLS
from tests.test_docs import ROOT

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


@pytest.fixture
def post(address, user):
    """With a valid token, unless the headers have another."""
    token = credentials.issue(user=user, kind=Credential.Kind.TOKEN)
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with httpx2.Client(headers=headers, trust_env=False) as http:
        yield lambda body=PING, method="POST", **headers: http.request(
            method, address, content=json.dumps(body), headers=headers
        )


@pytest.mark.parametrize(("mode", "ending"), [("auto", ""), ("legacy", "/")])
def test_new_and_old_clients_get_every_tool_of_the_chat(connect, user, address, mode, ending):
    assistant = connect(user, url=address + ending, mode=mode)

    tools = assistant.tools()

    for name, tool in TOOLS.items():
        assert {*tool.arguments.model_fields, "plan_id"} <= set(tools[name].input_schema["properties"])
    assert "confirm" not in json.dumps([tool.input_schema for tool in tools.values()])
    assert assistant.call("get_household")["members"][0]["name"] == "alex"
    with pytest.raises(MCPError, match="no such tool"):
        assistant.result("delete_household")


def test_settings_and_the_manual_give_a_configuration_that_connects(pages, address):
    page = pages.post(
        "/settings/tokens", {"name": "Assistant"}, headers={"Host": httpx2.URL(address).netloc.decode()}
    )
    manual = (ROOT / "docs/api.md").read_text("utf-8")

    shown, documented = (
        json.loads(re.search(r'\{"mcpServers"[^<`]+', text)[0])["mcpServers"]["mealplanner"]
        for text in (page.text, manual)
    )

    assert httpx2.post(shown["url"], headers=shown["headers"], json=PING, trust_env=False).status_code == 200
    assert documented == shown | {
        "url": "http://127.0.0.1:8000/mcp",
        "headers": {"Authorization": "Bearer TOKEN"},
    }


def test_only_a_live_token_gets_in(post, user, pages):
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in pages.cookies.items())
    assert post().json() == {"jsonrpc": "2.0", "id": 1, "result": {}}

    refused = [post(Authorization="", Cookie=cookies), post(Authorization="Bearer mp_wrong")]
    user.credentials.all().delete()

    for answer in (*refused, post()):
        assert (answer.status_code, answer.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_foreign_hosts_and_origins_large_bodies_and_streams_are_refused(post, address, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20

    assert post(Origin=address.removesuffix("/mcp")).status_code == 200
    assert post(Origin="https://elsewhere.example").status_code == 403
    assert post(Host="elsewhere.example").status_code == 400
    assert post(PING | {"params": {"padding": "x" * 2**20}}).status_code == 413
    assert post(method="GET").status_code == 405
    assert post(["no", "message"]).json()["error"]["code"] == -32600


def test_it_works_behind_an_https_proxy(post, settings):
    settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = ["meals.example"], True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

    answer = post(Host="meals.example", Origin="https://meals.example", **{"X-Forwarded-Proto": "https"})

    assert answer.status_code == 200


def test_more_calls_than_there_are_connections_are_answered(assistant):
    for _ in range(connection.pool.max_size + 1):
        assert assistant.call("get_household")["today"] == "2031-03-03"


def test_a_crash_is_logged_and_not_shown(assistant, monkeypatch, caplog):
    monkeypatch.setattr(reading, "pantry_of", lambda household: 1 / 0)

    assert assistant.refusal("get_pantry") == "Something went wrong on the server. Its log says more."
    assert "ZeroDivisionError" in caplog.text
