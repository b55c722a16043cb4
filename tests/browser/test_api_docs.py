"""The API's page in a browser, where anything that the content security policy refuses fails the test."""

from playwright.sync_api import expect

from tests.fixtures.browser import PHONE, scrolls_sideways


def test_a_token_is_entered_and_a_request_is_tried_on_a_phone(product, account, visit):
    page = visit(f"http://127.0.0.1:{product.port}/api/docs", viewport=PHONE)

    page.get_by_role("button", name="Authorize", exact=True).click()
    page.get_by_label("auth-bearer-value").fill(account.token)
    page.get_by_role("button", name="Apply credentials").first.click()
    page.get_by_role("button", name="Close").last.click()
    page.get_by_text("Add a member").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("201")
    assert '"Mia"' in product.request("/api/household", token=account.token)[1]
    assert not scrolls_sideways(page)
