"""The pages, as a browser with no JavaScript uses them."""

import csv
import io

from tests.groceries.shopping import Shopping
from tests.plans.weeks import MONDAY, make_plan
from tests.recipes.samples import add_recipe
from tests.web.reading import form_of, submit, words_of


def test_a_plan_has_one_list_however_often_it_is_asked_for(api, pages):
    plan = f"/plans/{make_plan(api, end_date=MONDAY)['plan']['id']}"
    assert f'action="{plan}/list"' in pages.get(plan).text
    assert f'action="{plan}/list"' in pages.get("/lists").text

    (address,) = {pages.post(f"{plan}/list").url for _ in range(2)}

    assert "Mon dinner:" in words_of(pages.get(address))


def test_a_replaced_plan_is_not_offered_a_list(api, pages):
    old, new = (make_plan(api, end_date=MONDAY)["plan"]["id"] for _ in range(2))
    for plan in (old, new):
        api.post(f"/api/meal-plans/{plan}/accept")

    page = pages.get("/lists").text

    assert f"/plans/{new}/list" in page and f"/plans/{old}/list" not in page


def test_an_item_is_added_once_ticked_and_put_away(pages, shopping):
    form = form_of(pages.get(shopping.page)) | {"text": "2 leeks"}
    for _ in range(2):
        pages.post(shopping.page, form)
    pages.post(f"{shopping.page}/tap", {"tick": shopping.items["leek"]["id"]})
    assert "Ticked Put into the pantry 2 leeks" in words_of(pages.get(shopping.page))

    assert "Put 1 item into" in words_of(pages.post(f"{shopping.page}/put-away", follow=True))
    assert "2 leeks" in words_of(pages.get("/pantry"))


def test_a_refused_line_stays_in_the_box(pages, shopping):
    answer = pages.post(shopping.page, {"text": "x" * 1001})

    assert answer.status_code == 400
    assert form_of(answer)["text"] == ["x" * 1001]
    assert pages.post(f"{shopping.page}/tap", {"tick": "leek"}).status_code == 400


def test_what_should_be_at_home_is_shown_and_can_be_wanted(api, pages, shopping):
    api.post("/api/pantry", {"lines": ["couscous"]})
    shopping.cook("200 g couscous")
    assert "You should have these" in words_of(pages.get(shopping.page))

    pages.post(f"{shopping.page}/tap", {"need": shopping.items["couscous"]["id"]})

    assert "Grains 200 g couscous" in words_of(pages.get(shopping.page))


def test_a_line_follows_its_meals_until_its_amount_is_changed(pages, shopping):
    recipe = shopping.cook("2 leeks")
    line = f"{shopping.page}/items/{shopping.items['leek']['id']}"
    submit(pages, line)
    shopping.serve(recipe, 4)
    assert shopping.amounts == {"leek": (4, None)}

    submit(pages, line, text="7 leeks")
    assert shopping.amounts == {"leek": (7, None)}

    pages.post(f"{line}/remove")
    assert shopping.amounts == {}


def test_a_recipe_goes_on_a_new_list_and_comes_off(api, pages):
    recipe = add_recipe(api)
    address = submit(pages, f"/recipes/{recipe['id']}/list", servings="4").url
    assert "400 g red lentils" in words_of(pages.get(address))

    pages.post(f"{address}/recipes/{recipe['id']}/remove")

    assert "Nothing here yet" in words_of(pages.get(address))


def test_a_poll_brings_a_page_only_after_a_change(pages, shopping):
    recipe = shopping.cook("2 leeks")
    for act in (
        lambda: shopping.add("milk"),
        lambda: shopping.serve(recipe, 6),
        lambda: pages.post(f"{shopping.page}/aisles", {"first": "Dairy"}),
    ):
        seen = {"List-Version": str(shopping.read()["version"])}
        assert pages.get(shopping.page, headers=seen).status_code == 204
        act()
        assert pages.get(shopping.page, headers=seen).status_code == 200
    assert list(shopping.items) == ["milk", "leek"]


def test_the_text_has_what_is_left_to_buy(api, pages):
    shopping = Shopping(api, name="Saturday")
    shopping.change(shopping.add("milk"), checked=True)
    shopping.change(shopping.add("2 leeks"), checked=True)
    shopping.add("1 leek")

    assert ">Saturday\n\nProduce\n- leeks, 1 more</textarea>" in pages.get(shopping.page).text


def test_no_cell_of_the_spreadsheet_is_a_formula(pages, shopping):
    for text in ("=zorblax(A)", "@zorblax b", "+zorblax c", '-zorblax",=d'):
        shopping.add(text)
    shopping.cook("1½ kg potatoes", title="=SUM(A1)")

    rows = list(csv.reader(io.StringIO(pages.get(f"{shopping.page}/csv").content.decode("utf-8-sig"))))

    assert [len(row) for row in rows] == [7] * 6
    assert rows[1][:4] + rows[1][5:] == ["Produce", "potato", "1.5", "kg", "to buy", "'=SUM(A1)"]
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]
