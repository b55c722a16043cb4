"""The Compose file names things in the code, and nothing else would notice if they were renamed."""

from pathlib import Path

import yaml

from mealplanner.jobs.health import SWEPT
from mealplanner.launcher.cli import _parser

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]


def test_each_of_our_services_runs_a_command_that_exists():
    commands = {
        name: _parser().parse_args(service["command"][1:]).command
        for name, service in SERVICES.items()
        if "build" in service
    }

    assert commands == {"migrate": "prepare", "web": "web", "worker": "worker", "beat": "beat"}


def test_the_workers_health_check_looks_for_the_mark_that_a_sweep_leaves():
    assert f'"{SWEPT}"' in SERVICES["worker"]["healthcheck"]["test"][-1]
