import os

import pytest

from tests.faults.stack import running_stack
from tests.launcher.installation import wait_for

MODEL_CONCURRENCY = 8


@pytest.fixture(scope="module")
def shared_stack(prepared_home):
    # A busy machine gets a longer lease, or its own pauses would pass for dead workers.
    busy = os.getloadavg()[0] / (os.cpu_count() or 1)
    with running_stack(
        households=60,
        prepared=prepared_home,
        lease=min(15, 3 * max(1, busy)),
        MEALPLANNER_MODEL_CONCURRENCY=str(MODEL_CONCURRENCY),
        MEALPLANNER_MODEL_TIMEOUT="600",
    ) as stack:
        yield stack


@pytest.fixture
def stack(shared_stack):
    """Left as it was found, even by a test that fails: no traps, scripts, frozen workers or jobs."""
    stack = shared_stack
    stack.two_workers()
    yield stack
    print(stack.logs())
    stack.open_traps()
    stack.model._scripts.clear()
    stack.model._standing.clear()
    for worker in stack.workers:
        stack.thaw(worker)
    stack.sql("UPDATE jobs_job SET status = 'cancelled' WHERE status IN ('queued', 'running', 'parked')")
    wait_for(lambda: not stack.model.at_once)
    assert stack.model.complaints == []


@pytest.fixture
def cook(stack):
    return next(stack.cooks)


@pytest.fixture
def half_written(stack, cook):
    """Starts a plan of four recipes: two get saved, and two calls stay in flight until `reply` lets go."""

    def start(reply):
        stack.model.script("recipe", None, None, reply, reply)
        before = len(stack.model.requests("recipe"))
        cook.ask(4)
        wait_for(lambda: cook.job()["done"] >= 2 and len(stack.model.requests("recipe")) >= before + 4)
        return cook

    return start
