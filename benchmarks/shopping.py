"""Build 42-meal shopping lists from published recipes, on a real `mealplanner up`.

    python -m benchmarks.shopping DATA_FILE [--weeks N]

Each week is a plan of seven days and six meals whose recipes are drawn at random from the file.
It fails if a food is on two lines, or a median misses its target.
"""

import argparse
import datetime as dt
import json
import random
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

import httpx2

from benchmarks.library_plan import MONDAY, wait_until_idle
from benchmarks.published_week import as_recipe
from recipes.foods import distinctions_of, load_catalogue, read_line
from tests.launcher.installation import Installation

MEALS = 42
TARGET_BUILD_MS = 300
TARGET_TICK_MS = 30


def ask(api: httpx2.Client, method: str, path: str, body: Any = None) -> tuple[Any, float]:
    """The answer, and the milliseconds that it took."""
    started = time.perf_counter()
    answer = api.request(method, path, json=body)
    taken = (time.perf_counter() - started) * 1000
    if not answer.is_success:
        raise SystemExit(f"{method} {path} was refused: {answer.text}")
    return answer.json(), taken


def plan_of(api: httpx2.Client, rows: list[dict[str, Any]], start: dt.date) -> int:
    plan = ask(api, "POST", "/api/meal-plans", {"start_date": str(start), "meals_per_day": 6})[0]["plan"]
    for slot, row in zip(plan["slots"], rows, strict=True):
        recipe = ask(api, "POST", "/api/recipes", as_recipe(row))[0]
        change = {"recipe_id": recipe["id"], "servings": 4, "confirm_unverified": True}
        ask(api, "PATCH", f"/api/meal-plans/{plan['id']}/slots/{slot['id']}", change)
    return int(plan["id"])


def repeated(items: list[dict[str, Any]]) -> list[str]:
    """Each line's name is read afresh, so that two spellings of one food count as a repeat."""
    things = Counter(product_of(item["food"]) for item in items)
    return [str(thing) for thing, count in things.items() if count > 1]


def product_of(name: str) -> object:
    """Smoked bacon and low-sodium stock are products of their own."""
    catalogue = load_catalogue()
    line = read_line(name, catalogue)
    if not (line.recognized and line.food):
        return name.casefold()
    kinds = distinctions_of(line, catalogue.foods[line.food], catalogue)
    return line.foods, line.allergens, line.may_contain, line.diets, tuple(kinds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--weeks", type=int, default=5, choices=range(1, 100), metavar="N")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.data.read_text().splitlines()]
    rows, rng = [row for row in rows if row.get("ingredients") and row.get("title")], random.Random(0)
    weeks = [rng.sample(rows, MEALS) for _ in range(options.weeks)]
    builds, ticks, repeats = [], [], 0
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        site.start()
        headers = {"Authorization": f"Bearer {site.add_user('shopper')}", "Prefer": "wait=60"}
        address = f"http://127.0.0.1:{site.port}"
        with httpx2.Client(base_url=address, headers=headers, timeout=90, trust_env=False) as api:
            plans = [plan_of(api, week, MONDAY + dt.timedelta(weeks=n)) for n, week in enumerate(weeks)]
            wait_until_idle(site)
            for plan_id, week in zip(plans, weeks, strict=True):
                made, taken = ask(api, "POST", "/api/grocery-lists", {"plan_id": plan_id})
                items, twice = made["items"], len(repeated(made["items"]))
                builds.append(taken)
                repeats += twice
                for item in items[:20]:
                    path = f"/api/grocery-lists/{made['id']}/items/{item['id']}"
                    ticks.append(ask(api, "PATCH", path, {"checked": True})[1])
                lines = sum(len(row["ingredients"]) for row in week)
                other = sum(item["aisle"] == "Other" for item in items)
                print(
                    f"{lines} lines became {len(items)} in {taken:.0f} ms: "
                    f"{other} under Other, {twice} foods on two lines."
                )
    print(f"Medians: a list in {median(builds):.0f} ms, a tick in {median(ticks):.0f} ms.")
    if repeats or median(builds) > TARGET_BUILD_MS or median(ticks) > TARGET_TICK_MS:
        raise SystemExit(f"Missed: the targets are no repeats, {TARGET_BUILD_MS} ms and {TARGET_TICK_MS} ms.")


if __name__ == "__main__":
    main()
