"""Child processes that do not outlive the launcher, however it ends."""

import ctypes
import json
import os
import pwd
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any

from mealplanner.home import write_private
from mealplanner.launcher.terminal import LaunchError, one_line, say

_PR_SET_PDEATHSIG = 1
_LARGEST_LOG = 5_000_000


@dataclass(frozen=True)
class Identity:
    """One process for all time: the system reuses ids, but never with the same start."""

    pid: int
    started: str | None

    @classmethod
    def of(cls, pid: int) -> "Identity":
        found = look_up(pid)
        return cls(pid, found.started if found else None)

    def alive(self) -> bool:
        return self.started is not None and self == Identity.of(self.pid)


@dataclass(frozen=True)
class Sighting:
    program: str
    started: str


def look_up(pid: int) -> Sighting | None:
    """What is running under this id, if anything. A zombie is not running."""
    if sys.platform == "linux":
        try:
            stat = Path(f"/proc/{pid}/stat").read_text(errors="replace")
        except OSError:
            return None
        program, _, rest = stat.partition("(")[2].rpartition(")")
        fields = rest.split()
        return None if fields[0] in "ZX" else Sighting(program, f"{_boot_id()}:{fields[19]}")
    command = ["/bin/ps", "-o", "stat=,lstart=,comm=", "-p", str(pid)]
    listing = subprocess.run(command, capture_output=True, text=True, env={"LC_ALL": "C", "TZ": "UTC"})
    fields = listing.stdout.strip().split(maxsplit=6)
    if not fields or fields[0].startswith("Z"):
        return None
    return Sighting(Path(fields[6]).name, " ".join(fields[1:6]))


def server_account() -> pwd.struct_passwd | None:
    """The unprivileged user that runs the servers for root; None for everybody else."""
    if os.geteuid() != 0:
        return None
    try:
        return pwd.getpwnam("nobody")
    except KeyError:
        raise LaunchError(
            "Postgres does not run as root and this machine has no user named nobody; "
            "run Mealplanner as an ordinary user."
        ) from None


@dataclass(kw_only=True)
class Child:
    """A program that can be started, stopped and started again."""

    name: str
    command: Sequence[str | Path]
    home: Path
    environment: Mapping[str, str] | None = None
    account: pwd.struct_passwd | None = None
    directory: Path | None = None
    # With a log, output goes there; without, to the launcher's terminal.
    log: Path | None = None
    # Secrets go in by standard input, because anyone can read a command line.
    secret_input: str | None = None
    stop_signal: signal.Signals = signal.SIGTERM
    orphan_signal: signal.Signals = signal.SIGKILL
    grace_seconds: float = 5
    process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with ExitStack() as files:
            options: dict[str, Any] = {"stdin": subprocess.DEVNULL}
            if self.log:
                options |= {"stdout": files.enter_context(_open_log(self.log)), "stderr": subprocess.STDOUT}
            if self.secret_input is not None:
                options["stdin"] = self._pipe(self.secret_input)
                files.callback(os.close, options["stdin"])
            if self.account:
                options |= {"user": self.account.pw_uid, "group": self.account.pw_gid, "extra_groups": []}
            # A session of its own keeps Ctrl-C from the child, so that the launcher decides the order.
            self.process = subprocess.Popen(
                self.command,
                env=self.environment,
                cwd=self.directory,
                start_new_session=True,
                preexec_fn=ending_with_us(self.orphan_signal),
                **options,
            )
        record = {
            "child": asdict(Identity.of(self.process.pid)),
            "launcher": asdict(Identity.of(os.getpid())),
            "signal": self.orphan_signal,
        }
        write_private(self._record, json.dumps(record))

    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def run(self) -> bool:
        """Run to the end, and say whether that was a success."""
        try:
            self.start()
            return self.process is not None and self.process.wait() == 0
        finally:
            stop([self])

    def last_words(self) -> str:
        """The line of the log most likely to explain a failure."""
        lines = self.log.read_text(errors="replace").strip().splitlines()[-8:] if self.log else []
        causes = [line for line in lines if any(word in line.lower() for word in ("fatal", "error", "fail"))]
        return one_line((causes or lines or ["no message"])[-1])

    @property
    def _record(self) -> Path:
        return self.home / "run" / f"{self.name}.json"

    def _pipe(self, text: str) -> int:
        reading, writing = os.pipe()
        os.write(writing, text.encode())
        os.close(writing)
        if self.account and sys.platform == "linux":
            # Opening /dev/stdin checks the pipe's owner.
            os.fchown(reading, self.account.pw_uid, self.account.pw_gid)
        return reading


def stop(children: Sequence[Child]) -> None:
    """Ask all of them to stop, and kill each one that outstays its grace."""
    asked = time.monotonic()
    for child in children:
        if child.process:
            child.process.send_signal(child.stop_signal)
    for child in children:
        if child.process:
            try:
                child.process.wait(max(0, asked + child.grace_seconds - time.monotonic()))
            except subprocess.TimeoutExpired:
                os.killpg(child.process.pid, signal.SIGKILL)
                child.process.wait()
        child._record.unlink(missing_ok=True)


def end_leftovers(home: Path) -> None:
    """End the children of a launcher that was killed, and nothing that merely has one's id."""
    for path in sorted((home / "run").glob("*.json")):
        with suppress(ValueError, KeyError, TypeError):
            record = json.loads(path.read_text())
            child = Identity(**record["child"])
            # A copy of a running home holds records of children that still have their launcher.
            if child.alive() and not Identity(**record["launcher"]).alive():
                say(f"Ending the {path.stem} process left by an earlier run.")
                _end(child, record["signal"])
        path.unlink()


def ending_with_us(signal_number: int) -> Callable[[], None] | None:
    """A `preexec_fn` by which Linux signals the child when the thread that started it dies."""
    if sys.platform != "linux":
        return None
    prctl, parent = ctypes.CDLL(None).prctl, os.getpid()

    def ask_for_signal() -> None:
        prctl(_PR_SET_PDEATHSIG, int(signal_number), 0, 0, 0)
        if os.getppid() != parent:
            os._exit(1)

    return ask_for_signal


def _end(child: Identity, first_signal: int) -> None:
    for signal_number in (first_signal, signal.SIGKILL):
        with suppress(ProcessLookupError):
            if child.alive():
                os.kill(child.pid, signal_number)
        deadline = time.monotonic() + 30
        while child.alive() and time.monotonic() < deadline:
            time.sleep(0.05)


def _open_log(path: Path) -> IO[bytes]:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size > _LARGEST_LOG:
        path.replace(path.with_suffix(".old"))
    return path.open("ab")


def _boot_id() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return ""
