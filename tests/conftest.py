"""Tests run against real servers, which start when the first test needs them.

Tests commit, as the product does, so that workers and threads see their rows. Each makes its own
household, and what it made is deleted afterwards. The starter library is loaded once.
"""

import atexit
import os
import shutil
import tempfile

import django
import hypothesis
import pytest

_KEPT = ("MEALPLANNER_CACHE", "MEALPLANNER_CONDA_CHANNEL", "MEALPLANNER_CHROMIUM")
for _name in list(os.environ):
    if _name.startswith(("MEALPLANNER_", "OPENAI_", "DATABASE_URL", "REDIS_URL")) and _name not in _KEPT:
        del os.environ[_name]
_home = tempfile.mkdtemp(prefix="mealplanner-home-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ |= {"MEALPLANNER_HOME": _home, "DJANGO_SETTINGS_MODULE": "mealplanner.settings"}
os.environ["MEALPLANNER_OFFLINE"] = "1"
django.setup()

# Every run draws the same examples, and a busy machine fails none.
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None)
hypothesis.settings.load_profile("seeded")

pytest_plugins = [
    "tests.fixtures.clock",
    "tests.fixtures.browser",
    "tests.fixtures.database",
    "tests.fixtures.people",
    "tests.fixtures.model",
    "tests.stand_ins.websites",
    "tests.fixtures.furnished",
]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """In CI a skipped test is a failed one: a missing browser or worker must not pass unseen."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
    return report
