import re

from playwright.sync_api import expect

from tests.browser.screens import Screens
from tests.fixtures.browser import PHONE


def test_a_new_diet_warns_on_every_page_until_one_press_replaces_the_meals(product, account, visit):
    product.plan_a_week(account.token)
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link, viewport=PHONE)
    screens, notice = Screens(page), page.locator("#conflicts")
    page.goto(f"{site}/week")
    page.get_by_role("link", name="A draft is waiting").click()
    page.get_by_role("button", name="Accept").click()
    page.wait_for_url("**/week?start=*")
    page.get_by_role("button", name=re.compile("list", re.IGNORECASE)).click()
    page.wait_for_url(re.compile(r"/lists/\d+"))
    shopping = page.url

    page.goto(f"{site}/household/members/new")
    page.get_by_label("Name").fill("Mia")
    page.get_by_label("Vegan", exact=True).check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(notice).to_contain_text("Mia")
    screens.check("conflicts-household")
    for name, address in (("today", site), ("week", f"{site}/week"), ("list", shopping)):
        page.goto(address)
        expect(notice).to_contain_text("no longer fit")
        screens.check(f"conflicts-{name}")

    notice.get_by_role("button", name="Replace").click()
    expect(page.get_by_role("status").first).to_contain_text("in place of")
    expect(page).to_have_url(shopping)
    expect(notice).to_have_count(0)
    screens.check("conflicts-replaced")
    assert not screens.faults
