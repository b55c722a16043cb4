"""The real web application on loopback, and the MCP SDK's own client."""

import socket
import threading
from contextlib import ExitStack, asynccontextmanager

import httpx2
import pytest
import uvicorn
from anyio.from_thread import start_blocking_portal
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from mealplanner.asgi import application
from mealplanner.households import credentials
from mealplanner.households.models import Credential
from mealplanner.jobs import queue, runner
from tests.plans.editing.changes import seat
from tests.plans.weeks import MONDAY


class Assistant:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self._client.list_tools).tools}

    def result(self, name, /, **arguments):
        return self._portal.call(self._client.call_tool, name, arguments)

    def call(self, name, /, **arguments):
        result = self.result(name, **arguments)
        assert not result.is_error, (name, result.content[0].text)
        return result.structured_content

    def refusal(self, name, /, **arguments):
        result = self.result(name, **arguments)
        assert result.is_error, (name, result.content[0].text)
        return result.content[0].text


@pytest.fixture(scope="package")
def address(django_db_setup):
    server = uvicorn.Server(uvicorn.Config(application, lifespan="off", ws="none", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        server.should_exit = True
        thread.join()


@asynccontextmanager
async def _client(url, token, mode):
    headers = {"Authorization": f"Bearer {token}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http), mode=mode) as client,
    ):
        yield client


@pytest.fixture
def connect(database, address, clock, monkeypatch):
    """Call it with a user. It is Monday, and a job runs when a tool waits for it, since no worker does."""
    clock.set(MONDAY)
    monkeypatch.setattr(queue, "wait_for", lambda job, seconds: (seconds and runner.run(job.id)) or job)
    with start_blocking_portal() as portal, ExitStack() as clients:

        def connect(user, *, url=address, mode="auto"):
            token = credentials.issue(user=user, kind=Credential.Kind.TOKEN)
            client = clients.enter_context(portal.wrap_async_context_manager(_client(url, token, mode)))
            return Assistant(portal, client)

        yield connect


@pytest.fixture
def assistant(connect, user):
    return connect(user)


@pytest.fixture
def family(api):
    """Members' ids by name. Only Sam has a rule."""
    members = seat(api, {"name": "Alex"}, {"name": "Sam", "allergens": ["peanuts"]}, {"name": "Tom"})
    return {member["name"]: member["id"] for member in members}
