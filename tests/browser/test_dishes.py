import re

from playwright.sync_api import expect

from tests.browser.screens import Screens
from tests.fixtures.browser import PHONE

RECIPES = {
    "Garlic rice": ("200 g basmati rice\n2 cloves garlic", "Simmer the rice and garlic for 12 minutes."),
    "Sausage bake": (
        "8 pork sausages\n2 onions",
        "Slice the onions.\nBake with the sausages for 30 minutes.",
    ),
}


def test_a_meal_gets_a_side_is_cooked_from_one_page_and_can_move_to_another_day(product, account, visit):
    def press(name):
        page.get_by_role("button", name=name).first.click()

    def follow(name):
        page.get_by_role("link", name=name).first.click()

    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link, viewport=PHONE)
    screens = Screens(page)
    for title, (lines, method) in RECIPES.items():
        page.goto(f"{site}/recipes/new")
        page.get_by_label("Title").fill(title)
        page.get_by_label("Ingredients").fill(lines)
        page.get_by_label("Method").fill(method)
        press("Save")
        page.wait_for_url(re.compile(r"/recipes/\d+"))
    follow("Plan it")
    press("Cook it then")
    follow("Today")
    follow("Sausage bake")
    follow("Add a side")
    page.get_by_label("Find a recipe").fill("garlic rice")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Add Garlic rice")).to_be_visible()
    screens.check("add-dish")
    press("Add Garlic rice")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sausage bake, with Garlic rice")
    screens.check("dishes")
    follow("Change Sausage bake")
    screens.check("change-dish")
    follow("Today")
    screens.check("today-dishes")

    follow("Cook Sausage bake")
    page.get_by_label("Step 1 of 1").check()
    press("Start a timer for 12 minutes")
    press("More servings")
    expect(page.get_by_label("100 g basmati rice")).to_be_visible()
    expect(page.get_by_label("4 pork sausages")).to_be_visible()
    expect(page.get_by_label("Step 1 of 1")).to_be_checked()
    expect(page.get_by_label("Step 1 of 2")).not_to_be_checked()
    expect(page.get_by_role("list", name="Timers")).to_contain_text("Garlic rice, step 1")
    screens.check("cook-dishes")
    press("We didn’t cook it")
    screens.check("another-day")
    page.locator("[name=date]").first.click()
    follow("Today")
    expect(page.locator(".glances")).to_contain_text("Sausage bake, with Garlic rice")
    assert not screens.faults, "\n".join(screens.faults)
