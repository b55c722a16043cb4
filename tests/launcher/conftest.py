import os
import socket

import pytest


@pytest.fixture
def environment(monkeypatch, tmp_path):
    """The process's environment with none of our settings but a new home, put back afterwards."""
    ours = ("MEALPLANNER_", "OPENAI_", "DATABASE_URL", "REDIS_URL")
    before = dict(os.environ)
    for name in before:
        if name.startswith(ours):
            del os.environ[name]
    os.environ["MEALPLANNER_HOME"] = str(tmp_path / "home")
    monkeypatch.chdir(tmp_path)
    yield os.environ
    os.environ.clear()
    os.environ.update(before)


@pytest.fixture
def refusing_port():
    """A loopback port that is ours and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
