import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.relay import signal_to
from tests.fixtures.browser import PHONE, scrolls_sideways
from tests.launcher.installation import wait_for


class Shop:
    def __init__(self, product, account, visit, port=None):
        self.product, self.token = product, account.token
        self.site = f"http://127.0.0.1:{port or product.port}"
        list_id = self.ask("/api/grocery-lists", {"name": "Saturday"})["id"]
        self.api, self.address = f"/api/grocery-lists/{list_id}", f"{self.site}/lists/{list_id}"
        for text in ("2 leeks", "3 carrots", "1 l milk"):
            self.add(text)
        self.phone = visit(self.site + account.link, viewport=PHONE)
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


def test_with_no_signal_changes_survive_a_reload_and_are_applied_once(
    product, account, signal, visit_with_gaps
):
    shop = Shop(product, account, visit_with_gaps, signal.server_address[1])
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


def offline_shop(product, account, signal, visit):
    shop = Shop(product, account, visit, signal.server_address[1])
    expect(shop.phone.locator("html[data-kept]")).to_be_attached()
    shop.phone.wait_for_function("() => navigator.serviceWorker.controller")
    signal.up = False
    return shop


def test_waiting_changes_go_once_from_any_page_and_under_no_other_login(
    product, account, accounts, signal, visit_with_gaps
):
    shop = offline_shop(product, account, signal, visit_with_gaps)
    context, calls = shop.phone.context, []
    row(shop.phone, "leeks").click()
    add(shop.phone, "2 lemons")
    add(shop.phone, "milk")
    # The server dates a change late by its journey, which on a busy machine is longer than this test's steps.
    shop.phone.evaluate("shopQueue.all().forEach((each) => shopQueue.save({ ...each, at: each.at - 60000 }))")
    shop.phone.close()
    milk = next(item for item in shop.ask(shop.api)["items"] if item["food"] == "milk")
    signal.up = True
    context.request.patch(
        f"{shop.site}{shop.api}/items/{milk['id']}",
        data={"checked": True},
        headers={"Authorization": f"Bearer {shop.token}"},
    )
    context.on("request", lambda request: "/api/grocery-lists/" in request.url and calls.append(request))
    own_login = context.cookies()

    context.clear_cookies()
    guest = visit_with_gaps(shop.site + next(accounts).link)
    guest.goto(f"{shop.site}/pantry", wait_until="networkidle")
    assert not calls and "lemons" not in guest.content()
    guest.close()

    context.add_cookies(own_login)
    tabs = [context.new_page(), context.new_page()]
    for tab in tabs:
        tab.goto(f"{shop.site}/pantry", wait_until="commit")
    for tab in tabs:
        tab.wait_for_load_state()
        tab.wait_for_function("() => !shopQueue.waiting().length")

    # A tab may see the other's storage late and send a change again, but then under the same key.
    sent = {call.headers["idempotency-key"]: call.method for call in calls}
    assert list(sent.values()) == ["PATCH", "POST", "POST"]
    assert shop.stored() == {"carrot": (3, False), "leek": (2, True), "lemon": (2, False), "milk": (1, True)}


def test_words_typed_for_a_list_that_was_deleted_are_offered_for_another(
    product, account, signal, visit_with_gaps
):
    shop = offline_shop(product, account, signal, visit_with_gaps)
    phone = shop.phone
    row(phone, "leeks").click()
    add(phone, "<b>candles</b>")
    add(phone, "2 lemons")
    direct = f"http://127.0.0.1:{product.port}{shop.api}"
    assert phone.request.delete(direct, headers={"Authorization": f"Bearer {shop.token}"}).ok
    other = shop.ask("/api/grocery-lists", {"name": "Sunday"})["id"]
    signal.up = True

    phone.wait_for_url("**/lists")
    expect(phone.locator("#refused")).to_contain_text(
        "“<b>candles</b>” was not added. The list has been deleted."
    )
    phone.goto(f"{shop.site}/lists/{other}")
    phone.get_by_role("button", name="Add to this list").click()

    expect(phone.get_by_role("link", name=re.compile("Change (lemons|.*candles)"))).to_have_count(2)
    expect(phone.locator("#refused")).to_have_count(0)


@pytest.mark.parametrize("worker", [True, False])
def test_with_no_signal_no_link_or_button_loses_the_list(product, account, signal, visit_with_gaps, worker):
    shop = Shop(product, account, visit_with_gaps, signal.server_address[1])
    phone = shop.phone
    row(phone, "leeks").click()
    expect(phone.locator("#put-away")).to_be_visible()
    if worker:
        phone.wait_for_function("() => navigator.serviceWorker.controller")
    else:
        # As over plain HTTP.
        phone.evaluate("navigator.serviceWorker.ready.then((worker) => worker.unregister())")
        phone.add_init_script("delete Navigator.prototype.serviceWorker")
        phone.reload()
    phone.get_by_text("Share, print and arrange").click()
    # A hidden page does not poll, so it has not yet noticed that the signal is gone.
    phone.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    phone.wait_for_timeout(500)
    signal.up = False

    ways_out = phone.locator('a[href^="/"]:visible, #put-away').all()
    assert len(ways_out) > 10
    for way in ways_out:
        phone.evaluate("say('')")
        way.evaluate("way => way.click()")
        expect(phone.locator("#trouble")).to_contain_text("needs a connection")
        assert phone.url == shop.address

    signal.up = True
    phone.locator("#put-away").click()
    expect(phone.get_by_text("into the pantry.")).to_be_visible()
    phone.get_by_role("link", name="Change carrots").click()
    phone.wait_for_url("**/items/*")


def test_two_people_see_each_others_ticks_even_if_one_has_no_javascript(product, account, visit):
    shop = Shop(product, account, visit)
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


def test_the_list_can_be_installed_and_copied_with_no_clipboard_object(product, account, visit):
    phone = Shop(product, account, visit).phone
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert not manifest["errors"]
    for icon in json.loads(manifest["data"])["icons"]:
        assert phone.request.get(manifest["url"].replace("manifest.json", icon["src"])).ok

    phone.evaluate("delete Navigator.prototype.clipboard")
    phone.get_by_text("Share, print and arrange").click()
    phone.get_by_role("button", name="Copy as text").click()
    phone.get_by_label("Add an item").press("ControlOrMeta+v")

    expect(phone.get_by_label("Add an item")).to_have_value(re.compile("Saturday.*3 carrots.*2 leeks"))
