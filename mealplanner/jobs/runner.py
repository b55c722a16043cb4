"""Runs one job. A handler takes the Lease, and ends by calling its `finish`, `fail`, `park` or `wait`."""

import logging
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.utils.module_loading import import_string

from mealplanner import logs
from mealplanner.database import count_against, release_connection
from mealplanner.jobs.lease import LeaseLost, claim

log = logging.getLogger(__name__)


def run(job_id: int) -> None:
    lease = claim(job_id)
    if lease is None:
        return
    in_logs = logs.job_id.set(job_id)
    try:
        with lease.kept_alive():
            import_string(settings.JOB_HANDLERS[lease.job.kind])(lease)
    except LeaseLost:
        log.info("Left %s: it was cancelled or taken over.", lease.job)
    except Exception as error:
        log.exception("%s hit an error, and will be tried again.", lease.job)
        release_connection()
        # If this fails too, the lease runs out, to the same effect.
        with suppress(LeaseLost, Error):
            lease.give_back(type(error).__name__)
    finally:
        count_against(None)
        logs.job_id.reset(in_logs)
