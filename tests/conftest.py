"""Tests run against real servers, which start when the first test needs them.

Tests commit, as the product does, so that workers and threads see their rows. Each makes its own
household, and what it made is deleted afterwards. The starter library is loaded once a run.
"""

import atexit
import gc
import os
import shutil
import tempfile

import django
import hypothesis
import pytest
from django.conf import settings

_KEPT = ("MEALPLANNER_CACHE", "MEALPLANNER_CONDA_CHANNEL", "MEALPLANNER_CHROMIUM")
for _name in list(os.environ):
    if _name.startswith(("MEALPLANNER_", "OPENAI_", "DATABASE_URL", "REDIS_URL")) and _name not in _KEPT:
        del os.environ[_name]
_home = tempfile.mkdtemp(prefix="mealplanner-home-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ |= {"MEALPLANNER_HOME": _home, "DJANGO_SETTINGS_MODULE": "mealplanner.settings"}
os.environ["MEALPLANNER_OFFLINE"] = "1"
# Container images often set this, and then each of the many processes that tests start compiles the product.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# As the `mealplanner` command does.
gc.set_threshold(20_000)
django.setup()
# Otherwise each new test client lists every static file before its first request.
settings.WHITENOISE_AUTOREFRESH = True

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

# Long tests start first, so that no process is left to finish one alone. The very first needs no prepared
# home, and so has work to do while the second prepares it.
_FIRST = (
    "launcher/test_up.py",
    "quarter/",
    "browser/",
    "faults/",
    "launcher/",
    "web/",
    "groceries/",
    "plans/",
)


def pytest_collection_modifyitems(items):
    def place(item):
        places = (n for n, start in enumerate(_FIRST) if item.nodeid.startswith(f"tests/{start}"))
        return next(places, len(_FIRST))

    items.sort(key=place)


def pytest_collection_finish():
    # Thousands of tests and all their imports stay for the whole run, so the collector need not walk them.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """In CI a skipped test is a failed one: a missing browser or worker must not pass unseen."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
    return report
