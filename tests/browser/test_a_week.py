"""A new family's first week: a vegetarian, a child with a peanut allergy, and one calorie target."""

import datetime as dt
import re
import unicodedata
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.screens import Screens, sheets_printed
from tests.fixtures.browser import PHONE
from tests.launcher.installation import Installation
from tests.prepared import copy_database
from tests.recipes.importing import web_pages
from tests.stand_ins.recipe_web import Page, RecipeWeb

SOUP = web_pages.node(
    name="Harbour leek soup",
    recipeYield="4",
    recipeCategory="Dinner",
    totalTime="PT30M",
    recipeIngredient=["2 leeks, sliced", "454 g potatoes", "750 ml water", "1 tbsp olive oil"],
    recipeInstructions=["Soften the leeks in the oil.", "Add the rest and simmer for 20 minutes."],
)


def test_a_family_lives_a_week_from_the_first_visit_to_the_next_plan(tmp_path, visit, prepared_home):
    # Far from the server's own zone, and where midnight will not fall during the test.
    zones = ("Pacific/Auckland", "America/Vancouver")
    zone = next(zone for zone in zones if dt.datetime.now(ZoneInfo(zone)).hour < 23)
    with RecipeWeb() as web, Installation(tmp_path) as product:
        copy_database(prepared_home, product.home)
        product.start(
            MEALPLANNER_ALLOW_PRIVATE_HOSTS="127.0.0.1",
            MEALPLANNER_SEARXNG_URL=web.url,
            MEALPLANNER_OFFLINE="1",
        )
        page = visit(f"http://127.0.0.1:{product.port}", viewport=PHONE, timezone_id=zone)
        family = Family(page, zone)

        family.set_up()
        family.fill_the_pantry()
        family.plan()
        family.change_by_chat()
        family.import_a_link(web.add(Page(web_pages.page(SOUP).encode())))
        family.look_at_today()
        family.shop()
        family.cook()
        family.rate()
        family.find_on_the_web(web)
        family.print_the_week()
        family.plan_the_next_week()
        family.plan_a_favourite()
        family.print_six_meals_a_day()
        family.look_at_the_settings()

        assert not family.screens.faults, "\n".join(family.screens.faults)


