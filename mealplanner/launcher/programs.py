"""The Postgres and Redis programs, downloaded once and shared by all homes."""

import fcntl
import pwd
import shutil
import signal
import stat
import subprocess
import sys
from pathlib import Path

from mealplanner.home import SYSTEM_CACHE, cache
from mealplanner.launcher.processes import ending_with_us, server_account
from mealplanner.launcher.terminal import LaunchError, one_line, say

# A data folder opens only under the major version that made it.
POSTGRES_VERSION = "18"
PACKAGES = (f"postgresql={POSTGRES_VERSION}", "pgvector>=0.8", "redis-server>=7")
_NEEDED = ("bin/postgres", "bin/initdb", "bin/psql", "bin/redis-server", "bin/redis-cli")


def programs_folder() -> Path:
    return _prefix() / "bin"


def install_programs() -> Path:
    """Return the folder of programs, which needs the network only the first time."""
    if not _installed():
        _make_cache()
    _check_reach()
    if not _installed():
        with (cache() / "install.lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                say("Waiting for another Mealplanner to finish downloading Postgres and Redis...")
                fcntl.flock(lock, fcntl.LOCK_EX)
            if not _installed():
                _download(lock.fileno())
    return programs_folder()


def _prefix() -> Path:
    return cache() / f"servers-{POSTGRES_VERSION}"


def _installed() -> bool:
    return all((_prefix() / name).exists() for name in ("complete", *_NEEDED))


def _download(lock: int) -> None:
    say("Downloading Postgres, pgvector and Redis from conda-forge (first start only)...")
    prefix, scratch = _prefix(), cache() / "downloading"
    # The programs have their path written into them, so they are installed in place and marked last.
    shutil.rmtree(prefix, ignore_errors=True)
    result = subprocess.run(
        [sys.executable, "-P", "-m", "mealplanner.launcher.download", prefix, scratch],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        umask=0o022,
        pass_fds=[lock],
        start_new_session=True,
        preexec_fn=ending_with_us(signal.SIGKILL),
    )
    if result.returncode:
        raise LaunchError(
            f"Could not download Postgres and Redis ({one_line(result.stdout) or 'the installer stopped'}); "
            "check the network and start again, or set DATABASE_URL and REDIS_URL to servers of your own."
        )
    (prefix / "complete").touch()
    shutil.rmtree(scratch, ignore_errors=True)


def _make_cache() -> None:
    """Open to the servers' user the folders that are ours, whatever the umask, and no others."""
    ours = [folder for folder in (cache(), *cache().parents) if not folder.exists()]
    if cache() == SYSTEM_CACHE:
        ours.append(SYSTEM_CACHE)
    try:
        cache().mkdir(parents=True, exist_ok=True)
        if server_account():
            for folder in ours:
                folder.chmod(0o755)
    except OSError as error:
        raise LaunchError(
            f"Cannot keep downloads in {cache()} ({error.strerror}); set MEALPLANNER_CACHE to another folder."
        ) from None


def _check_reach() -> None:
    if account := server_account():
        real = cache().resolve()
        for folder in (real, *real.parents):
            if not _may_enter(folder, account):
                raise LaunchError(
                    f"Postgres runs as the user {account.pw_name}, who may not enter {folder}; "
                    "set MEALPLANNER_CACHE to a folder outside it."
                )


def _may_enter(folder: Path, account: pwd.struct_passwd) -> bool:
    found = folder.stat()
    if found.st_uid == account.pw_uid:
        return bool(found.st_mode & stat.S_IXUSR)
    return bool(found.st_mode & (stat.S_IXGRP if found.st_gid == account.pw_gid else stat.S_IXOTH))
