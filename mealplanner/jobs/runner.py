"""Runs one job. A handler takes the Lease, and ends by calling its `finish`, `fail`, `park` or `wait`."""

import logging
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.utils.module_loading import import_string

from mealplanner import logs
from mealplanner.database import count_against, lost_a_race, release_connection
from mealplanner.jobs.lease import LeaseLost, claim
from mealplanner.jobs.sweeper import FRUITLESS_CLAIMS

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
        # The next claim reads the rows afresh. If that keeps failing too, it was no race.
        at_once = lost_a_race(error) and lease.job.fruitless_claims <= FRUITLESS_CLAIMS
        if at_once:
            log.info("%s used a row that was deleted meanwhile, and repeats its step.", lease.job)
        else:
            log.exception("%s hit an error, and will be tried again.", lease.job)
        release_connection()
        # If this fails too, the lease runs out, to the same effect.
        with suppress(LeaseLost, Error):
            lease.give_back(type(error).__name__, at_once=at_once)
    finally:
        count_against(None)
        logs.job_id.reset(in_logs)
