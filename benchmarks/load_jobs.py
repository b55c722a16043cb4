"""Many plans at once, and many people watching them. Each measure yields the targets that it missed."""

import signal
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import redis

from benchmarks.load_home import Cook, Home, Visitor
from benchmarks.load_reads import spread
from benchmarks.load_rows import rows, wait_until_idle
from mealplanner.home import stored_urls
from mealplanner.launcher.processes import ending_with_us
from tests.launcher.installation import Installation, wait_for
from tests.stand_ins.openai_replies import GOOD, Held

CONCURRENCY = 42
HOUSEHOLDS, MEALS, TARGET_RATIO = 50, 21, 1.3
STREAMS, WATCHED_PLANS = 200, 10

_UNDER_WAY = "SELECT 1 FROM jobs_job WHERE id = ANY(%s) AND finished_at IS NULL LIMIT 1"
_WRITTEN = """SELECT count(DISTINCT recipe_id) FROM plans_dish JOIN plans_slot AS s ON s.id = slot_id
                JOIN plans_mealplan AS p ON p.id = plan_id
                JOIN jobs_job AS j ON j.id = job_id
               WHERE job_id = ANY(%s) AND source = 'generated' AND j.status = 'done' GROUP BY job_id"""


def plans(home: Home, *, delay: float) -> Iterator[str]:
    home.grow_to(1_000)
    site, model = home.site, home.model
    with _second_worker(site):
        model.delay, model.most_at_once, earlier = delay, 0, len(model.requests())
        started = time.monotonic()
        with ThreadPoolExecutor(HOUSEHOLDS) as threads:
            jobs = list(threads.map(lambda cook: _ask(site, cook, meals=3), home.cooks(HOUSEHOLDS)))
        while rows(site, _UNDER_WAY, jobs) and time.monotonic() - started < 600:
            time.sleep(0.5)
        seconds, model.delay = time.monotonic() - started, 0
        wait_until_idle(site)
    whole = rows(site, _WRITTEN, jobs).count((MEALS,))
    # From the calls that are needed, not those that were made: a repeated call must not raise the floor.
    floor = HOUSEHOLDS * (1 + MEALS) * delay / CONCURRENCY
    print(
        f"  {whole} of {HOUSEHOLDS} plans have {MEALS} new recipes, after {seconds:.1f} s:"
        f" {len(model.requests()) - earlier:,} calls of {delay:g} s, at most {model.most_at_once} at once\n"
        f"  {seconds / floor:.2f} times the {floor:.1f} s that the limit allows; target {TARGET_RATIO}"
    )
    if whole < HOUSEHOLDS or seconds > TARGET_RATIO * floor or model.most_at_once > CONCURRENCY:
        yield f"{HOUSEHOLDS} plans at once"


def streams(home: Home) -> Iterator[str]:
    """The streams follow plans whose model has not answered yet. Then it does, and each must say so."""
    home.grow_to(1_000)
    site, draft = home.site, Held()
    home.model.always("plan_draft", draft)
    # From the far end of the sample: `plans` would find these households' new recipes in their libraries.
    cooks = home.cooks(HOUSEHOLDS + WATCHED_PLANS)[HOUSEHOLDS:]
    watched = [(cook, _ask(site, cook, meals=1)) for cook in cooks]
    with ExitStack() as connections:
        before = _time_pages(home)
        opened = [
            connections.enter_context(closing(Visitor(site))).open(cook, f"/api/jobs/{job}/events")
            for cook, job in watched * (STREAMS // WATCHED_PLANS)
        ]
        during = _time_pages(home)
        still_open = len(rows(site, _UNDER_WAY.removesuffix("LIMIT 1"), [job for _, job in watched]))
        home.model.always("plan_draft", GOOD)
        draft.release.set()
        complete = sum(b"event: complete" in stream.read() for stream in opened)
    wait_until_idle(site)
    print(f"  pages with no stream: {spread(before)}\n  pages with {len(opened)} streams: {spread(during)}")
    print(f"  {complete} streams then ran to the end of their plans")
    if complete < STREAMS or still_open < WATCHED_PLANS:
        yield f"{STREAMS} open streams"


def _time_pages(home: Home) -> list[float]:
    with closing(Visitor(home.site)) as visitor:
        return [
            visitor.milliseconds(cook, path)
            for cook in home.originals * 3
            for path in (f"/plans/{cook.plan_id}", f"/lists/{cook.list_id}", "/recipes")
        ]


def _ask(site: Installation, cook: Cook, *, meals: int) -> int:
    with closing(Visitor(site)) as visitor:
        asked = {"meals_per_day": meals, "source": "new"}
        return visitor.ask(cook, "/api/meal-plans", asked, wait=0)["job"]["id"]


@contextmanager
def _second_worker(site: Installation) -> Iterator[None]:
    listening = _workers(site)
    with (
        (site.folder / "second-worker").open("w") as output,
        subprocess.Popen(
            [site.command, "worker"],
            cwd=site.folder,
            env=site.environment,
            stdout=output,
            stderr=subprocess.STDOUT,
            preexec_fn=ending_with_us(signal.SIGTERM),
        ) as worker,
    ):
        try:
            wait_for(lambda: _workers(site) > listening)
            yield
        finally:
            worker.terminate()


def _workers(site: Installation) -> int:
    """How many clients of Redis are waiting for a message."""
    with redis.Redis.from_url(stored_urls(site.home)["redis"]) as server:
        return sum(client["cmd"] == "brpop" for client in server.client_list())
