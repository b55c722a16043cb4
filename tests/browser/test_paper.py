from playwright.sync_api import expect

from tests.browser.screens import Screens
from tests.fixtures.browser import DESKTOP, PHONE
from tests.recipes.importing.paper.sheets import LINES, STEW, pdf


def test_a_page_is_read_checked_beside_its_picture_and_confirmed(product, account, visit):
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link, viewport=PHONE)
    screens = Screens(page)
    page.goto(f"{site}/recipes/import")
    chosen = {"name": "stew.pdf", "mimeType": "application/pdf", "buffer": pdf(STEW)}
    page.get_by_label("Choose photos or a PDF").set_input_files(chosen)
    page.get_by_role("button", name="Read the pages").click()
    page.get_by_role("link", name="Check it").click()
    screens.check("paper-check")

    scan, ingredients = page.get_by_alt_text("Page 1"), page.get_by_label("Ingredients")
    expect(scan).not_to_have_js_property("naturalHeight", 0)
    expect(ingredients).to_have_value("\n".join(LINES))
    assert scan.bounding_box()["y"] + scan.bounding_box()["height"] < ingredients.bounding_box()["y"]
    page.set_viewport_size(DESKTOP)
    assert scan.bounding_box()["x"] + scan.bounding_box()["width"] < ingredients.bounding_box()["x"]

    page.get_by_label("Title").press("Enter")
    page.get_by_role("link", name="Check it against the page").click()
    page.get_by_role("button", name="Save and confirm").click()
    expect(page.get_by_text("Saved and confirmed.")).to_be_visible()
    expect(page.get_by_text("Unverified")).to_have_count(0)
    assert not screens.faults, "\n".join(screens.faults)
