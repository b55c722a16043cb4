import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.relay import signal_to
from tests.fixtures.browser import PHONE, scrolls_sideways
from tests.launcher.installation import wait_for


class Shop:
    def __init__(self, product, visit, name, port=None):
        added = product.run("adduser", name).stdout
        self.product, self.token = product, added.split()[-1]
        self.site = f"http://127.0.0.1:{port or product.port}"
        list_id = self.ask("/api/grocery-lists", {"name": "Saturday"})["id"]
        self.api, self.address = f"/api/grocery-lists/{list_id}", f"{self.site}/lists/{list_id}"
        for text in ("2 leeks", "3 carrots", "1 l milk"):
            self.add(text)
        self.phone = visit(self.site + re.search(r"https?://[^/]+(\S+)", added)[1], viewport=PHONE)
        self.phone.goto(self.address)

    def ask(self, path, body=None):
        return json.loads(self.product.request(path, token=self.token, body=body)[1])

    def add(self, text):
        self.ask(f"{self.api}/items", {"text": text})

    def stored(self):
        return {item["food"]: (item["quantity"], item["checked"]) for item in self.ask(self.api)["items"]}


@pytest.fixture
def signal(product):
    with signal_to(product.port) as relay:
        yield relay


@pytest.fixture
def visit_with_gaps(browser):
    """Like `visit`, but a failed request is no fault."""
    errors = []
    with browser.new_context(viewport=PHONE) as context:

        def open_page(address, **_):
            page = context.new_page()
            page.on("pageerror", errors.append)
            page.goto(address)
            return page

        yield open_page
    assert not errors


def row(page, words):
    return page.get_by_role("checkbox", name=words)


def add(page, text):
    page.get_by_label("Add an item").fill(text)
    page.keyboard.press("Enter")


def test_with_no_signal_changes_survive_a_reload_and_are_applied_once(product, signal, visit_with_gaps):
    shop = Shop(product, visit_with_gaps, "robin", signal.server_address[1])
    phone = shop.phone
    expect(phone.locator("html[data-kept]")).to_be_attached()
    phone.wait_for_function("() => navigator.serviceWorker.controller")

    signal.up = False
    row(phone, "leeks").click()
    add(phone, "2 lemons")
    add(phone, "1 aubergine")
    row(phone, "aubergine").click()
    shop.add("4 onions")
    phone.goto(f"{shop.site}/lists")

    expect(row(phone, "leeks")).to_be_checked()
    expect(row(phone, "lemons")).not_to_be_checked()
    expect(row(phone, "onions")).to_have_count(0)
    expect(phone.locator("#signal")).to_contain_text("3 changes will be sent later")
    assert phone.locator("#add").evaluate("add => getComputedStyle(add).position") == "fixed"
    assert shop.stored()["leek"] == (2, False)

    signal.answers_to_lose, signal.up = 2, True

    expect(row(phone, "onions")).to_be_visible()
    expect(phone.locator("#ticked").get_by_role("checkbox")).to_have_count(2)
    assert signal.lost == [201, 201]
    assert shop.stored() == {
        "aubergine": (1, True),
        "carrot": (3, False),
        "leek": (2, True),
        "lemon": (2, False),
        "milk": (1, False),
        "onion": (4, False),
    }

    phone.goto(f"{shop.site}/settings")
    phone.get_by_role("button", name="Sign out").click()
    phone.wait_for_url("**/login")
    wait_for(lambda: not phone.evaluate("url => caches.match(url).then(Boolean)", shop.address), 10)


def test_two_people_see_each_others_ticks_even_if_one_has_no_javascript(product, visit):
    shop = Shop(product, visit, "sam")
    phone = shop.phone
    other = visit(shop.address, storage_state=phone.context.storage_state(), java_script_enabled=False)

    row(other, "carrots").click()
    expect(row(phone, "carrots")).to_be_checked(timeout=8000)

    for _ in range(3):
        row(phone, "leeks").click()
    expect(phone.locator("#ticked")).to_contain_text("leeks")
    other.reload()
    expect(row(other, "leeks")).to_be_checked()
    assert not scrolls_sideways(phone)


def test_the_list_can_be_installed_and_copied_with_no_clipboard_object(product, visit):
    phone = Shop(product, visit, "kim").phone
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert not manifest["errors"]
    for icon in json.loads(manifest["data"])["icons"]:
        assert phone.request.get(manifest["url"].replace("manifest.json", icon["src"])).ok

    phone.evaluate("delete Navigator.prototype.clipboard")
    phone.get_by_text("Share, print and arrange").click()
    phone.get_by_role("button", name="Copy as text").click()
    phone.get_by_label("Add an item").press("ControlOrMeta+v")

    expect(phone.get_by_label("Add an item")).to_have_value(re.compile("Saturday.*3 carrots.*2 leeks"))
