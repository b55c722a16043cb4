"""Make plans on real processes while they are killed, frozen and restarted at random.

    python -m benchmarks.faults [--plans N] [--at-once N] [--seed N] [--minutes N]

Web, beat and two workers are the `mealplanner` command as shipped, with its 15-second lease. The model is
the tests' stand-in. It fails if a promise is broken, or if work took over 30 s to resume.
"""

import argparse
import datetime as dt
import os
import random
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

from tests.faults import promises
from tests.faults.cooks import Cook
from tests.faults.stack import Stack, running_stack
from tests.stand_ins import openai_replies as replies

TARGET_SECONDS = 30
LEASE = dt.timedelta(seconds=15)
FREEZE_SECONDS = 22
MODEL_TIMEOUT = 10
# For the last plans to end in: longer than a stuck job takes to fail.
GRACE_SECONDS = 400
# Out of every 1,000 calls.
MODEL_FAULTS = {
    "hang": (replies.HANG, 10),
    "truncate": (replies.TRUNCATE, 20),
    "refuse": (replies.REFUSE, 20),
    "rate limit": (replies.rate_limited(1), 20),
    "server error": (replies.SERVER_ERROR, 20),
    "out of credit": (replies.OUT_OF_CREDIT, 5),
}


class Storm:
    """Deals faults like cards, so that every kind comes up before any comes again."""

    def __init__(self, stack: Stack, seed: int) -> None:
        self.stack = stack
        self.cooks: list[Cook] = []
        self.dealt: Counter[str] = Counter()
        self.model_faults: list[str] = []
        self.server_errors = 0
        self._rng, self._model_rng = random.Random(seed), random.Random(seed + 1)
        self._to_workers = self._deal(self.kill_worker, self.kill_worker, self.freeze_worker)
        self._to_the_rest = self._deal(
            self.flush_redis,
            self.kill_redis,
            self.restart_postgres,
            self.crash_postgres,
            self.duplicate_messages,
            self.cancel_and_retry,
        )
        self._frozen: Any = None
        self._thaw_at = 0.0
        self._next_at = time.monotonic() + 3
        for purpose in ("plan_draft", "recipe", "planner"):
            stack.model.always(purpose, self._reply)

    def blow(self) -> None:
        if self._frozen and self._thaw_at < time.monotonic():
            self.stack.thaw(self._frozen)
            self._frozen = None
        if time.monotonic() < self._next_at:
            return
        # One worker always stays, or the figures would measure how long a new one takes to start.
        spare = not self._frozen and all(self.stack.sessions(worker) for worker in self.stack.workers)
        fault = next(self._to_workers if spare and self._rng.random() < 0.6 else self._to_the_rest)
        fault()
        self.dealt[fault.__name__.replace("_", " ")] += 1
        self._next_at = time.monotonic() + self._rng.uniform(3, 9)

    def kill_worker(self) -> None:
        self.stack.kill(self._rng.choice(self.stack.workers))
        self.stack.add_worker()

    def freeze_worker(self) -> None:
        self._frozen, self._thaw_at = self._rng.choice(self.stack.workers), time.monotonic() + FREEZE_SECONDS
        self.stack.freeze(self._frozen)

    def flush_redis(self) -> None:
        self.stack.tell_redis("FLUSHALL")

    def kill_redis(self) -> None:
        with self.stack.redis_down():
            time.sleep(2)

    def restart_postgres(self) -> None:
        with self.stack.postgres_down():
            time.sleep(1)

    def crash_postgres(self) -> None:
        with self.stack.postgres_down(signal.SIGQUIT):
            time.sleep(1)

    def duplicate_messages(self) -> None:
        self.stack.send_again(5)

    def cancel_and_retry(self) -> None:
        for cook in self.under_way()[-3:]:
            # 409: it finished in the meantime.
            for action in ("cancel", "retry"):
                self.server_errors += cook.request("POST", f"/api/jobs/{cook.job_id}/{action}")[0] >= 500

    def under_way(self) -> list[Cook]:
        busy = self.stack.sql("SELECT id FROM jobs_job WHERE status IN ('queued', 'running', 'parked')")
        ids = {job.id for job in busy}
        return [cook for cook in self.cooks if cook.job_id in ids]

    def _deal(self, *faults: Callable[[], None]) -> Iterator[Callable[[], None]]:
        while True:
            yield from self._rng.sample(faults, len(faults))

    def _reply(self, request: Any) -> Any:
        weights = [weight for _, weight in MODEL_FAULTS.values()]
        (name,) = self._model_rng.choices([*MODEL_FAULTS, ""], [*weights, 1000 - sum(weights)])
        if name:
            self.model_faults.append(name)
        return replies.Slow(self._model_rng.uniform(0.5, 2), MODEL_FAULTS[name][0] if name else replies.GOOD)


