import re

from playwright.sync_api import expect

from tests.fixtures.browser import PHONE, scrolls_sideways
from tests.launcher.installation import Installation


def test_a_family_goes_from_the_first_visit_to_an_accepted_week(tmp_path, visit):
    with Installation(tmp_path) as product:
        product.start()
        page = visit(f"http://127.0.0.1:{product.port}", viewport=PHONE, timezone_id="Pacific/Auckland")

        page.get_by_label("Your name").fill("Robin")
        page.get_by_label("Password").fill("a long enough phrase")
        page.get_by_role("button", name="Create account").click()
        page.get_by_label("Vegetarian").check()
        page.get_by_role("button", name="Save and add someone").click()
        page.get_by_label("Name", exact=True).fill("Kit")
        page.get_by_label("Portion size").fill("0.5")
        page.get_by_label("Peanuts").check()
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.get_by_label("Time zone")).to_have_value("Pacific/Auckland")

        page.get_by_role("link", name="Plan a week").click()
        page.get_by_label("Lunch").check()
        page.get_by_label("Any wishes?").fill("no mushrooms")
        page.get_by_role("button", name="Plan my week").click()

        meals = page.locator(".meal h3 a")
        expect(meals).to_have_count(14)
        expect(page.get_by_text("No mushrooms")).to_be_visible()
        expect(page.get_by_text("comes from your recipe library")).to_be_visible()
        page.get_by_role("button", name="Accept this plan").click()
        expect(page.get_by_text("Accepted", exact=True)).to_be_visible()
        assert not scrolls_sideways(page)

        title = meals.first.inner_text()
        meals.first.click()
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
        expect(page.get_by_label("Servings", exact=True)).to_have_value("1.5")
        expect(page.get_by_text("Fits everyone eating.")).to_be_visible()
        expect(page.locator(".ingredients")).not_to_contain_text(re.compile("mushroom|peanut"))
        assert not scrolls_sideways(page)
