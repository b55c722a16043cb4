"""A curator's round, in a browser."""

import re

from playwright.sync_api import expect

from tests.browser.screens import Screens

STEW = "Ingredients\n200 g red lentils\n2 carrots\n1 onion\n2 sticks celery\n{}\nMethod\nSimmer it all."


def test_a_family_offers_and_a_curator_publishes_teaches_edits_merges_and_archives(product, account, visit):
    assert product.run("manage", "curator", account.name).returncode == 0
    for title, line in (("Quillon stew", "1 tbsp quorlax"), ("Quillon lentil stew", "1 tbsp tahini")):
        text = f"{title}\n{STEW.format(line)}"
        product.request("/api/recipes/import", token=account.token, body={"text": text})
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link)
    screens, told = Screens(page), page.locator(".messagelist")

    def follow(name):
        page.get_by_role("link", name=name, exact=True).click()

    def press(name):
        page.get_by_role("button", name=name, exact=True).first.click()

    def act_on_all(action, count):
        page.goto(f"{site}/admin/recipes/recipe/?q=quillon&state=listed")
        page.set_viewport_size({"width": 1280, "height": 800})
        page.locator("#action-toggle").check()
        expect(page.locator(".action-counter")).to_have_text(f"{count} of {count} selected")
        page.get_by_label("Action:").select_option(label=action)
        press("Go")

    for title in ("Quillon stew", "Quillon lentil stew"):
        page.goto(f"{site}/recipes?q=quillon")
        page.get_by_role("link", name=title).first.click()
        page.get_by_text("Offer it to every household").click()
        if title == "Quillon stew":
            screens.check("recipe-offer")
        press("Offer it")
        expect(page.locator("#offer")).to_contain_text("Withdraw the offer")
        page.goto(f"{site}/admin/")
        follow("Review queue")
        if title == "Quillon stew":
            screens.check("admin-queue")
        follow(title)
        follow("Publish")
        press("Publish")
        expect(told).to_contain_text("is in every household’s library")

    page.goto(f"{site}/admin/recipes/recipe/?q=quillon")
    follow("Quillon stew")
    follow("quorlax")
    page.get_by_label("Foods").fill("tahini")
    press("Save")
    page.get_by_placeholder("More lines").fill("10 g butter")
    press("Save and stay")
    expect(page.locator(".computed")).to_contain_text(re.compile("milk.*sesame|sesame.*milk"))
    screens.check("admin-recipe")

    act_on_all("Merge two…", 2)
    press("Keep this one")
    expect(told).to_contain_text("Merged Quillon lentil stew into Quillon stew.")
    # This also leaves the library as the other tests expect it.
    act_on_all("Archive", 1)
    expect(told).to_contain_text("Archived 1 recipe.")

    assert not screens.faults