def pauses(stack: Stack, cook: Cook) -> Iterator[tuple[bool, float]]:
    """For each claim: whether it followed an interruption, and how long the job had been idle."""
    latest: dict[int, Any] = {}
    for move in promises.moves(stack, cook):
        before, latest[move.job] = latest.get(move.job), move
        if move.became != "running":
            continue
        if move.was == "running":
            yield True, (move.at - (move.was_due - LEASE)).total_seconds()
        elif before and before.was == "running":
            yield True, (move.at - (before.was_due - LEASE)).total_seconds()
        else:
            yield False, (move.at - move.was_due).total_seconds()


def make_plans(storm: Storm, *, plans: int, at_once: int, seed: int, minutes: float) -> None:
    rng, last_orders = random.Random(seed + 2), time.monotonic() + 60 * minutes
    while time.monotonic() < last_orders + GRACE_SECONDS:
        busy, more = storm.under_way(), len(storm.cooks) < plans and time.monotonic() < last_orders
        if not (busy or more):
            return
        if more and len(busy) < at_once:
            planner = rng.choices(["auto", "agent"], [9, 1])[0]
            # A server error here ends the run: Postgres is up whenever a request is sent.
            storm.cooks.append(next(storm.stack.cooks).ask(rng.choice([2, 3, 4, 5, 9]), planner=planner))
        else:
            time.sleep(0.2)
        storm.blow()


def report(storm: Storm) -> bool:
    stack, cooks = storm.stack, storm.cooks
    broken = Counter(promise for cook in cooks for promise in promises.broken_promises(stack, cook))
    waits = [pause for cook in cooks for pause in pauses(stack, cook)]
    resumed = [seconds for interrupted, seconds in waits if interrupted]
    queued = [seconds for interrupted, seconds in waits if not interrupted]
    figures = {
        "Faults": dict(storm.dealt),
        "Model faults": dict(Counter(storm.model_faults)),
        "Plans": dict(stack.sql("SELECT status, count(*) FROM jobs_job WHERE kind = 'plan' GROUP BY 1")),
        "Plans interrupted": sum(bool(promises.interruptions(stack, cook)) for cook in cooks),
        "Meals": dict(stack.sql("SELECT source, count(*) FROM plans_dish WHERE role = 'main' GROUP BY 1")),
        "Calls": sum(len(promises.calls(stack, cook)) for cook in cooks),
        "Calls repeated": sum(promises.repeats(stack, cook) for cook in cooks),
        "Broken promises": dict(broken),
        "Server errors": storm.server_errors,
        "Jobs resumed": len(resumed),
        "Seconds to resume, median": round(median(resumed or [0]), 1),
        "Seconds to resume, longest": round(max(resumed, default=0), 1),
        "Seconds in the queue, longest": round(max(queued, default=0), 1),
    }
    for name, figure in figures.items():
        print(f"{name}: {figure}")
    return not broken and not storm.server_errors and max(resumed + queued) <= TARGET_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plans", type=int, default=200)
    parser.add_argument("--at-once", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=30, help="start no plan after this long")
    asked = parser.parse_args()
    timeout = str(MODEL_TIMEOUT)
    with running_stack(households=asked.plans, durable=True, MEALPLANNER_MODEL_TIMEOUT=timeout) as stack:
        storm, started = Storm(stack, asked.seed), time.monotonic()
        make_plans(storm, plans=asked.plans, at_once=asked.at_once, seed=asked.seed, minutes=asked.minutes)
        print(f"{time.monotonic() - started:.0f} s, at a load average of {os.getloadavg()[1]:.1f}")
        return 0 if report(storm) else 1


if __name__ == "__main__":
    raise SystemExit(main())
