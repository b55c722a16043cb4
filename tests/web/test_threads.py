import asyncio
import threading

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.signals import request_started

from mealplanner.asgi import application


@pytest.fixture
def at_each_start():
    receivers = []

    def connect(action):
        receivers.append(lambda **_: action())
        request_started.connect(receivers[-1])

    yield connect
    for receiver in receivers:
        request_started.disconnect(receiver)


async def ask():
    scope = {"type": "http", "method": "GET", "path": "/api/nothing", "headers": [(b"host", b"localhost")]}
    server = ApplicationCommunicator(application, scope)
    await server.send_input({"type": "http.request"})
    start = await server.receive_output(30)
    await server.wait(30)
    return start["status"]


def test_a_request_takes_over_the_thread_of_the_last(at_each_start):
    threads = []
    at_each_start(lambda: threads.append(threading.current_thread()))

    assert [asyncio.run(ask()), asyncio.run(ask())] == [404, 404]
    assert threads[0] is threads[1]


def test_no_request_waits_for_a_thread(at_each_start):
    everyone = threading.Barrier(20)
    at_each_start(lambda: everyone.wait(30))

    async def together():
        return await asyncio.gather(*(ask() for _ in range(everyone.parties)))

    assert set(asyncio.run(together())) == {404}
