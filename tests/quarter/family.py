"""A family that uses the product through its API, and keeps a real kitchen beside it."""

import datetime as dt
import re
import time
import unicodedata
from collections import Counter

from tests.groceries.shopping import Shopping
from tests.plans.editing.changes import accepted, seat
from tests.plans.weeks import MONDAY, make_plan
from tests.quarter.kitchen import (
    ALLERGENS,
    COOKBOOK,
    CRUMB,
    MAINS,
    SERVES,
    SHOP,
    Kitchen,
    in_packs,
    lines_of,
    needs_of,
)
from tests.recipes.samples import add_recipe

FIRST_DAY = dt.date.fromisoformat(MONDAY)
A_DAY, A_WEEK = dt.timedelta(days=1), dt.timedelta(days=7)
# A list rounds up to a figure that a shopper can read.
ROUNDING = 1.1


def amount_in(words):
    """From "1.2 kg potatoes", "1½ onions" or "300 g more"."""
    figure, fraction, kilos = re.match(r"([\d.]*)([¼½¾]?)( kg)?", words).groups()
    return (float(figure or 0) + (unicodedata.numeric(fraction) if fraction else 0)) * (1000 if kilos else 1)


class Family:
    def __init__(self, api, pages, clock):
        self.api, self.pages, self.clock = api, pages, clock
        self.kitchen, self.eaten, self.allergens = Kitchen(), {}, []
        self.diary, self.done = [], Counter()
        self.must_shop, self.go_back_on = False, set()
        self.wake_on(FIRST_DAY - A_DAY)
        self.members = seat(api, *({"name": f"Eater {number}"} for number in range(SERVES)))
        self.ids = {
            title: add_recipe(
                api, title=title, servings=SERVES, ingredients=lines_of(title), instructions=["Cook it all."]
            )["id"]
            for title in COOKBOOK
        }
        # The kitchen knows only its own cookbook, so nothing else may be planned.
        accepted(api.patch("/api/household", {"own_recipes": "only"}))

    def note(self, kind, *details):
        self.diary.append(" ".join(map(str, (f"{self.today:%a} {self.today}", kind, *details))))
        self.done[kind] += 1

    def wake_on(self, day):
        self.today = day
        self.clock.set(str(day))

    def meals(self, first=None, last=None):
        days = {"start_date": first or self.today, "end_date": last or self.today + 4 * A_WEEK}
        return self.api.get("/api/meals", days).json()["results"]

    def coming(self):
        return [meal for meal in self.meals() if meal["cooked"] is None]

    def safe(self, titles):
        banned = {ALLERGENS[allergen] for allergen in self.allergens}
        return [title for title in titles if not banned & set(COOKBOOK[title])]

    def plan(self, first, last, **asked):
        ids = [self.ids[title] for title in MAINS]
        week = make_plan(self.api, start_date=str(first), end_date=str(last), recipe_ids=ids, **asked)
        accepted(self.api.post(f"/api/meal-plans/{week['plan']['id']}/accept"))
        self.must_shop = True
        return week["plan"]["id"]

    def change(self, meal, path="", *, method="patch", **fields):
        address = f"/api/meal-plans/{meal['plan_id']}/slots/{meal['id']}{path}"
        accepted(getattr(self.api, method)(address, fields))
        self.must_shop = self.must_shop or fields != {"cooked": True}

    def eat(self):
        """Cooks, in the real kitchen, each meal that is over. One that was not cooked after all goes back."""
        meals = self.meals(self.today - 2 * A_DAY)
        over = {
            meal["id"]: meal
            for meal in meals
            if meal["cooked"] or (meal["cooked"] is None and _day_of(meal) < self.today)
        }
        for meal in meals:
            if meal["id"] in self.eaten and meal["id"] not in over:
                self.kitchen.put_back(self.eaten.pop(meal["id"]))
        for meal in (meal for meal in over.values() if meal["id"] not in self.eaten):
            self.eaten[meal["id"]], missing = self.kitchen.cook(_needs_of(meal, meals), _day_of(meal))
            self.note("ate", meal["date"], [(dish["title"], dish["servings"]) for dish in meal["dishes"]])
            assert not missing, f"The kitchen lacks {dict(missing)}."

    def shop(self):
        """Buys just what the lists say, and puts it away."""
        meals = self.coming()
        mondays = {_day_of(meal) - _day_of(meal).weekday() * A_DAY for meal in meals}
        for monday in sorted(mondays):
            days = {"start_date": monday, "end_date": monday + 6 * A_DAY}
            assert self.pages.post("/lists/for-dates", days).url.startswith("/lists/")
        lists = self.api.get("/api/grocery-lists").json()["results"]
        current = [each for each in lists if each["end_date"] >= str(self.today)]
        self.must_shop, self.go_back_on = False, set()
        for each in sorted(current, key=lambda each: each["start_date"]):
            shopping = Shopping.numbered(self.api, each["id"])
            self._shop_from(shopping, meals, each["start_date"], each["end_date"])

    def _shop_from(self, shopping, meals, first, last):
        bought = {}
        short = self.kitchen.short_of([(_day_of(meal), _needs_of(meal, meals)) for meal in meals])
        lacking = [(_day_of(meal), lack) for meal, lack in zip(meals, short, strict=True)]
        lacking = [(day, lack) for day, lack in lacking if first <= str(day) <= last]
        for food, item in shopping.items.items():
            later = re.search(r"it on \w+ (\d+ \w+) or later", item["note"])
            if later:
                self.go_back_on.add(dt.date(*time.strptime(f"{later[1]} {self.today.year}", "%d %b %Y")[:3]))
            if item["on_hand"] or (item["checked"] and not item["extra"]):
                continue
            asked = amount_in(item["extra"] or item["display"])
            lacks = sum(lack[food] for _, lack in lacking)
            self.note("read", f"list {shopping.id}:", item["display"], f"({item['hint']})", item["note"])
            most = max(in_packs(food, lacks), lacks * ROUNDING) if SHOP[food].unit else in_packs(food, lacks)
            assert CRUMB < asked <= most, f"The list asks for {asked} {food}, and {lacks} is lacking."
            good_until = self.today + (SHOP[food].keeps_days or 0) * A_DAY
            if later and not any(lack[food] for day, lack in lacking if day <= good_until):
                continue
            counted = item["hint"] and not item["extra"]
            bought[food] = amount_in(item["hint"]) * SHOP[food].pack if counted else in_packs(food, asked)
            shopping.change(item, checked=True)
        if bought:
            self._put_away(shopping, bought)

    def _put_away(self, shopping, bought):
        to_freeze = accepted(self.api.post(f"{shopping.address}/put-in-pantry"))["freeze"]
        self.note("bought", bought, *to_freeze)
        for food, amount in bought.items():
            frozen = sum(amount_in(words) for words in to_freeze if food in words)
            self.kitchen.bring_home(food, amount, self.today, frozen)
            self.done["froze"] += bool(frozen)


def _needs_of(meal, calendar):
    """Leftovers are cooked with the dish that they come from."""
    servings = Counter()
    for dish in (dish for each in calendar for dish in each["dishes"]):
        servings[dish["leftovers_of"] or dish["id"]] += dish["servings"] + dish["spare"]
    return needs_of((dish["title"], servings[dish["id"]]) for dish in meal["dishes"])


def _day_of(meal):
    return dt.date.fromisoformat(meal["date"])
