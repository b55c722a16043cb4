import re

from playwright.sync_api import expect

from tests.browser.screens import Screens
from tests.fixtures.browser import PHONE

RECIPES = {
    "Leek toast": "2 slices bread\n1 leek",
    "Cucumber dip": "100 g Zorba sesame yoghurt\n1 cucumber",
    "Peanut leeks": "2 leeks\n50 g chocolate chips\n1 tbsp pesto",
}


def test_a_new_allergy_leads_to_questions_whose_answers_reach_the_list(product, account, visit):
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link, viewport=PHONE)
    screens = Screens(page)
    for title, lines in RECIPES.items():
        page.goto(f"{site}/recipes/new")
        page.get_by_label("Title").fill(title)
        page.get_by_label("Ingredients").fill(lines)
        page.get_by_role("button", name="Save").click()
        page.wait_for_url(re.compile(r"/recipes/\d+"))
    doubtful = page.url
    page.goto(f"{site}/household/members/new")
    page.get_by_label("Name").fill("Mia")
    for allergen in ("Eggs", "Peanuts"):
        page.get_by_label(allergen, exact=True).check()
    page.get_by_role("button", name="Save", exact=True).click()
    screens.check("questions-offer")

    page.get_by_role("link", name=re.compile(r"Answer \d+ questions")).click()
    screens.check("questions")
    page.get_by_role("button", name="our bread has no egg").click()
    page.get_by_role("button", name="It is plain yogurt, with sesame").click()
    expect(page.get_by_role("status").first).to_contain_text("is now plain yogurt, with sesame")
    page.goto(doubtful)
    screens.check("questions-recipe")
    page.get_by_role("button", name="It has none").click()
    expect(page.get_by_role("button", name="It has none")).to_have_count(0)

    page.goto(f"{site}/shop")
    page.get_by_role("button", name=re.compile("list")).first.click()
    page.get_by_role("textbox").first.fill("bread")
    page.keyboard.press("Enter")
    expect(page.locator(".thing")).to_have_text("bread (egg-free)")
    assert not screens.faults
