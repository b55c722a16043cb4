"""A home's own Redis. It keeps nothing on disk, because Postgres holds all state."""

import os
import secrets
import subprocess
from pathlib import Path

from mealplanner.home import write_private
from mealplanner.launcher.processes import Child, server_account


class Redis:
    name = "redis"

    def __init__(self, *, home: Path, programs: Path) -> None:
        self.home, self.programs = home, programs
        self.password_file = home / "redis-password"

    def set_up(self) -> None:
        write_private(self.password_file, secrets.token_hex(24), replace=False)

    def url(self, port: int) -> str:
        return f"redis://:{self._password()}@127.0.0.1:{port}/0"

    def child(self, port: int) -> Child:
        settings = ["bind 127.0.0.1", f"port {port}", f"requirepass {self._password()}", 'save ""']
        return Child(
            name=self.name,
            command=[self.programs / "redis-server", "-"],
            home=self.home,
            environment={"PATH": os.defpath, "LC_ALL": "C"},
            account=server_account(),
            directory=Path("/"),
            log=self.home / "logs" / "redis.log",
            secret_input="\n".join(settings) + "\n",
        )

    def answers(self, port: int) -> bool:
        command = [str(self.programs / "redis-cli"), "-h", "127.0.0.1", "-p", str(port), "PING"]
        environment = {"REDISCLI_AUTH": self._password()}
        try:
            asked = subprocess.run(command, input=b"", env=environment, capture_output=True, timeout=3)
        except subprocess.TimeoutExpired:
            return False
        return asked.stdout.strip() == b"PONG"

    def _password(self) -> str:
        return self.password_file.read_text().strip()
