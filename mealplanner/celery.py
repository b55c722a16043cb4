"""Celery only carries "look at job N". All state, retries and results live in Postgres."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mealplanner.settings")

app = Celery("mealplanner", include=["mealplanner.jobs.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # Publishing must fail at once while Redis is down: the sweeper publishes again later.
    broker_transport_options={"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 5},
    task_publish_retry=False,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    beat_schedule={
        "sweep": {"task": "jobs.sweep", "schedule": settings.JOB_SWEEP_SECONDS, "options": {"expires": 10}},
        "prune": {"task": "jobs.prune", "schedule": 3600, "options": {"expires": 600}},
    },
)
