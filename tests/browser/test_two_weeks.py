"""Two weeks on a phone: what week one eats is not there for week two."""

import datetime as dt
import json
import re

from playwright.sync_api import expect

from tests.browser.screens import Screens
from tests.fixtures.browser import PHONE
from tests.launcher.installation import Installation
from tests.prepared import copy_database

# Every process of the product reads the day from a file, as an offset from the real one.
MOVED_CLOCK = """
import datetime, pathlib
from django.utils import timezone
days = pathlib.Path(__file__).with_name("days")
timezone.now = lambda: datetime.datetime.now(datetime.UTC) + datetime.timedelta(float(days.read_text()))
"""
RECIPES = {
    "Onion omelette": ["2 onions", "4 eggs"],
    "Chicken and onions": ["2 onions", "600 g chicken thighs"],
    "Baked eggs": ["3 onions", "6 eggs"],
}


def test_the_second_weeks_list_asks_for_just_what_the_first_will_not_leave(tmp_path, visit, prepared_home):
    (tmp_path / "sitecustomize.py").write_text(MOVED_CLOCK)
    with Installation(tmp_path, PYTHONPATH=str(tmp_path)) as product:
        copy_database(prepared_home, product.home)
        home = Home(product, visit)

        home.fill_the_first_week()
        home.shop(["4 onions", "4 eggs", "600 g chicken thighs"])
        home.plan_the_second_week()
        home.shop(["3 onions"])
        home.cook_on_the_first_day()
        home.thaw_and_then_not_cook()
        home.see_the_second_week_through()

        assert not home.screens.faults, "\n".join(home.screens.faults)


class Home:
    def __init__(self, product, visit):
        self.product, self.first = product, dt.datetime.now(dt.UTC).date()
        self.wake_on(0)
        product.start(MEALPLANNER_OFFLINE="1")
        added = product.run("adduser", "noor").stdout
        self.token = added.splitlines()[-1]
        self.ids = {
            title: self.post("recipes", title=title, servings=1, ingredients=lines)["id"]
            for title, lines in RECIPES.items()
        }
        link = re.search(r"https?://[^/]+(\S+)", added)[1]
        self.page = visit(f"http://127.0.0.1:{product.port}{link}", viewport=PHONE, timezone_id="UTC")
        self.screens = Screens(self.page)

    def day(self, number):
        return self.first + dt.timedelta(days=number)

    def wake_on(self, number):
        noon = dt.datetime.combine(self.day(number), dt.time(12), dt.UTC)
        (self.product.folder / "next").write_text(str((noon - dt.datetime.now(dt.UTC)) / dt.timedelta(1)))
        (self.product.folder / "next").replace(self.product.folder / "days")

    def post(self, route, **body):
        status, answer = self.product.request(f"/api/{route}", token=self.token, body=body)
        assert status in (200, 201), answer
        return json.loads(answer)

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def open_week(self, number):
        self.page.goto(f"http://127.0.0.1:{self.product.port}/week?start={self.day(number)}")

    def see_in_the_pantry(self, *texts):
        self.follow("Pantry")
        expect(self.page.locator(".rows li a.back:not(.small)")).to_have_text(list(texts))

    def fill_the_first_week(self):
        for number, words in ((0, "Onion omelette"), (4, "Chicken and onions"), (5, "Dinner at friends’")):
            self.open_week(0)
            self.follow("Add a meal")
            self.page.get_by_label("Day", exact=True).fill(str(self.day(number)))
            self.page.get_by_label("What is it?").fill(words)
            if words in RECIPES:
                self.press("Find a recipe")
            self.press(f"Choose {words}" if words in RECIPES else "Add just these words")
            expect(self.page.locator(".meal h3").last).to_have_text(words)
        self.screens.check("first-week")

    def shop(self, wanted):
        self.press("Shopping list")
        expect(self.page.locator("#count")).to_have_text(f"{len(wanted)} to buy")
        self.screens.check(f"list-of-{len(wanted)}")
        for line in wanted:
            self.page.get_by_role("checkbox", name=line).click()
            expect(self.page.locator("#ticked")).to_contain_text(line)
        self.press("Put into the pantry")
        expect(self.page.locator("#put-away")).to_have_count(0)

    def plan_the_second_week(self):
        days = {"start_date": str(self.day(7)), "end_date": str(self.day(7))}
        self.post("meal-plans", **days, recipe_ids=[self.ids["Baked eggs"]])
        self.open_week(0)
        self.follow("Later week")
        self.page.get_by_role("link", name="A draft is waiting").click()
        self.press("Accept this plan")
        self.page.wait_for_url(f"**/week?start={self.day(7)}")
        expect(self.page.locator(".meal h3")).to_have_text(["Baked eggs"])

    def cook_on_the_first_day(self):
        self.follow("Today")
        self.press("Cooked")
        expect(self.page.get_by_role("button", name="Not yet")).to_be_visible()
        self.see_in_the_pantry("8 eggs", "5 onions", "600 g chicken thighs")
        self.screens.check("pantry-reserved")

    def thaw_and_then_not_cook(self):
        self.wake_on(3)
        self.follow("Today")
        expect(self.page.get_by_text("Thaw in the fridge for tomorrow")).to_be_visible()
        self.screens.check("today-thaw")
        self.wake_on(5)
        self.see_in_the_pantry("8 eggs", "3 onions")
        self.follow("Today")
        self.press("We didn’t cook it")
        expect(self.page.get_by_role("heading", level=1)).to_have_text("Another day for Chicken and onions?")
        self.screens.check("another-day")
        self.press(f"{self.day(6):%a} {self.day(6).day} {self.day(6):%b}")
        self.see_in_the_pantry("8 eggs", "5 onions", "600 g chicken thighs")

    def see_the_second_week_through(self):
        self.wake_on(7)
        self.follow("Today")
        expect(self.page.locator(".plates")).to_contain_text("Baked eggs")
        expect(self.page.get_by_text("The shopping is done.")).to_be_visible()
        self.wake_on(14)
        self.see_in_the_pantry("2 eggs")
