from playwright.sync_api import expect

from tests.browser.screens import Screens


def test_today_is_changed_by_a_message_and_a_pressed_choice_without_leaving_it(product, account, visit):
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link)
    screens, bearer = Screens(page), {"Authorization": f"Bearer {account.token}"}
    today = page.request.get(f"{site}/api/household", headers=bearer).json()["today"]
    for meal_type, words in (("lunch", "Sandwiches"), ("dinner", "Fish and chips")):
        meal = {"date": today, "meal_type": meal_type, "words": words}
        page.request.post(f"{site}/api/meals", data=meal, headers=bearer)
    page.goto(site)
    plates = page.locator(".plates")

    page.get_by_label("Your message").fill("swap today")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Both")).to_be_visible()
    screens.check("today-asking")
    page.get_by_role("button", name="Dinner", exact=True).click()

    expect(plates).not_to_contain_text("Fish and chips")
    expect(page.get_by_role("button", name="Both")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(plates).to_contain_text("Fish and chips")
    assert page.url == f"{site}/" and screens.faults == []


def test_food_leaves_the_pantry_and_the_list_by_a_message_and_comes_back_by_undo(product, account, visit):
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link)
    screens, bearer = Screens(page), {"Authorization": f"Bearer {account.token}"}
    lines = ["1 l skimmed milk", "500 g beef mince", "500 g pork mince"]
    page.request.post(f"{site}/api/pantry", data={"lines": lines}, headers=bearer)
    page.goto(site)

    messages = page.get_by_role("group", name="Messages")

    def say(message, reply):
        page.get_by_label("Your message").fill(message)
        page.keyboard.press("Enter")
        expect(messages).to_contain_text(reply)

    def pantry():
        return sorted(
            lot["text"] for lot in page.request.get(f"{site}/api/pantry", headers=bearer).json()["results"]
        )

    say("we're out of milk", "Out of the pantry: 1 l skimmed milk.")
    say("tick off the milk", "Ticked as bought: milk.")
    say("I threw out the mince", "Is one of those gone?")
    screens.check("today-which-food")
    page.get_by_role("button", name="Take pork mince out of the pantry").click()
    expect(messages).to_contain_text("Out of the pantry: 500 g pork mince.")
    assert pantry() == ["500 g beef mince"]

    page.get_by_role("button", name="Undo").click()
    expect(messages).to_contain_text("The pantry has 500 g pork mince again.")
    assert pantry() == lines[1:] and screens.faults == []
