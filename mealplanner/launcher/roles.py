"""The three long-running processes. Each imports its own framework, to keep the others small."""

import gc
import logging
import logging.config
import os
import warnings
from importlib import import_module

from mealplanner.home import NO_DATABASE, NO_REDIS, database_url, home, redis_url
from mealplanner.launcher.configuration import check_addresses
from mealplanner.launcher.ports import check_port
from mealplanner.launcher.terminal import LaunchError
from mealplanner.logs import worth_logging


def web(*, host: str, port: int) -> None:
    import uvicorn

    _move_in()
    check_port(host, port)
    os.environ["MEALPLANNER_BIND_HOST"] = host
    logging.getLogger("django.request").addFilter(worth_logging)
    # Now, or each of the first visitors would load it at once.
    import_module("recipes.foods").load_catalogue()
    uvicorn.run(
        "mealplanner.asgi:application",
        host=host,
        port=port,
        # Stated, or uvicorn reads WEB_CONCURRENCY and forks children that nobody supervises.
        workers=1,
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


def worker() -> None:
    from django.conf import settings

    _move_in()
    # Django's checks import every view, which a worker never uses.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    _warm_up()
    _celery(
        "worker",
        "--pool=threads",
        f"--concurrency={settings.WORKER_THREADS}",
        f"--hostname=worker-{os.getpid()}@%h",
        "--without-gossip",
        "--without-mingle",
    )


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
    _celery("beat", f"--schedule={home() / 'beat-schedule'}")


def _celery(*arguments: str) -> None:
    from mealplanner.celery import app

    # Celery's advice is its --uid option, which this command does not have.
    warnings.filterwarnings("ignore", message=r"\s*You're running the worker with superuser privileges")
    app.start(["--quiet", *arguments, "--loglevel=WARNING"])


def _move_in() -> None:
    if database_url() == NO_DATABASE or redis_url() == NO_REDIS:
        raise LaunchError("Set DATABASE_URL and REDIS_URL, or use `mealplanner up`, which runs both servers.")
    check_addresses()
    # Celery imports from the working directory first, where "recipes" may be a cook's own folder.
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    os.chdir(home())
