"""What cannot work is said in one line, and nothing is left running."""

import socket

import pytest

from tests.launcher.installation import Installation


@pytest.fixture
def installation(tmp_path):
    return Installation(tmp_path)


def sentence(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_a_taken_port(installation):
    with socket.create_server(("127.0.0.1", installation.port)):
        result = installation.run("up", f"--port={installation.port}")
    assert sentence(result) == f"Port {installation.port} is already in use; choose another with --port."


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgresql://cook:hunter2@127.0.0.1:{port}/meals"),
        ("DATABASE_URL", "cook:hunter2@127.0.0.1:{port}"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}"),
        ("REDIS_URL", "hunter2@127.0.0.1:{port}"),
        ("MEALPLANNER_MODEL_TIMEOUT", "soon"),
    ],
)
def test_a_wrong_setting_is_named_without_its_password(installation, refusing_port, name, value):
    result = installation.run("up", f"--port={installation.port}", **{name: value.format(port=refusing_port)})
    assert name in sentence(result)
    assert "hunter2" not in result.stderr


@pytest.mark.parametrize(
    ("command", "name", "value"),
    [
        ("worker", "REDIS_URL", "127.0.0.1:{port}"),
        ("beat", "REDIS_URL", "redis://:hunter2/x@127.0.0.1:{port}"),
        ("web", "DATABASE_URL", "cook:hunter2@127.0.0.1:{port}"),
        ("manage check", "MEALPLANNER_MODEL_TIMEOUT", "soon"),
    ],
)
def test_the_other_commands_name_a_wrong_setting_too(installation, refusing_port, command, name, value):
    servers = {"DATABASE_URL": "postgresql://127.0.0.1:{port}/meals", "REDIS_URL": "redis://127.0.0.1:{port}"}
    settings = {key: text.format(port=refusing_port) for key, text in (servers | {name: value}).items()}

    result = installation.run(*command.split(), **settings)

    assert name in sentence(result)
    assert "hunter2" not in result.stderr


def test_adduser_before_prepare(installation, servers):
    without_tables = servers.database_url.rpartition("/")[0] + "/postgres"

    result = installation.run("adduser", "sam", DATABASE_URL=without_tables, REDIS_URL=servers.redis_url)

    assert "mealplanner prepare" in sentence(result)


def test_resetpassword_for_nobody(installation, servers, database):
    urls = {"DATABASE_URL": servers.database_url, "REDIS_URL": servers.redis_url}

    assert "no user called sam" in sentence(installation.run("resetpassword", "sam", **urls))


def test_a_home_that_cannot_be_made(installation):
    installation.home.write_text("a file")
    assert str(installation.home) in sentence(installation.run("up", f"--port={installation.port}"))


def test_a_worker_with_no_servers(installation):
    assert "Set DATABASE_URL and REDIS_URL" in sentence(installation.run("worker"))


@pytest.mark.parametrize("option", ["--port=0", "--port=70000", "--host="])
def test_an_impossible_option(installation, option):
    result = installation.run("up", option)
    assert result.returncode == 2
    assert f"argument {option.partition('=')[0]}" in result.stderr
