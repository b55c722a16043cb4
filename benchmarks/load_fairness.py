"""Whether one household's heavy use holds up the rest. Each measure yields the targets that it missed."""

import datetime as dt
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median
from typing import Any

from benchmarks import load_rows
from benchmarks.load_home import Cook, Home, Visitor
from benchmarks.load_rows import rows, wait_until_idle

ADDITIONS, ROUNDS, TARGET_SLOWEST_READ_MS = 16, 3, 1000
SMALL, LARGE, TARGET_FITS_RATIO = 500, 5_000, 4
TARGET_RESTART_SECONDS = 15


def neighbours(home: Home) -> Iterator[str]:
    """One household plans a month again and adds to its pantry, while another reads its week."""
    busy, quiet = home.originals[1], home.originals[3]
    first = dt.datetime.now(dt.UTC).date() + dt.timedelta(days=14)
    dates = {"start_date": str(first), "end_date": str(first + dt.timedelta(days=30))}
    month = dates | {"meals_per_day": 6, "source": "library"}
    plan = _ask(home, busy, "/api/meal-plans", month)["plan"]
    week = f"/api/meal-plans/{quiet.plan_id}"
    with closing(Visitor(home.site)) as visitor, ThreadPoolExecutor(1 + ADDITIONS) as threads:
        alone = median(visitor.milliseconds(quiet, week) for _ in range(9))
        reads, additions, replans = [], [], []
        for _ in range(ROUNDS):
            replan = threads.submit(_seconds, home, busy, f"/api/meal-plans/{plan['id']}/replan", {})
            time.sleep(0.2)
            adding = [
                threads.submit(_seconds, home, busy, "/api/pantry", {"lines": ["100 g rice"]})
                for _ in range(ADDITIONS)
            ]
            while not all(each.done() for each in (replan, *adding)):
                reads.append(visitor.milliseconds(quiet, week))
                time.sleep(0.1)
            additions += [each.result() for each in adding]
            replans.append(replan.result())
    print(
        f"  {len(plan['slots'])} meals planned again: median {median(replans):.1f} s\n"
        f"  {len(additions)} pantry additions: median {median(additions):.1f} s,"
        f" slowest {max(additions):.1f} s\n"
        f"  another household's week: {alone:.0f} ms alone; meanwhile median {median(reads):.0f} ms,"
        f" slowest {max(reads):.0f} ms; target {TARGET_SLOWEST_READ_MS} ms"
    )
    if max(reads) > TARGET_SLOWEST_READ_MS:
        yield "a neighbour's read"


def fits(home: Home) -> Iterator[str]:
    cook, medians = home.originals[2], []
    for size in (SMALL, LARGE):
        _grow_library(home, cook, size)
        with closing(Visitor(home.site)) as visitor:
            first, *later = (visitor.milliseconds(cook, "/api/recipes?fits=true") for _ in range(16))
            plain = median(visitor.milliseconds(cook, "/api/recipes") for _ in range(15))
        medians.append(median(later))
        print(
            f"  {size:,} recipes: {medians[-1]:.0f} ms; the first {first:.0f} ms; unfiltered {plain:.0f} ms"
        )
    print(f"  {medians[1] / medians[0]:.1f} times as long; target {TARGET_FITS_RATIO}")
    if medians[1] > TARGET_FITS_RATIO * medians[0]:
        yield "fits=true"


def rereading(home: Home) -> Iterator[str]:
    site, cook = home.site, home.originals[2]
    household = _grow_library(home, cook, LARGE)
    recipe = {"title": "Zorble rice", "servings": 2, "ingredients": ["200 g rice", "2 tbsp zorble"]}
    _ask(home, cook, "/api/recipes", recipe | {"instructions": [{"instruction": "Boil."}]})
    wait_until_idle(site)
    ((before,),), started = rows(site, "SELECT now()"), time.monotonic()
    _ask(home, cook, "/api/teachings/names", {"phrase": "zorble", "foods": ["tahini"]})
    wait_until_idle(site)
    ((count,),) = rows(site, "SELECT count(*) FROM recipes_recipe WHERE updated_at > %s", before)
    print(f"  teaching a name: {count:,} of {LARGE:,} read again, in {time.monotonic() - started:.1f} s")
    if count > 1:
        yield "teaching a name"

    with load_rows.connect(site) as database:
        database.execute(
            "UPDATE recipes_recipe SET analysed_with = 'older' WHERE coalesce(household_id, 0) IN (0, %s)",
            [household],
        )
    site.stop()
    started = time.monotonic()
    site.start()
    ready = time.monotonic() - started
    with closing(Visitor(site)) as visitor:
        week = visitor.milliseconds(cook, f"/api/meal-plans/{cook.plan_id}")
    wait_until_idle(site)
    print(
        f"  a start with a new catalogue: ready in {ready:.1f} s; target {TARGET_RESTART_SECONDS} s."
        f" The first week took {week:.0f} ms, and all was read after {time.monotonic() - started:.0f} s"
    )
    if ready > TARGET_RESTART_SECONDS:
        yield "a start with a new catalogue"


def _grow_library(home: Home, cook: Cook, size: int) -> int:
    """Returns the household's id."""
    ((household,),) = rows(home.site, "SELECT household_id FROM plans_mealplan WHERE id = %s", cook.plan_id)
    missing = size - _ask(home, cook, "/api/recipes")["count"]
    if missing > 0:
        load_rows.give_recipes(home.site, households=[household], each=missing)
        load_rows.settle(home.site)
    return household


def _ask(home: Home, cook: Cook, path: str, body: Any = None) -> Any:
    with closing(Visitor(home.site)) as visitor:
        return visitor.ask(cook, path, body)


def _seconds(home: Home, cook: Cook, path: str, body: Any) -> float:
    started = time.monotonic()
    _ask(home, cook, path, body)
    return time.monotonic() - started
