"""Time 21 meals from the library, request to done, on a real `mealplanner up` with no model.

    python -m benchmarks.library_plan [--runs N] [--times N]

It plans from the starter recipes, adds variants of them in SQL until the library is
`--times` as large, and plans again. It fails if a median misses its target.
"""

import argparse
import datetime as dt
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.load_rows import give_recipes, rows, settle, wait_until_idle
from benchmarks.published_week import post
from recipes.starter import read_starter
from tests.launcher.installation import Installation

TARGET_SECONDS = 1.0
TARGET_RATIO = 2.0
MONDAY = dt.date(2031, 3, 3)


def time_plan(site: Installation, token: str, start: dt.date) -> float:
    asked = {"meals_per_day": 3, "start_date": str(start), "constraints": {"allergens": ["peanuts"]}}
    status, week, seconds = post(site, token, "/api/meal-plans", asked)
    if status != 201 or sum(slot["recipe_id"] is not None for slot in week["plan"]["slots"]) != 21:
        raise SystemExit(f"The plan was not filled: {status} {week.get('job', week)}\n{site.output}")
    return seconds


def measure(site: Installation, token: str, size: int, runs: int) -> float:
    wait_until_idle(site)
    first, *rest = [time_plan(site, token, MONDAY + dt.timedelta(weeks=n)) for n in range(runs + 1)]
    print(
        f"{size:,} recipes: median {median(rest):.2f} s of {runs} ({min(rest):.2f} to {max(rest):.2f}), "
        f"after a first plan of {first:.2f} s."
    )
    return median(rest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=9, choices=range(1, 100), metavar="N")
    parser.add_argument("--times", type=int, default=10, choices=range(2, 100), metavar="N")
    options = parser.parse_args()
    size = len(list(read_starter()))
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        site.start()
        small = measure(site, site.add_user("few"), size, options.runs)
        token, started = site.add_user("many"), time.perf_counter()
        ((household,),) = rows(site, "SELECT household_id FROM households_user WHERE username = 'many'")
        give_recipes(site, households=[household], each=size * (options.times - 1))
        settle(site)
        print(f"Added {size * (options.times - 1):,} recipes in {time.perf_counter() - started:.0f} s.")
        large = measure(site, token, size * options.times, options.runs)
    print(f"{options.times} times the recipes take {large / small:.2f} times as long.")
    if small > TARGET_SECONDS or large > TARGET_RATIO * small:
        raise SystemExit(f"Missed: the targets are {TARGET_SECONDS:g} s and {TARGET_RATIO:g} times.")


if __name__ == "__main__":
    main()
