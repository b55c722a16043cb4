"""What each of the web server's processes does before it serves."""

import gc
import logging
import multiprocessing
import os
import threading
from multiprocessing.process import BaseProcess

from django.core.handlers.asgi import ASGIHandler

from mealplanner.launcher.memory import collect_seldom
from mealplanner.logs import worth_logging


def application() -> ASGIHandler:
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    collect_seldom()
    from mealplanner import asgi
    from recipes.foods import load_catalogue

    logging.getLogger("django.request").addFilter(worth_logging)
    # Now, or each of the first visitors would load it at once.
    load_catalogue()
    # What is loaded by now stays for good, and the collector need not walk it again and again.
    gc.freeze()
    return asgi.application


def _end_with(parent: BaseProcess) -> None:
    """A killed uvicorn leaves its processes running, and they would keep the port from the next one."""
    parent.join()
    os._exit(1)
