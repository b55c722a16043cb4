"""Drive the real `mealplanner` command as a user would."""

import http.client
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from mealplanner.launcher.ports import free_port
from mealplanner.launcher.processes import Identity, ending_with_us

COMMAND = Path(sys.executable).with_name("mealplanner")


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still false after {seconds} s: {condition}"
        time.sleep(0.1)
    return result


def descendants(pid):
    if sys.platform == "linux":
        pairs = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                pairs.append((stat.parent.name, stat.read_text().rpartition(")")[2].split()[1]))
            except OSError:
                continue
    else:
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True)
        pairs = [line.split() for line in listing.splitlines()]
    family = [pid]
    for member in family:
        family += [int(child) for child, parent in pairs if int(parent) == member]
    return [Identity.of(member) for member in family[1:]]


class Installation:
    """A home in `folder`, which is also the working directory, and at most one `up` on it."""

    def __init__(self, folder, *, command=COMMAND, **settings):
        self.folder, self.command = folder, command
        self.home = folder / "my home"
        self.port = free_port()
        self.process = None
        theirs = ("MEALPLANNER_", "OPENAI_", "DATABASE_URL", "REDIS_URL", "DJANGO_", "PYTHONPATH")
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(theirs) or name in ("MEALPLANNER_CACHE", "MEALPLANNER_CONDA_CHANNEL")
        } | {"MEALPLANNER_HOME": str(self.home), **settings}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process and self.process.poll() is None:
            self.stop()

    def run(self, *arguments, **settings):
        return subprocess.run(
            [self.command, *arguments],
            cwd=self.folder,
            env=self.environment | settings,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=180,
        )

    def start_command(self):
        return [self.command, "up"]

    def start(self, *arguments, seconds=180, **settings):
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [*self.start_command(), f"--port={self.port}", *arguments],
                cwd=self.folder,
                env=self.environment | settings,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                umask=0o077,
                start_new_session=True,
                preexec_fn=ending_with_us(signal.SIGTERM),
            )
        wait_for(lambda: "is ready at" in self.output or self.process.poll() is not None, seconds)
        assert self.process.poll() is None, self.output

    def stop(self, signal_number=signal.SIGINT):
        """Signal the whole foreground group, as a terminal does, and return what survives `up`."""
        family = descendants(self.process.pid)
        assert family
        os.killpg(self.process.pid, signal_number)
        self.process.wait(60)
        return [member for member in family if member.alive()]

    @property
    def output(self):
        return (self.folder / "output").read_text()

    def child(self, name):
        return Identity(**json.loads((self.home / "run" / f"{name}.json").read_text())["child"])

    def request(self, path, *, token=None, body=None, method="POST"):
        """Return the status and the body."""
        headers = {"Accept": "*/*", "Content-Type": "application/json", "Prefer": "wait=60"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=90)) as connection:
            if body is None:
                connection.request("GET", path, headers=headers)
            else:
                connection.request(method, path, json.dumps(body), headers)
            response = connection.getresponse()
            return response.status, response.read().decode(errors="replace")

    def healthy(self):
        try:
            return self.request("/healthz")[0] == 200
        except OSError:
            return False

    def add_user(self, name):
        result = self.run("adduser", name)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()[-1]

    def plan_a_week(self, token):
        """Return the recipe id of each slot."""
        status, body = self.request("/api/meal-plans", token=token, body={})
        assert status in (200, 201), body
        return [slot["recipe_id"] for slot in json.loads(body)["plan"]["slots"]]
