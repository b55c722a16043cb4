import os
import socket
import uuid

import psycopg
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


@pytest.fixture
def new_database(servers):
    """Makes empty databases on the tests' own Postgres, and returns each one's URL."""
    names = []
    with psycopg.connect(servers.database_url, autocommit=True) as admin:

        def make():
            names.append(f"spare_{uuid.uuid4().hex}")
            admin.execute(f"CREATE DATABASE {names[-1]}")
            return f"{servers.database_url.rpartition('/')[0]}/{names[-1]}"

        yield make
        for name in names:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
