import os
import shutil
import socket
import stat
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
import redis

from mealplanner.home import stored_urls
from mealplanner.launcher import servers as servers_module
from mealplanner.launcher.ports import free_port
from mealplanner.launcher.servers import local_servers

ELSEWHERE = "redis://elsewhere.invalid"


def ask(url, statement):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


@pytest.fixture(scope="module")
def used_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("servers") / "a home"
    with local_servers(home, durable=False) as servers:
        ask(servers.database_url, "CREATE TABLE dishes AS SELECT 'crème brûlée' AS name")
    return home


def test_they_run_from_a_private_folder_with_a_strict_umask_and_a_bad_locale(tmp_path, monkeypatch):
    tmp_path.chmod(0o700)
    monkeypatch.setenv("LANG", "xx_XX.nonsense")
    monkeypatch.setenv("LC_ALL", "xx_XX.nonsense")
    home = tmp_path / "été à Paris" / ("long" * 30)
    (home / "postgres.new/left-by-an-interrupted-start").mkdir(parents=True)
    before = os.umask(0o077)
    try:
        with local_servers(home, durable=False) as servers:
            assert ask(servers.database_url, "SELECT upper('é')") == "É"
            assert ask(servers.database_url, "SHOW max_connections") == "200"
            ask(servers.database_url, "CREATE EXTENSION vector")
            assert redis.Redis.from_url(servers.redis_url).ping()
    finally:
        os.umask(before)

    assert not any(child.running() for child in servers.children)
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700
    assert (home / "postgres").stat().st_uid != 0


def test_they_listen_on_loopback_and_want_passwords_that_no_command_line_shows(used_home):
    with local_servers(used_home) as servers:
        database, broker = urlsplit(servers.database_url), urlsplit(servers.redis_url)
        assert ask(servers.database_url, "SHOW listen_addresses") == "127.0.0.1"
        assert ask(servers.database_url, "SHOW fsync") == "on"
        assert redis.Redis.from_url(servers.redis_url).config_get("bind") == {"bind": "127.0.0.1"}
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(servers.database_url, password="wrong")
        with pytest.raises(redis.AuthenticationError):
            redis.Redis("127.0.0.1", broker.port, retry=None).ping()
        commands = str([child.command for child in servers.children])
        assert database.password not in commands and broker.password not in commands


def test_ports_are_kept_until_something_else_takes_one(used_home):
    before = stored_urls(used_home)
    taken = socket.create_server(("127.0.0.1", urlsplit(before["postgres"]).port))
    with taken, local_servers(used_home) as servers:
        assert servers.redis_url == before["redis"]
        assert servers.database_url != before["postgres"]
        assert stored_urls(used_home)["postgres"] == servers.database_url
        assert ask(servers.database_url, "SELECT name FROM dishes") == "crème brûlée"


def test_a_port_taken_at_the_last_moment_is_given_up(tmp_path, monkeypatch, refusing_port):
    ports = iter([refusing_port, free_port()])
    monkeypatch.setattr(servers_module, "free_port", lambda preferred: next(ports))
    with local_servers(tmp_path, database_url="postgresql://elsewhere.invalid") as servers:
        assert urlsplit(servers.redis_url).port != refusing_port
        assert redis.Redis.from_url(servers.redis_url).ping()


def test_a_server_that_has_a_url_is_not_started(used_home):
    with local_servers(used_home, redis_url=ELSEWHERE) as servers:
        assert [child.name for child in servers.children] == ["postgres"]
        assert servers.redis_url == ELSEWHERE


def test_a_copy_of_a_home_runs_beside_the_original(used_home, tmp_path):
    copy = Path(shutil.copytree(used_home, tmp_path / "copy"))
    (copy / "postgres").chmod(0o755)
    with local_servers(used_home) as original, local_servers(copy) as copied:
        ask(copied.database_url, "UPDATE dishes SET name = 'toast'")
        assert ask(original.database_url, "SELECT name FROM dishes") == "crème brûlée"


def test_postgres_starts_after_a_crash_though_its_old_id_is_in_use_again(used_home):
    with local_servers(used_home, redis_url=ELSEWHERE) as servers:
        servers.children[0].process.kill()
    with local_servers(used_home, database_url="postgresql://elsewhere.invalid") as bystander:
        lock = used_home / "postgres/postmaster.pid"
        lock.write_text(f"{bystander.children[0].process.pid}\n" + lock.read_text().partition("\n")[2])
        with local_servers(used_home, redis_url=ELSEWHERE) as servers:
            assert ask(servers.database_url, "SELECT name FROM dishes") == "crème brûlée"
        assert bystander.children[0].running()
