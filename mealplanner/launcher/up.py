"""`mealplanner up`: set up what is missing, then run everything until told to stop."""

import http.client
import os
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from mealplanner.home import ADDRESS_FILE, LOOPBACK_HOSTS, address, home, setup_code, write_private
from mealplanner.launcher.configuration import check_configuration
from mealplanner.launcher.interruptions import Stopped, StopRequest, stopping_on_signals
from mealplanner.launcher.management import django_command
from mealplanner.launcher.memory import MALLOC_SETTINGS
from mealplanner.launcher.occupancy import occupy
from mealplanner.launcher.ports import check_port
from mealplanner.launcher.processes import Child, stop
from mealplanner.launcher.servers import local_servers
from mealplanner.launcher.supervisor import Supervisor
from mealplanner.launcher.terminal import LaunchError, say
from mealplanner.llm import price_warning

_SLOW_START_SECONDS = 90
_LOOPBACK_OF_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_EXIT_UNLESS_OWNED = "from mealplanner.households import accounts; raise SystemExit(accounts.needs_owner())"


@dataclass(frozen=True)
class Running:
    # The web server and the worker. The supervisor has Postgres and Redis too.
    roles: list[Child]
    supervisor: Supervisor
    stop_request: StopRequest


def up(*, host: str, port: int) -> None:
    with suppress(Stopped), everything_running(host=host, port=port) as running:
        _announce(host, port)
        while not running.stop_request.made:
            running.supervisor.tend()
            time.sleep(0.25)
    say("Mealplanner has stopped.")


@contextmanager
def everything_running(*, host: str, port: int) -> Iterator[Running]:
    """Yields once the web server is healthy. A signal to stop raises Stopped."""
    os.environ["MEALPLANNER_BIND_HOST"] = host
    for name, value in MALLOC_SETTINGS.items():
        os.environ.setdefault(name, value)
    with stopping_on_signals() as request, ExitStack() as started:
        servers, roles = _start(started, host, port)
        supervisor = Supervisor([*servers, *roles])
        _wait_until_healthy(supervisor, request, host, port)
        yield Running(roles, supervisor, request)


def prepare_database() -> bool:
    """Whether it worked. If not, the reason has been printed."""
    return _role("prepare").run()


def _start(running: ExitStack, host: str, port: int) -> tuple[list[Child], list[Child]]:
    if not running.enter_context(occupy(home(), command="up")):
        where = f" at {address()}" if (home() / ADDRESS_FILE).exists() else ""
        raise LaunchError(
            f"Mealplanner is already running from {home()}{where}; "
            "stop it, or set MEALPLANNER_HOME to another folder."
        )
    check_port(host, port)
    check_configuration()
    database_url, redis_url = os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", "")
    say(f"Starting Mealplanner with its data in {home()}")
    servers = running.enter_context(local_servers(home(), database_url=database_url, redis_url=redis_url))
    if not prepare_database():
        raise LaunchError("The database could not be prepared, for the reason above.")
    write_private(home() / ADDRESS_FILE, _url(_name_for_links(host), port))

    say("Starting the web server and the worker...")
    children = [_role("web", f"--host={host}", f"--port={port}"), _role("worker", "--beat")]
    running.callback(stop, children)
    running.callback(say, "Stopping...")
    for child in children:
        child.start()
    return servers.children, children


def _role(name: str, *options: str) -> Child:
    script = Path(sys.argv[0])
    # Through the script where there is one, so that a process list says "mealplanner worker".
    program = [str(script.absolute())] if script.name == "mealplanner" else ["-m", "mealplanner.launcher"]
    return Child(name=name, command=[sys.executable, "-P", *program, name, *options], home=home())


def _wait_until_healthy(supervisor: Supervisor, request: StopRequest, host: str, port: int) -> None:
    host = _LOOPBACK_OF_WILDCARD.get(host, host)
    slow_at: float | None = time.monotonic() + _SLOW_START_SECONDS
    while not _healthy(host, port):
        # Python drops an exception that a signal raises inside a finaliser.
        if request.made:
            raise Stopped
        supervisor.tend()
        if child := supervisor.failing():
            raise LaunchError(f"The {child.name} process keeps stopping; see {child.log or 'above'}.")
        if slow_at and time.monotonic() > slow_at:
            say(f"Still waiting; {_url(host, port)}/healthz says what for.")
            slow_at = None
        time.sleep(0.25)


def _healthy(host: str, port: int) -> bool:
    # Unlike urllib, http.client ignores proxy settings.
    with (
        suppress(OSError, http.client.HTTPException),
        closing(http.client.HTTPConnection(host, port, timeout=5)) as connection,
    ):
        connection.request("GET", "/healthz", headers={"Host": "localhost"})
        return connection.getresponse().status == 200
    return False


def _announce(host: str, port: int) -> None:
    lines = [f"Mealplanner is ready at {address()} (Ctrl-C stops it)"]
    if host in _LOOPBACK_OF_WILDCARD:
        lines.append(f"On this machine: {_url(_LOOPBACK_OF_WILDCARD[host], port)}")
    # MEALPLANNER_URL means a proxy, which brings visitors from elsewhere to a loopback port.
    if (host not in LOOPBACK_HOSTS or os.environ.get("MEALPLANNER_URL")) and not _has_owner():
        lines.append(f"Set-up code, to create the first account: {setup_code()}")
    if warning := price_warning():
        lines.append(warning)
    print(*lines, sep="\n", flush=True)


def _has_owner() -> bool:
    command = django_command("shell", "--no-imports", "--verbosity=0", "--command", _EXIT_UNLESS_OWNED)
    return Child(name="owner-check", command=command, home=home()).run()


def _name_for_links(host: str) -> str:
    """No browser can open a wildcard address, so links name the machine."""
    return socket.gethostname() if host in _LOOPBACK_OF_WILDCARD else host


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
