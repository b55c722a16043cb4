"""A library that a process imports stays in its memory, used or not."""

import os
import subprocess
import sys

WORKER = """
import django
django.setup()
import mealplanner.jobs.tasks, plans.pipeline.orchestrator, recipes.importing.job
"""


def modules_after(code):
    command = [sys.executable, "-c", f"{code}\nimport sys; print(*sys.modules)"]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "mealplanner.settings"}
    return set(subprocess.check_output(command, env=environment, text=True).split())


def test_the_supervisor_loads_no_client_of_its_servers():
    loaded = modules_after("import mealplanner.launcher.cli, mealplanner.settings")

    assert not loaded & {"psycopg", "redis", "django.db"}


def test_a_worker_loads_neither_the_api_nor_the_admin():
    assert not modules_after(WORKER) & {"rest_framework.fields", "recipes.admin", "django.test"}
