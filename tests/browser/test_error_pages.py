from django.test import RequestFactory
from playwright.sync_api import expect

from mealplanner.web.error_pages import server_error
from tests.browser.screens import Screens


def test_each_error_page_says_what_happened_and_leads_back(product, account, browser):
    site = f"http://127.0.0.1:{product.port}"
    with browser.new_context() as context:
        page = context.new_page()
        screens = Screens(page)

        def see(heading, screen):
            expect(page.get_by_role("heading", level=1)).to_have_text(heading)
            expect(page.get_by_role("link", name="Back to Mealplanner")).to_have_attribute("href", "/")
            screens.check(screen)

        page.goto(f"{site}/login")
        screens.check("login")
        context.clear_cookies()
        page.locator("main form").evaluate("form => form.submit()")
        see("That form has expired", "403")

        assert page.goto(f"{site}/no-such-page").status == 404
        see("Nothing here", "404")

        # No address fails on demand, so the browser is handed what the handler answers.
        failed = server_error(RequestFactory().get("/broken"))
        page.route(
            "**/broken",
            lambda route: route.fulfill(status=500, body=failed.content, content_type="text/html"),
        )
        page.goto(f"{site}/broken")
        see("Something went wrong", "500")

        assert not screens.faults
