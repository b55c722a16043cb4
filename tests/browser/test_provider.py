from playwright.sync_api import expect

from tests.browser.screens import Screens


def test_someone_joins_and_signs_in_through_the_provider_until_removed(product, account, visit):
    site = f"http://127.0.0.1:{product.port}"
    keeper = visit(site + account.link)
    keeper.goto(f"{site}/settings")
    keeper.get_by_role("button", name="Make an invitation link").click()
    guest = visit(keeper.locator(".secret").first.inner_text())
    screens = Screens(guest)

    def authorize():
        guest.locator("[name=sub]").fill("subject-1")
        guest.get_by_role("button", name="Authorize").click()
        guest.get_by_role("link", name="Settings").click()
        expect(guest.get_by_text("this is your only way in")).to_be_visible()

    screens.check("join")
    guest.get_by_label("Your name").fill("guest")
    guest.get_by_role("button", name="Join with localhost").click()
    authorize()
    guest.get_by_role("button", name="Sign out").click()
    screens.check("login")
    guest.get_by_role("link", name="Sign in with localhost").click()
    authorize()

    keeper.goto(f"{site}/settings")
    screens.page = keeper
    screens.check("settings")
    keeper.get_by_role("link", name="Remove guest").click()
    keeper.get_by_role("button", name="Remove the account").click()
    expect(keeper.get_by_text("guest’s account is removed")).to_be_visible()
    guest.reload()
    expect(guest.get_by_role("heading", name="Sign in", exact=True)).to_be_visible()
    assert not screens.faults
