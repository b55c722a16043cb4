"""Web, beat and two workers as separate processes on throwaway servers, and ways to hurt them."""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import psycopg
import redis
from celery import Celery
from psycopg.rows import namedtuple_row

from mealplanner.launcher.processes import Child, stop
from mealplanner.launcher.servers import local_servers
from tests.faults.cooks import Cook
from tests.launcher.installation import COMMAND, Installation, wait_for
from tests.prepared import copy_database
from tests.stand_ins.openai_server import OpenAIStandIn

HERE = Path(__file__).resolve().parent


@contextmanager
def running_stack(*, households, prepared=None, lease=None, durable=False, **settings):
    """With no `lease` every process is the `mealplanner` command as shipped. Use from the main thread."""
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="mealplanner-faults-")))
        if prepared:
            copy_database(prepared, folder)
        servers = running.enter_context(local_servers(folder, durable=durable))
        stack = Stack(folder, servers, running.enter_context(OpenAIStandIn()), lease, settings)
        running.callback(stack.close)
        stack.open(households)
        yield stack


class Stack:
    def __init__(self, folder, servers, model, lease, settings):
        self.folder, self.servers, self.model, self.lease = folder, servers, model, lease
        self.postgres, self.redis = servers.children
        site = Installation(
            folder,
            DATABASE_URL=servers.database_url,
            REDIS_URL=servers.redis_url,
            OPENAI_BASE_URL=model.url,
            OPENAI_API_KEY="none",
            MEALPLANNER_OFFLINE="1",
            # Empty, so that no embedding model is found and loaded.
            MEALPLANNER_CACHE=str(folder / "cache"),
            DJANGO_SETTINGS_MODULE="tests.faults.settings" if lease else "mealplanner.settings",
            SHORT_LEASE_SECONDS=str(lease),
            PYTHONPATH=str(HERE.parents[1]),
            **settings,
        )
        self.site, self.workers = site, []
        self._sender = Celery(broker=servers.redis_url, set_as_current=False)
        self._children, self._numbers, self._connection = [], count(1), None

    def open(self, households):
        seeding = [sys.executable, "-m", "tests.faults.seeding", str(households)]
        printed = subprocess.check_output(seeding, env=self.site.environment, cwd=self.folder)
        self.cooks = (Cook(self.site.port, **cook) for cook in json.loads(printed))
        self.sql((HERE / "watching.sql").read_text())
        self.web = self._start("web", [COMMAND, "web", f"--port={self.site.port}"])
        self.beat = self._start("beat", self._role("beat"))
        self.two_workers()
        wait_for(lambda: self._all_running() and self.site.healthy())

    def close(self):
        stop(self._children)
        if self._connection:
            self._connection.close()

    def sql(self, statement, *values):
        if self._connection is None or self._connection.closed:
            self._connection = psycopg.connect(
                self.servers.database_url, autocommit=True, row_factory=namedtuple_row
            )
        cursor = self._connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else []

    def one(self, statement, *values):
        return self.sql(statement, *values)[0][0]

    def sessions(self, child, condition="true"):
        mine = f"SELECT count(*) FROM pg_stat_activity WHERE application_name = %s AND {condition}"
        return self.one(mine, child.name)

    def logs(self):
        return "\n".join(f"--- {child.name}\n{child.log.read_text()[-3000:]}" for child in self._children)

    # Workers

    def add_worker(self, **settings):
        self.workers.append(self._start(f"worker{next(self._numbers)}", self._role("worker"), **settings))
        return self.workers[-1]

    def two_workers(self):
        while len(self.workers) < 2:
            self.add_worker()
        # A worker first connects to Postgres when it has taken a message.
        wait_for(lambda: self._all_running() and all(self.sessions(worker) for worker in self.workers))

    def kill(self, worker):
        worker.process.kill()
        worker.process.wait()
        self.workers.remove(worker)

    def freeze(self, worker):
        worker.process.send_signal(signal.SIGSTOP)
        os.waitpid(worker.process.pid, os.WUNTRACED)

    def thaw(self, worker):
        worker.process.send_signal(signal.SIGCONT)

    # Servers

    @contextmanager
    def postgres_down(self, how=signal.SIGINT):
        """SIGINT is a clean stop. SIGQUIT is a crash, which it recovers from by its log."""
        self._connection.close()
        self.postgres.process.send_signal(how)
        self.postgres.process.wait()
        try:
            yield
        finally:
            self.postgres.start()
            wait_for(lambda: _works(lambda: self.sql("SELECT 1")))

    @contextmanager
    def redis_down(self):
        self.redis.process.kill()
        self.redis.process.wait()
        try:
            yield
        finally:
            self.redis.start()
            wait_for(lambda: _works(lambda: self.tell_redis("PING")))

    def tell_redis(self, *command):
        with redis.Redis.from_url(self.servers.redis_url, retry=None) as client:
            return client.execute_command(*command)

    def send_again(self, copies):
        """Sends more messages for every job that is under way."""
        jobs = self.sql("SELECT id FROM jobs_job WHERE status IN ('queued', 'running', 'parked')")
        with self._sender.connection_for_write(self.servers.redis_url) as connection:
            for job in jobs * copies:
                self._sender.send_task("jobs.run", args=[job.id], ignore_result=True, connection=connection)

    # Traps: see watching.sql

    def set_trap(self, cook, place, *, breaks=False):
        self.sql("SELECT pg_advisory_lock(0, %s::int)", cook.id)
        self.sql("INSERT INTO faults.traps VALUES (%s, %s, %s)", cook.id, place, breaks)

    def trapped(self):
        """The households that have a transaction waiting in their trap."""
        waiting = "SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2 AND NOT granted"
        return {row.objid for row in self.sql(waiting)}

    def open_traps(self):
        self.sql("DELETE FROM faults.traps")
        self.sql("SELECT pg_advisory_unlock_all()")

    def _all_running(self):
        assert all(child.running() for child in (self.web, self.beat, *self.workers)), self.logs()
        return True

    def _role(self, name):
        # The command itself always takes the product's settings.
        short = [sys.executable, "-c", f"from mealplanner.launcher import roles; roles.{name}()"]
        return short if self.lease else [COMMAND, name]

    def _start(self, name, command, **settings):
        child = Child(
            name=name,
            command=command,
            home=self.folder,
            environment=self.site.environment | {"PGAPPNAME": name} | settings,
            directory=self.folder,
            log=self.folder / "logs" / f"{name}.log",
            stop_signal=signal.SIGKILL,
        )
        self._children.append(child)
        child.start()
        return child


def _works(attempt):
    try:
        return attempt()
    except (psycopg.OperationalError, redis.RedisError):
        return False
