"""The admin's autocomplete and inlines, whose scripts must run under the content security policy."""

import re

from playwright.sync_api import expect

from tests.browser.screens import Screens


def test_an_administrator_finds_a_household_by_typing_and_adds_a_member_to_it(product, account, visit):
    link = re.search(r"/signin/\S+", product.run("adduser", "keeper", "--admin").stdout)[0]
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + link)
    screens = Screens(page)

    page.goto(f"{site}/admin/households/user/add/")
    page.locator(".select2-selection").click()
    page.get_by_role("searchbox").fill(account.name[1:])
    expect(page.locator(".select2-results__option")).to_have_text([f"{account.name}'s household"])
    page.get_by_role("option", name=account.name).click()
    screens.check("admin-user")

    page.locator("#view_id_household").click()
    page.get_by_role("button", name="Add another Member").click()
    added = page.locator("#members-1")
    added.get_by_label("Name").fill("Mia")
    added.get_by_label("peanuts").check()
    screens.check("admin-household")
    page.get_by_role("button", name="Save and stay").click()

    expect(page.locator(".messagelist")).to_contain_text("was changed successfully")
    assert '"name":"Mia","allergens":["peanuts"]' in product.request("/api/household", token=account.token)[1]
    assert not screens.faults
