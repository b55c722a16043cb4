"""A home whose database is migrated, seeded and embedded once a run, for tests to start from copies of."""

import fcntl
import gc
import os
import shutil
import subprocess
import sys
from pathlib import Path

import django
from django.core.management import call_command

from mealplanner.launcher.servers import local_servers

CHECKOUT = Path(__file__).resolve().parents[1]


def prepared_in(folder):
    """Of the processes that share this folder, the first does the work and the others wait for it."""
    home, done = folder / "prepared", folder / "prepared.done"
    with (folder / "prepared.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            prepare(home)
            done.touch()
    return home


def prepare(home):
    """In a process of its own, because this one's Django belongs to the tests' database."""
    with local_servers(home, durable=False) as servers:
        urls = {"DATABASE_URL": servers.database_url, "REDIS_URL": servers.redis_url}
        subprocess.run([sys.executable, "-m", __name__], cwd=CHECKOUT, env=os.environ | urls, check=True)


def copy_database(prepared, home):
    """The new home makes its own keys and chooses its own ports."""
    home.mkdir(mode=0o700, exist_ok=True)
    shutil.copytree(prepared / "postgres", home / "postgres")
    shutil.copy(prepared / "postgres-password", home)


def _fill_database():
    from mealplanner.jobs import runner
    from mealplanner.jobs.models import Job

    call_command("prepare")
    for job in Job.objects.all():
        runner.run(job.id)


if __name__ == "__main__":
    gc.set_threshold(20_000)
    django.setup()
    _fill_database()
