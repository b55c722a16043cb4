"""A home's own Postgres."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from mealplanner.home import write_private
from mealplanner.launcher.processes import Child, look_up, server_account
from mealplanner.launcher.programs import POSTGRES_VERSION
from mealplanner.launcher.terminal import LaunchError, one_line, say

_CREATE_DATABASE = r"""
SELECT 'CREATE DATABASE mealplanner' WHERE NOT EXISTS (SELECT FROM pg_database WHERE datname = 'mealplanner')
\gexec
"""
_NOT_CONNECTED = 2  # psql's exit status.


class Postgres:
    name = "postgres"

    def __init__(self, *, home: Path, programs: Path, durable: bool) -> None:
        self.home, self.programs, self.durable = home, programs, durable
        self.data = home / "postgres"
        self.password_file = home / "postgres-password"
        self.account = server_account()

    def set_up(self) -> None:
        if not self.data.exists():
            self._create()
        version = (self.data / "PG_VERSION").read_text().strip()
        if version != POSTGRES_VERSION:
            raise LaunchError(f"{self.data} was made by Postgres {version}, not {POSTGRES_VERSION}.")
        self._hand_over(self.data)
        self._disown_stale_lock()

    def url(self, port: int) -> str:
        return f"postgresql://mealplanner:{self._password()}@127.0.0.1:{port}/mealplanner"

    def child(self, port: int) -> Child:
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": port,
            # A socket's path ends at 107 bytes, and a home's may be longer.
            "unix_socket_directories": "",
            "max_connections": 200,
            # Postgres 18 otherwise keeps three more processes, for reading ahead in large tables.
            "io_method": "sync",
            # Nor is there a subscription for one more to serve.
            "max_logical_replication_workers": 0,
            "timezone": "UTC",
            "log_checkpoints": "off",
            # A failed statement can hold a secret link.
            "log_min_error_statement": "panic",
        }
        if not self.durable:
            settings |= {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off"}
        return self._program("postgres", self.data, [f"--{name}={value}" for name, value in settings.items()])

    def answers(self, port: int) -> bool:
        """Whether it is ready; the first time that it is, this creates the database."""
        asked = subprocess.run(
            [self.programs / "psql", "--no-psqlrc", "--no-password", "--set=ON_ERROR_STOP=1"],
            input=_CREATE_DATABASE,
            env={
                "PGHOST": "127.0.0.1",
                "PGPORT": str(port),
                "PGDATABASE": "postgres",
                "PGUSER": "mealplanner",
                "PGPASSWORD": self._password(),
                "PGCONNECT_TIMEOUT": "3",
            },
            capture_output=True,
            text=True,
        )
        if asked.returncode not in (0, _NOT_CONNECTED):
            raise LaunchError(f"Could not open the database ({one_line(asked.stderr) or 'psql stopped'}).")
        return asked.returncode == 0

    def _password(self) -> str:
        return self.password_file.read_text().strip()

    def _create(self) -> None:
        say("Creating the database...")
        # Built aside and then renamed, so that an interrupted start leaves no half-made database.
        draft = self.home / "postgres.new"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        self._hand_over(draft)
        password = secrets.token_hex(24)
        write_private(self.password_file, password)
        options = ["--username=mealplanner", "--pwfile=/dev/stdin", "--auth=scram-sha-256", "--encoding=UTF8"]
        options += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
        initdb = self._program("initdb", draft, options if self.durable else [*options, "--no-sync"])
        initdb.secret_input = password
        if not initdb.run():
            raise LaunchError(f"Could not create the database ({initdb.last_words()}); see {initdb.log}.")
        draft.rename(self.data)

    def _program(self, name: str, data: Path, options: list[str]) -> Child:
        # The child enters the folder before it gives up root. Naming it as the working directory then
        # lets the home lie inside a private folder, such as /root, that stays closed to the child.
        location = "/proc/self/cwd" if self.account and sys.platform == "linux" else data
        return Child(
            name=name,
            command=[self.programs / name, "-D", location, *options],
            home=self.home,
            # A bad LANG fails initdb, and PG* variables would redirect it.
            environment={"PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"},
            account=self.account,
            directory=data,
            log=self.home / "logs" / f"{name}.log",
            # SIGINT is the fast shutdown; SIGTERM would wait for every client to leave.
            stop_signal=signal.SIGINT,
            orphan_signal=signal.SIGINT,
            grace_seconds=30,
        )

    def _hand_over(self, data: Path) -> None:
        """Give the folder the owner and mode that Postgres insists on, which copying a home loses."""
        data.chmod(0o700)
        if self.account and data.stat().st_uid != self.account.pw_uid:
            for path in (*data.rglob("*"), data):
                os.chown(path, self.account.pw_uid, self.account.pw_gid, follow_symlinks=False)

    def _disown_stale_lock(self) -> None:
        """After a crash, Postgres takes any process that has its old id, even a zombie, for itself.

        It ignores its parent's id, so that goes in. Deleting the file would also switch off its check
        for surviving backends.
        """
        lock = self.data / "postmaster.pid"
        if not lock.exists():
            return
        pid, _, rest = lock.read_bytes().partition(b"\n")
        found = look_up(int(pid)) if pid.isdigit() else None
        if found is None or found.program != "postgres":
            lock.write_bytes(b"%d\n%s" % (os.getpid(), rest))
