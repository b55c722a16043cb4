"""One of two installations that are compared: a family, its recipes, and what it does with them."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from typing import Any

from benchmarks.load_home import PANTRY, Cook, Visitor
from benchmarks.load_reads import CLIENTS, SEARCHES
from benchmarks.published_week import as_recipe
from tests.launcher.installation import Installation

RECIPES, MEALS = 200, 21
FAMILY = [
    {"name": "Ana"},
    {"name": "Ben"},
    {"name": "Mia", "allergens": ["peanuts"], "portion": 0.6},
    {"name": "Tom", "portion": 0.5},
]


class Side:
    """Each action does its work `count` times, and gives the milliseconds that each time took."""

    def __init__(self, name: str, site: Installation) -> None:
        self.name, self.site = name, site
        self.searches = cycle(SEARCHES)
        self.pages: Iterator[str] = iter(())
        self.cook = Cook("", 0, 0)
        self.ticks: Iterator[tuple[int, bool]] = iter(())
        # Paths to delete once the clock has stopped, so that every round meets the same home.
        self.made: list[str] = []

    def ask(self, path: str, body: Any = None, *, method: str = "") -> Any:
        return self._timed(path, body, method=method)[0]

    def move_in(self, rows: list[dict[str, Any]]) -> None:
        """The token is saved last, and marks a home that a later run can use as it is."""
        saved = self.site.folder / "token"
        if saved.exists():
            self.cook = Cook(saved.read_text(), 0, 0)
            return
        self.cook = Cook(self.site.add_user(f"cook{time.time_ns()}"), 0, 0)
        self.ask("/api/household", {"members": FAMILY}, method="PATCH")
        self.ask("/api/pantry", {"lines": PANTRY})
        for row in rows[:RECIPES]:
            self.ask("/api/recipes", as_recipe(row))
        saved.write_text(self.cook.token)

    def dinners(self) -> dict[str, int]:
        """The ids of those that everyone can eat, by title."""
        found: dict[str, int] = {}
        page = 1
        while True:
            answer = self.ask(f"/api/recipes?fits=true&meal_type=dinner&page={page}")
            found |= {recipe["title"]: recipe["id"] for recipe in answer["results"]}
            if not answer["next"]:
                return found
            page += 1

    def accept_week(self, recipe_ids: list[int]) -> None:
        """Both sides are given the same dishes, since a list's cost goes by its lines."""
        for kind in ("grocery-lists", "meal-plans"):
            self.made += [f"/api/{kind}/{old['id']}" for old in self.ask(f"/api/{kind}")["results"]]
        self.tidy()
        plan = self.ask("/api/meal-plans", {"meals_per_day": 3})["plan"]
        path = f"/api/meal-plans/{plan['id']}"
        for slot, recipe_id in zip(plan["slots"], recipe_ids, strict=True):
            dish = {"recipe_id": recipe_id, "confirm_unverified": True}
            self.ask(f"{path}/slots/{slot['id']}", dish, method="PATCH")
        self.ask(f"{path}/accept", {})
        shopping = self.ask("/api/grocery-lists", {"plan_id": plan["id"]})
        self.cook = Cook(self.cook.token, plan["id"], shopping["id"])
        self.ticks = cycle([(item["id"], ticked) for item in shopping["items"] for ticked in (True, False)])
        print(f"{self.name}: the week's list has {len(shopping['items'])} items.", flush=True)

    def can_import(self, url: str) -> bool:
        result = self.ask("/api/recipes/import", {"url": url})["job"]["result"]
        # Those that it skipped are from a run that was cut short.
        ids = result["recipe_ids"] + result["skipped_ids"]
        self.made += [f"/api/recipes/{id}" for id in ids]
        self.tidy()
        return bool(ids)

    def tidy(self) -> None:
        while self.made:
            self.ask(self.made.pop(), method="DELETE")

    def plan(self, count: int) -> Iterator[float]:
        for _ in range(count):
            week, milliseconds = self._timed("/api/meal-plans", {"meals_per_day": 3})
            self.made.append(f"/api/meal-plans/{week['plan']['id']}")
            if sum(slot["recipe_id"] is not None for slot in week["plan"]["slots"]) != MEALS:
                raise SystemExit(f"{self.name} did not fill a week: {week['job']}")
            yield milliseconds

    def import_page(self, count: int) -> Iterator[float]:
        for _ in range(count):
            url = next(self.pages)
            answer, milliseconds = self._timed("/api/recipes/import", {"url": url})
            if answer["job"]["status"] != "done" or not answer["job"]["result"]["recipe_ids"]:
                raise SystemExit(f"{self.name} did not import {url}: {answer['job']}")
            self.made += [f"/api/recipes/{id}" for id in answer["job"]["result"]["recipe_ids"]]
            yield milliseconds

    def search(self, count: int) -> list[float]:
        return self._read([f"/api/recipes?q={next(self.searches)}" for _ in range(count)])

    def read_week(self, count: int) -> list[float]:
        return self._read([f"/api/meal-plans/{self.cook.plan_id}"] * count)

    def make_list(self, count: int) -> Iterator[float]:
        for _ in range(count):
            shopping, milliseconds = self._timed("/api/grocery-lists", {"plan_id": self.cook.plan_id})
            self.made.append(f"/api/grocery-lists/{shopping['id']}")
            yield milliseconds

    def read_list(self, count: int) -> list[float]:
        return self._read([f"/api/grocery-lists/{self.cook.list_id}"] * count)

    def tick(self, count: int) -> Iterator[float]:
        for _ in range(count):
            item, ticked = next(self.ticks)
            path = f"/api/grocery-lists/{self.cook.list_id}/items/{item}"
            yield self._timed(path, {"checked": ticked}, method="PATCH")[1]

    def read_weeks_together(self, count: int) -> list[float]:
        """Gives the time between answers, which is the inverse of the rate."""
        started = time.perf_counter()
        with ThreadPoolExecutor(CLIENTS) as threads:
            list(threads.map(self.read_week, [count // CLIENTS] * CLIENTS))
        return [1000 * (time.perf_counter() - started) / count] * count

    def _read(self, paths: list[str]) -> list[float]:
        with closing(Visitor(self.site)) as visitor:
            return [visitor.milliseconds(self.cook, path) for path in paths]

    def _timed(self, path: str, body: Any, *, method: str = "") -> tuple[Any, float]:
        with closing(Visitor(self.site)) as visitor:
            started = time.perf_counter()
            answer = visitor.open(self.cook, path, body, method=method).read()
            milliseconds = 1000 * (time.perf_counter() - started)
        return json.loads(answer or "null"), milliseconds
