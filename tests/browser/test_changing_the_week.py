import re

from playwright.sync_api import expect


def test_a_week_is_changed_by_chat_drag_and_keyboard_and_each_change_is_undone(product, visit):
    added = product.run("adduser", "ash").stdout
    product.plan_a_week(added.split()[-1])
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + re.search(r"https?://[^/]+(\S+)", added)[1])
    page.goto(f"{site}/week")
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
    expect(page.get_by_role("group", name="Messages")).to_contain_text("swap Tuesday")
    for week in reversed(weeks[:-1]):
        page.get_by_role("button", name="Undo the last change").click()
        expect(titles).to_have_text(week)
        expect(page.locator(".htmx-settling, .htmx-added")).to_have_count(0)
    expect(page.get_by_role("button", name="Undo the last change")).to_have_count(0)
