"""Start and stop a home's own servers, and record where they listen."""

import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from mealplanner.home import SERVERS_FILE, stored_urls, write_private
from mealplanner.launcher.ports import free_port
from mealplanner.launcher.postgres import Postgres
from mealplanner.launcher.processes import Child, stop
from mealplanner.launcher.programs import install_programs
from mealplanner.launcher.redis_server import Redis
from mealplanner.launcher.terminal import LaunchError

_ATTEMPTS = 5
# Long enough for crash recovery on a slow disk.
_PATIENCE_SECONDS = 180


@dataclass
class Servers:
    database_url: str
    redis_url: str
    children: list[Child] = field(default_factory=list)


@contextmanager
def local_servers(
    home: Path, *, database_url: str = "", redis_url: str = "", durable: bool = True
) -> Iterator[Servers]:
    """Run whichever of Postgres and Redis has no URL given. The caller must have the home to itself."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    servers = Servers(database_url, redis_url)
    with ExitStack() as started:
        if not database_url:
            postgres = Postgres(home=home, programs=install_programs(), durable=durable)
            servers.database_url = _start(postgres, servers.children, started)
        if not redis_url:
            redis = Redis(home=home, programs=install_programs())
            servers.redis_url = _start(redis, servers.children, started)
        yield servers


def _start(server: Postgres | Redis, children: list[Child], started: ExitStack) -> str:
    server.set_up()
    urls = stored_urls(server.home)
    port = urlsplit(urls.get(server.name, "")).port
    # Another program can take the port first, and a crashed Postgres's backends take a moment to go.
    for attempt in range(_ATTEMPTS):
        time.sleep(attempt / 2)
        port = free_port(port)
        child = server.child(port)
        started.callback(stop, [child])
        child.start()
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while child.running():
            if server.answers(port):
                children.append(child)
                write_private(server.home / SERVERS_FILE, json.dumps(urls | {server.name: server.url(port)}))
                return server.url(port)
            if time.monotonic() > deadline:
                raise _failure(child)
            time.sleep(0.05)
    raise _failure(child)


def _failure(child: Child) -> LaunchError:
    return LaunchError(f"{child.name.title()} did not start ({child.last_words()}); see {child.log}.")
