"""A real `mealplanner up` that is filled with households, and the visitors who ask things of it."""

import http.client
import json
import random
import time
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from benchmarks import load_rows
from tests.launcher.installation import Installation
from tests.stand_ins.openai_server import OpenAIStandIn

RECIPES_EACH = 10
# The households that all others are copies of.
FAMILIES: tuple[list[dict[str, Any]], ...] = (
    [{}],
    [{"diets": ["vegetarian"]}, {"calories": 2200}],
    [{}, {}, {"allergens": ["peanuts"], "portion": 0.6}, {"avoid": ["mushroom"], "portion": 0.5}],
    [{"allergens": ["milk"]}, {}, {"portion": 0.7}],
    [{"calories": 2400}, {"calories": 1900}, {}, {"allergens": ["tree_nuts", "sesame"]}, {}],
)
PANTRY = ["500 g rice", "6 eggs", "200 g spinach", "2 onions", "1 kg potatoes", "400 g pasta"]

_ADD_USERS = """
import json
from django.test import Client
from mealplanner.households import accounts, credentials
for number in range(%d):
    user, browser = accounts.add_user(username=f"cook{number}", admin=False), Client()
    browser.force_login(user)
    cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in browser.cookies.items())
    print(json.dumps([credentials.issue(user=user, kind="token"), cookie]))
"""


@dataclass(frozen=True)
class Cook:
    token: str
    plan_id: int
    list_id: int
    cookie: str = ""


class Visitor:
    """One connection, kept open between requests."""

    def __init__(self, site: Installation) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=120)

    def close(self) -> None:
        self.connection.close()

    def open(self, cook: Cook, path: str, body: Any = None, *, method: str = "", wait: int = 60) -> Any:
        headers = {"Content-Type": "application/json", "Prefer": f"wait={wait}"}
        headers |= {"Authorization": f"Bearer {cook.token}"} if "/api/" in path else {"Cookie": cook.cookie}
        sent = None if body is None else json.dumps(body).encode()
        self.connection.request(method or ("POST" if sent else "GET"), path, sent, headers)
        response = self.connection.getresponse()
        if response.status >= 300:
            raise RuntimeError(f"{path} answered {response.status}: {response.read()[:300]!r}")
        return response

    def ask(self, cook: Cook, path: str, body: Any = None, **options: Any) -> Any:
        return json.load(self.open(cook, path, body, **options))

    def milliseconds(self, cook: Cook, path: str) -> float:
        started = time.perf_counter()
        self.open(cook, path).read()
        return 1000 * (time.perf_counter() - started)


class Home:
    def __init__(self, site: Installation, model: OpenAIStandIn) -> None:
        self.site, self.model = site, model
        self.copies = 1
        added = site.run("manage", "shell", "-v0", "-c", _ADD_USERS % len(FAMILIES))
        if added.returncode:
            raise SystemExit(added.stderr)
        accounts = map(json.loads, added.stdout.splitlines())
        # Only these can open pages.
        self.originals = [
            self._move_in(token, cookie, family)
            for (token, cookie), family in zip(accounts, FAMILIES, strict=True)
        ]
        load_rows.wait_until_idle(site)

    def grow_to(self, households: int) -> None:
        """Each has an accepted week of 21 meals, its shopping list, a pantry and ten recipes of its own."""
        wanted, started = households // len(FAMILIES), time.monotonic()
        if wanted > self.copies:
            load_rows.copy_households(self.site, first=self.copies, last=wanted - 1)
            bare = """SELECT id FROM households_household AS h
                       WHERE NOT EXISTS (SELECT 1 FROM recipes_recipe WHERE household_id = h.id)"""
            owners = [id for (id,) in load_rows.rows(self.site, bare)]
            load_rows.give_recipes(self.site, households=owners, each=RECIPES_EACH)
            load_rows.settle(self.site)
            self.copies = wanted
            tables = ("households_household", "recipes_recipe", "plans_slot", "groceries_item")
            counts = [load_rows.rows(self.site, f"SELECT count(*) FROM {name}")[0][0] for name in tables]
            seconds = time.monotonic() - started
            words = "{:,} households, {:,} recipes, {:,} meals and {:,} list items, seeded in {:.0f} s"
            print(words.format(*counts, seconds), flush=True)

    def cooks(self, count: int) -> list[Cook]:
        """A seeded sample of the copies."""
        found = load_rows.rows(
            self.site,
            """SELECT u.id, plan_id, l.id FROM households_user AS u
                 JOIN groceries_grocerylist AS l USING (household_id) WHERE u.id > %s ORDER BY u.id""",
            load_rows.STRIDE,
        )
        return [Cook(load_rows.token_of(user), *ids) for user, *ids in random.Random(0).sample(found, count)]

    def _move_in(self, token: str, cookie: str, family: list[dict[str, Any]]) -> Cook:
        cook = Cook(token, 0, 0)
        members = [{"name": f"Person {number}"} | member for number, member in enumerate(family, 1)]
        with closing(Visitor(self.site)) as visitor:
            visitor.ask(cook, "/api/household", {"members": members}, method="PATCH")
            visitor.ask(cook, "/api/pantry", {"lines": PANTRY})
            plan = visitor.ask(cook, "/api/meal-plans", {"meals_per_day": 3, "source": "library"})["plan"]
            if sum(slot["recipe_id"] is not None for slot in plan["slots"]) != 21:
                raise SystemExit(f"A week was not filled:\n{self.site.output}")
            visitor.ask(cook, f"/api/meal-plans/{plan['id']}/accept", {})
            shopping = visitor.ask(cook, "/api/grocery-lists", {"plan_id": plan["id"]})
        return Cook(token, plan["id"], shopping["id"], cookie)
