from playwright.sync_api import expect


def test_a_double_tap_acts_once_and_the_same_message_later_acts_again(product, account, visit):
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link)
    page.goto(f"{site}/household/members/new")
    page.get_by_label("Name").fill("Mia")
    taps = []

    def lose_the_first_answer(route):
        """The server acts on the first tap, and the browser is still on the form at the second."""
        taps.append(route.request.post_data)
        if len(taps) == 1:
            route.fetch(max_redirects=0)
            route.fulfill(status=204)
        else:
            route.continue_()

    page.route("**/household/members/new", lose_the_first_answer)
    with page.expect_response(lambda answer: answer.status == 204):
        page.get_by_role("button", name="Save", exact=True).click(no_wait_after=True)
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_url(f"{site}/household*")

    members = page.request.get(f"{site}/api/household").json()["members"]
    assert len(taps) == 2 and [member["name"] for member in members].count("Mia") == 1

    page.goto(f"{site}/settings")
    page.get_by_role("button", name="Make an invitation link").click()
    page.wait_for_url("**/settings/invitations")
    link = page.locator(".secret").first.inner_text()
    page.reload()
    expect(page.locator(".secret").first).to_have_text(link)
    page.get_by_role("link", name="Done").click()
    expect(page.locator("form[action$='/revoke']")).to_have_count(2)  # And the account's token.

    page.goto(site)
    for count in (1, 2):
        page.get_by_label("Your message").fill("what's for dinner?")
        page.keyboard.press("Enter")
        expect(page.locator(".bubble.assistant")).to_have_count(count)


def test_going_back_to_a_page_that_changed_in_place_shows_it_as_it_is_now(product, account, visit):
    site = f"http://127.0.0.1:{product.port}"
    page = visit(site + account.link)
    toast = {"title": "Toast", "ingredients": ["2 slices bread"]}
    bearer = {"Authorization": f"Bearer {account.token}"}
    recipe = page.request.post(f"{site}/api/recipes", data=toast, headers=bearer).json()
    page.goto(f"{site}/recipes/{recipe['id']}")
    heart = page.get_by_role("button", name="Favourite")
    heart.click()
    expect(heart).to_have_attribute("aria-pressed", "true")

    page.goto(f"{site}/pantry")
    page.evaluate("history.back()")

    expect(heart).to_have_attribute("aria-pressed", "true")
