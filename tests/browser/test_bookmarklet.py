from playwright.sync_api import expect

from tests.fixtures.browser import PHONE, scrolls_sideways
from tests.recipes.importing.web_pages import node, page, picture


def test_the_bookmark_brings_a_page_that_the_server_may_not_fetch(product, account, visit, website):
    html = page(node(name="Crème of leek"), body="<h1>Crème of leek</h1>").encode()
    strict = {"Content_Security_Policy": "form-action 'none'", "Cross_Origin_Opener_Policy": "same-origin"}
    site = website(lambda asked: asked.reply(200, html, Content_Type="text/html; charset=utf-8", **strict))
    home = f"http://127.0.0.1:{product.port}"
    tab = visit(home + account.link, viewport=PHONE)
    tab.goto(f"{home}/recipes/bookmarklet")
    bookmark = tab.get_by_role("link", name="Save to Mealplanner").get_attribute("href")

    tab.goto(f"{site.url}/leek")
    tab.evaluate("address => { location.href = address }", bookmark)
    expect(tab.get_by_text("The page came with you")).to_be_visible()
    assert not scrolls_sideways(tab)
    tab.get_by_role("button", name="Import recipe").click()
    tab.get_by_role("link", name="Crème of leek").click()
    expect(tab.get_by_text("300 g potatoes", exact=True)).to_be_visible()

    tab.get_by_role("link", name="Edit").click()
    photo = {"name": "leek.jpg", "mimeType": "image/jpeg", "buffer": picture((900, 600))}
    tab.get_by_label("Photo", exact=True).set_input_files(photo)
    tab.get_by_role("button", name="Save recipe").click()
    expect(tab.locator(".art img")).to_have_js_property("naturalWidth", 900)
