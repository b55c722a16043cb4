"""The product's settings, with less waiting."""

import os

from mealplanner.settings import *  # noqa: F403
from mealplanner.settings import DATABASES

JOB_LEASE_SECONDS = float(os.environ["SHORT_LEASE_SECONDS"])
JOB_SWEEP_SECONDS = 0.4
# Stated, since it would otherwise grow with the long timeout that lets tests hold calls open.
JOB_PATIENCE_SECONDS = 300.0
# A dozen jobs are held inside their transactions at once, each with its heartbeat behind it.
DATABASES["default"]["OPTIONS"]["pool"]["max_size"] = 48
