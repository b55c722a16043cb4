"""The three long-running processes. Each imports its own framework, to keep the others small."""

import gc
import logging
import logging.config
import os
import signal
import socket
import sys
import threading
import time
import warnings
from importlib import import_module

from mealplanner.home import NO_DATABASE, NO_REDIS, database_url, home, redis_url
from mealplanner.launcher.configuration import check_addresses
from mealplanner.launcher.ports import check_port
from mealplanner.launcher.terminal import LaunchError

log = logging.getLogger(__name__)


def web(*, host: str, port: int) -> None:
    import uvicorn
    from django.conf import settings

    _move_in()
    check_port(host, port)
    os.environ["MEALPLANNER_BIND_HOST"] = host
    logging.config.dictConfig(settings.LOGGING)
    uvicorn.run(
        "mealplanner.launcher.web_process:application",
        factory=True,
        host=host,
        port=port,
        workers=settings.WEB_PROCESSES,
        # Of several, one that is silent this long is replaced. On a busy machine, starting takes a while.
        timeout_worker_healthcheck=30,
        lifespan="off",
        ws="none",
        # Sign-in and invitation links are secrets, and they are paths.
        access_log=False,
        # With no handlers of its own, uvicorn logs through ours, which hide secrets.
        log_config=None,
        log_level="warning",
        server_header=False,
        # Open event streams never finish by themselves.
        timeout_graceful_shutdown=3,
    )


def worker(*, with_beat: bool = False) -> None:
    from celery.signals import worker_ready
    from django.conf import settings

    _move_in()
    from mealplanner.celery import app

    # Django's checks import every view, which a worker never uses.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # Celery's advice is its --uid option, which this command does not have.
    warnings.filterwarnings("ignore", message=r"\s*You're running the worker with superuser privileges")
    _warm_up()
    if with_beat:
        clock = threading.Thread(target=_keep_time, name="beat", daemon=True)
        worker_ready.connect(lambda **_: clock.start(), weak=False)
    # Not through Celery's command line, which loads a shell's worth of libraries.
    running = app.Worker(
        pool_cls="threads",
        concurrency=settings.WORKER_THREADS,
        hostname=f"worker-{os.getpid()}@{socket.gethostname()}",
        without_gossip=True,
        without_mingle=True,
        loglevel="WARNING",
        quiet=True,
    )
    running.start()
    sys.exit(running.exitcode)


def _warm_up() -> None:
    """Loads now what the first plan would otherwise wait for."""
    import django
    from django.conf import settings
    from django.utils.module_loading import import_string

    from mealplanner.llm import has_model

    django.setup()
    import_string(settings.JOB_HANDLERS["plan"])
    import_string("recipes.foods.load_catalogue")()
    if has_model():
        import_string("mealplanner.llm.transport.server")()
    # What is loaded by now stays for good, and the collector need not walk it again and again.
    gc.freeze()


def beat() -> None:
    from celery import Celery
    from django.conf import settings

    _move_in()
    # Beat only sends the names of tasks, so it does without Django's apps, which would double its size.
    Celery.builtin_fixups = set()
    import_module("mealplanner.celery").app.conf.include = []
    logging.config.dictConfig(settings.LOGGING)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    _keep_time()


def _keep_time() -> None:
    """Sends the schedule's tasks until the process is told to stop."""
    from celery.beat import Service

    from mealplanner.celery import app

    while True:
        try:
            # The schedule's first sweep is seconds away, and until one has run we do not count as healthy.
            app.send_task("jobs.sweep", expires=10)
            Service(app, schedule_filename=str(home() / "beat-schedule")).start()
            return
        except Exception as error:
            # No supervisor would see a thread end, and lost jobs would then never be picked up.
            log.warning("The scheduler stopped (%s), and starts again.", type(error).__name__)
            time.sleep(5)


def _move_in() -> None:
    if database_url() == NO_DATABASE or redis_url() == NO_REDIS:
        raise LaunchError("Set DATABASE_URL and REDIS_URL, or use `mealplanner up`, which runs both servers.")
    check_addresses()
    # Celery imports from the working directory first, where "recipes" may be a cook's own folder.
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    os.chdir(home())