class Family:
    def __init__(self, page, zone):
        self.page, self.zone, self.screens = page, zone, Screens(page)
        self.today = dt.datetime.now(ZoneInfo(zone)).date()
        self.meals = page.locator(".meal h3 a")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def see(self, heading, screen=None):
        expect(self.page.get_by_role("heading", name=heading).first).to_be_visible()
        self.page.wait_for_load_state()
        if screen:
            self.screens.check(screen)

    def see_a_draft(self, meals):
        expect(self.page.get_by_role("button", name="Accept this plan")).to_be_visible(timeout=90_000)
        expect(self.page.locator(".meal")).to_have_count(meals)

    def set_up(self):
        self.see("Welcome to your kitchen", "setup")
        self.page.get_by_label("Your name").fill("Robin")
        self.page.get_by_label("Password").fill("a long enough phrase")
        self.press("Create account")
        robin, kit = (self.page.get_by_role("group", name=f"Person {number}") for number in (1, 2))
        kit.get_by_label("Someone else").fill("Kit")
        kit.get_by_label("Child").check()
        for person, rule in ((robin, "Vegetarian"), (kit, "Peanuts")):
            person.get_by_text("Allergies and diets").click()
            person.get_by_label(rule, exact=True).check()
        self.see("How do you eat?", "welcome")
        self.press("Save and plan a week")
        self.see("Plan a week")
        self.follow("Household")
        self.follow("Add a person")
        self.see("Who else is eating?", "member")
        self.field("Name").fill("Sam")
        self.page.get_by_text("Daily targets").click()
        self.field("Calories (kcal)").fill("2000")
        self.press("Save")
        expect(self.field("Time zone")).to_have_value(self.zone)
        self.see("Who is eating", "household")

    def fill_the_pantry(self):
        self.follow("Pantry")
        self.field("What do you have?").fill("200 g spinach, use by tomorrow\n6 eggs\nfeta\n3 carrots")
        self.press("Add")
        self.see("To use up", "pantry")
        self.follow("What can I make?")
        self.see("What can I make?", "ideas")

    def plan(self):
        self.follow("Today")
        self.see("Nothing is planned for today", "today-empty")
        self.follow("Plan a week")
        expect(self.field("First day")).to_have_value(str(self.today))
        self.field("Any wishes?").fill("no mushrooms")
        self.screens.check("new-plan")
        self.press("Plan my week")
        self.see_a_draft(7)
        expect(self.meals).to_have_count(7)
        expect(self.page.get_by_text("No mushrooms")).to_be_visible()
        expect(self.page.get_by_text("comes from your recipe library")).to_be_visible()
        expect(self.page.locator(".day").first).to_contain_class("today")
        expect(self.page.locator(".day").first).to_contain_text("kcal")
        expect(self.meals.first).to_be_in_viewport()

    def change_by_chat(self):
        before = self.meals.all_inner_texts()
        day = f"{self.today + dt.timedelta(days=2):%A}"
        self.field("Your message").fill(f"something different on {day}")
        self.press("Send")
        expect(self.page.locator(".meal.changed")).to_have_count(1)
        after = self.meals.all_inner_texts()
        assert [place for place in range(7) if before[place] != after[place]] == [2]
        expect(self.page.locator("#talk")).to_contain_text(f"{day} dinner is now {after[2]}")
        self.screens.check("week")
        self.press("Accept this plan")
        self.page.wait_for_url(f"**/week?start={self.today}")
        expect(self.meals).to_have_text(after)
        self.page.reload()
        self.screens.check("calendar")
        self.dinners = after

    def import_a_link(self, address):
        self.follow("Recipes")
        self.see("Recipes")
        self.page.get_by_text("Add recipes").click()
        self.follow("Import a link or file")
        self.field("The recipe’s address").fill(address)
        self.screens.check("import")
        self.press("Import the page")
        self.see("Added", "imported")
        self.follow("Open the recipe")
        expect(self.page.get_by_text("Fits everyone eating.")).to_be_visible()
        self.soup = self.page.url

    def look_at_today(self):
        self.follow("Today")
        expect(self.page.locator(".glances")).to_contain_text(self.dinners[1])
        expect(self.page.locator(".glances")).to_contain_text("Use it up")
        self.see(self.dinners[0], "today")
        self.page.locator("h2 a", has_text=self.dinners[0]).click()  # Its sides follow in the name.
        expect(self.page.get_by_role("heading", level=1)).to_contain_text(self.dinners[0])
        portions = self.page.get_by_text("Portions:").inner_text()
        assert "Robin 1," in portions
        assert "Kit ½" in portions
        sams = sum(map(unicodedata.numeric, re.search(r"Sam ([\d¼½¾]+)", portions)[1]))
        expect(self.field("Servings")).to_have_value(f"{1.5 + sams:g}")
        expect(self.page.get_by_text("Fits everyone eating.")).to_be_visible()
        assert not re.search("mushroom|peanut", "".join(self.page.locator(".ingredients").all_inner_texts()))
        expect(self.page.locator(".ingredients").first).to_be_visible()
        self.screens.check("meal")
        self.follow("Change this meal")
        self.page.wait_for_url("**/change")
        self.screens.check("change-meal")

    def shop(self):
        self.follow("Today")
        self.press("Make the list")
        self.see("You should have these")
        self.field("Add an item").fill("2 kiwis")
        self.press("Add")
        expect(self.page.get_by_role("link", name=re.compile("Change.*kiwi"))).to_be_visible()
        self.page.get_by_role("checkbox", name="kiwi").click()
        expect(self.page.locator("#ticked")).to_contain_text("kiwi")
        expect(self.page.locator("#lines")).not_to_contain_text(re.compile("mushroom|peanut"))
        self.screens.check("shop")
        self.page.evaluate("() => { window.print = () => { document.title = 'Printed' } }")
        self.page.get_by_text("Share, print and arrange").click()
        self.press("Print")
        expect(self.page).to_have_title("Printed")

    def cook(self):
        self.page.goto(self.soup)
        self.follow("Cook")
        self.page.get_by_role("button", name="Start a timer for 20 minutes").click()
        expect(self.page.get_by_role("list", name="For this step")).to_contain_text("leeks, sliced")
        self.field("2 leeks, sliced").check()
        self.field("Step 1 of 2").check()
        expect(self.page.get_by_role("timer")).to_have_text(re.compile(r"^1\d:\d\d$"))
        self.field("Units").select_option("us")
        expect(self.field("1 lb potatoes")).not_to_be_checked()
        expect(self.field("2 leeks, sliced")).to_be_checked()
        self.press("More servings")
        expect(self.field("Servings")).to_have_value("5")
        expect(self.field("1¼ lb potatoes")).to_be_visible()
        expect(self.field("Step 1 of 2")).to_be_checked()
        expect(self.page.get_by_role("timer")).to_be_visible()
        self.screens.check("cook")
        self.page.get_by_role("button", name="Stop the timer for").click()
        expect(self.page.get_by_role("timer")).to_have_count(0)

    def rate(self):
        for name in ("4 stars", "Favourite"):
            self.press(name)
            expect(self.page.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")
        self.follow("Recipes")
        self.see("Recipes")
        self.screens.check("library")
        self.field("Favourites").check()
        expect(self.page.locator(".tile h2")).to_have_text(["Harbour leek soup"])
        expect(self.page.locator(".tile")).to_contain_text("4 stars")

    def find_on_the_web(self, web):
        lines = ["400 g tinned chickpeas", "2 carrots, diced", "1 onion, sliced", "2 tbsp olive oil"]
        web.finds(web.recipe("Chickpea stew", lines), web.recipe("Chicken stew"))
        self.page.get_by_text("Add recipes").click()
        self.follow("Find on the web")
        self.field("What do you fancy?").fill("stew")
        self.screens.check("discovery")
        self.press("Find recipes")
        choose = self.page.get_by_role("button", name="Chickpea stew")
        expect(choose).to_be_visible()
        self.screens.check("discovery-options")
        choose.click()
        self.see("What do you need to buy?", "discovery-review")
        self.press("Choose a list")
        expect(self.page.get_by_text("Step 3 of 3")).to_be_visible()
        self.screens.check("discovery-lists")

    def print_the_week(self):
        self.follow("Week")
        self.follow("Print")
        self.see("What we are eating", "fridge")
        expect(self.page.locator("tbody td")).to_contain_text([title[:50] for title in self.dinners])
        assert sheets_printed(self.page) == [1, 1]

    def open_the_next_plan(self):
        self.follow("Week")
        self.follow("Plan another week")
        expect(self.field("First day")).to_have_value(str(self.today + dt.timedelta(days=7)))

    def plan_the_next_week(self):
        self.open_the_next_plan()
        self.field("Lunch").check()
        self.press("Plan my week")
        self.see_a_draft(14)
        expect(self.meals).to_have_count(14)
        assert not set(self.meals.all_inner_texts()) & set(self.dinners)
        self.screens.check("next-week")

    def plan_a_favourite(self):
        self.page.goto(self.soup)
        self.follow("Plan it")
        self.see("When will you cook it?", "plan-it")
        self.page.get_by_role("button", name="In its place").last.click()
        expect(self.meals.last).to_have_text("Harbour leek soup")

    def print_six_meals_a_day(self):
        self.open_the_next_plan()
        for meal in self.page.get_by_role("group", name="Meals").get_by_role("checkbox").all():
            meal.check()
        self.press("Plan my week")
        self.see_a_draft(42)
        self.follow("Print")
        self.see("What we are eating", "fridge-six")
        assert sheets_printed(self.page) == [1, 1]

    def look_at_the_settings(self):
        self.follow("Settings")
        self.see("Settings", "settings")
        self.follow("See the model")
        self.see("Language model", "model")
