from playwright.sync_api import expect

from tests.browser.screens import Screens
from tests.fixtures.browser import DESKTOP, PHONE


def accepted_week(product, account, visit):
    product.plan_a_week(account.token)
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link, viewport=DESKTOP)
    page.goto(f"{site}/week")
    page.get_by_role("link", name="A draft is waiting").click()
    page.get_by_role("button", name="Accept this plan").click()
    page.wait_for_url("**/week?start=*")
    return page


def test_a_week_is_changed_by_chat_drag_and_keyboard_and_each_change_is_undone(product, account, visit):
    page = accepted_week(product, account, visit)
    meals, titles = page.locator(".meal"), page.locator(".meal h3 a")
    weeks = [titles.all_inner_texts()]

    def expect_exchange(one, other):
        week = list(weeks[-1])
        week[one], week[other] = week[other], week[one]
        expect(titles).to_have_text(week)
        weeks.append(week)

    page.get_by_label("Your message").fill("swap Tuesday")
    page.keyboard.press("Enter")
    expect(meals.nth(1)).to_contain_class("changed")
    expect(page.locator(".meal.changed")).to_have_count(1)
    expect(page.get_by_label("Your message")).to_have_value("")
    weeks.append(titles.all_inner_texts())
    assert [old == new for old, new in zip(*weeks, strict=True)] == [True, False, *[True] * 5]
    expect(page.locator("#announcer")).to_contain_text(f"Tuesday dinner is now {weeks[1][1]}")

    meals.nth(0).drag_to(meals.nth(2))
    expect_exchange(0, 2)

    expect(titles.nth(2)).to_be_focused()
    for place in (2, 3):
        page.keyboard.press("Alt+ArrowDown")
        expect_exchange(place, place + 1)
        expect(titles.nth(place + 1)).to_be_focused()

    page.reload()
    page.get_by_label("Your message").focus()
    expect(page.get_by_role("group", name="Messages")).to_contain_text("swap Tuesday")
    for week in reversed(weeks[:-1]):
        page.get_by_role("button", name="Undo the last change").click()
        expect(titles).to_have_text(week)
        expect(page.locator(".htmx-settling, .htmx-added")).to_have_count(0)
    expect(page.get_by_role("button", name="Undo the last change")).to_have_count(0)


def test_a_week_fits_the_screen_and_an_empty_one_is_filled_by_hand(product, account, visit):
    page = accepted_week(product, account, visit)
    screens, days = Screens(page), page.locator(".day")
    page.reload()
    assert len({day.bounding_box()["y"] for day in days.all()}) == 1
    page.set_viewport_size(PHONE)
    expect(days.last).to_be_in_viewport()
    screens.check("dinners")

    page.get_by_role("link", name="Later week").click()
    page.get_by_role("link", name="Add a meal on Friday").click()
    page.get_by_label("What is it?").fill("Dinner at friends'")
    page.get_by_role("button", name="Add just these words").click()
    expect(days.nth(4)).to_contain_text("Dinner at friends'")
    page.get_by_role("link", name="Add a meal on Monday").click()
    page.get_by_label("What is it?").fill("soup")
    page.keyboard.press("Enter")
    page.wait_for_url("**words=soup*")
    screens.check("add-meal")
    page.get_by_role("button", name="Choose").first.click()
    expect(days.first.locator(".meal")).to_have_count(1)
    screens.check("by-hand")

    page.set_viewport_size(DESKTOP)
    days.nth(4).locator(".meal").drag_to(days.nth(5))
    expect(days.nth(5).get_by_role("link", name="Dinner at friends'")).to_be_focused()
    expect(days.nth(4)).to_contain_text("Add a meal")
    page.get_by_role("button", name="Remove Saturday dinner").click()
    expect(page.locator(".meal")).to_have_count(1)
    assert not screens.faults, "\n".join(screens.faults)
