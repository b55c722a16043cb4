import datetime as dt
import re

from playwright.sync_api import expect

from tests.browser.screens import Screens
from tests.fixtures.browser import PHONE

RECIPES = {
    "Garlic rice": ("200 g basmati rice\n2 cloves garlic", "Simmer the rice and garlic for 12 minutes."),
    "Sausage bake": (
        "8 pork sausages\n2 onions",
        "Fry the onions for 5 minutes.\nAdd the sausages for 8 minutes, then bake for 30 minutes.",
    ),
}

# Safari's rules, which a driven Chromium does not keep: no sound and no wake lock before a tap.
AS_AN_IPHONE = """
    let tapped = false;
    addEventListener("click", () => { tapped = true; }, true);
    window.rings = 0;
    window.OscillatorNode = class extends OscillatorNode { start() { window.rings++; super.start(); } };
    window.AudioContext = class extends AudioContext {
        constructor() { super(); if (!tapped) this.suspend(); }
        async resume() { if (tapped) await super.resume(); }
    };
    navigator.wakeLock.request = async () => {
        if (!tapped) throw new DOMException("", "NotAllowedError");
        return Object.assign(new EventTarget(), { released: false });
    };
"""


def check_timers(page):
    timers = page.get_by_role("list", name="Timers")
    for minutes in (5, 8, 30):
        page.get_by_role("button", name=f"Start a timer for {minutes} minutes").dblclick()
    expect(timers.locator("strong")).to_have_text(["Rice and garlic", "Onions", "Sausages", "Sausage bake"])

    page.add_init_script(AS_AN_IPHONE)
    page.reload()
    page.clock.set_system_time(dt.datetime.now(dt.UTC) + dt.timedelta(minutes=7))
    expect(timers.get_by_text("Done")).to_be_visible()
    expect(page.get_by_role("button", name="Keep the screen on")).to_be_visible()
    assert page.evaluate("rings") == 0
    ask = page.get_by_role("button", name="Tap here, or the timers will not ring")
    ask.click()
    expect(ask).to_be_hidden()
    expect(page.get_by_text("The screen stays on")).to_be_visible()
    page.wait_for_function("() => rings > 0")

    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    last = page.get_by_role("button", name="We didn’t cook it").bounding_box()
    assert last["y"] + last["height"] <= timers.bounding_box()["y"]


def test_a_meal_gets_a_side_is_cooked_from_one_page_and_can_move_to_another_day(product, account, visit):
    def press(name):
        page.get_by_role("button", name=name).first.click()

    def follow(name):
        page.get_by_role("link", name=name).first.click()

    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link, viewport=PHONE)
    screens = Screens(page)
    for title, (lines, method) in RECIPES.items():
        page.goto(f"{site}/recipes/new")
        page.get_by_label("Title").fill(title)
        page.get_by_label("Ingredients").fill(lines)
        page.get_by_label("Method").fill(method)
        press("Save")
        page.wait_for_url(re.compile(r"/recipes/\d+"))
    follow("Plan it")
    press("Cook it then")
    follow("Today")
    follow("Sausage bake")
    follow("Add a side")
    page.get_by_label("Find a recipe").fill("garlic rice")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Add Garlic rice")).to_be_visible()
    screens.check("add-dish")
    press("Add Garlic rice")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sausage bake, with Garlic rice")
    screens.check("dishes")
    follow("Change Sausage bake")
    screens.check("change-dish")
    follow("Today")
    screens.check("today-dishes")

    follow("Cook Sausage bake")
    page.get_by_label("Step 1 of 1").check()
    page.get_by_role("button", name="Start a timer for 12 minutes").dblclick()
    press("More servings")
    expect(page.get_by_label("100 g basmati rice")).to_be_visible()
    expect(page.get_by_label("4 pork sausages")).to_be_visible()
    expect(page.get_by_label("Step 1 of 1")).to_be_checked()
    expect(page.get_by_label("Step 1 of 2")).not_to_be_checked()
    expect(page.get_by_role("list", name="Timers")).to_contain_text("Garlic rice, step 1")
    check_timers(page)
    screens.check("cook-dishes")
    press("We didn’t cook it")
    screens.check("another-day")
    page.locator("[name=date]").first.click()
    follow("Today")
    expect(page.locator(".glances")).to_contain_text("Sausage bake, with Garlic rice")
    assert not screens.faults, "\n".join(screens.faults)
