import pytest
from lxml import html

from tests.web.reading import words_of


def answer(api, food, *free_of):
    taught = api.post("/api/teachings/brands", {"food": food, "free_of": free_of})
    assert taught.status_code == 201, taught.content
    return taught.json()["id"]


def test_a_brand_answer_follows_the_food_onto_the_list_and_off_it(api, pages, shopping):
    shopping.cook("2 slices bread and 10 g butter")
    before = shopping.read()
    taught = answer(api, "bread", "eggs")

    assert {food: item["free_of"] for food, item in shopping.items.items()} == {
        "bread": ["eggs"],
        "butter": [],
    }
    assert "bread (egg-free)" in shopping.items["bread"]["display"]
    assert "bread (egg-free)" in words_of(pages.get(shopping.page))
    assert (
        "bread (egg-free)" in html.fromstring(pages.get(shopping.page).text).get_element_by_id("as-text").text
    )
    assert pages.get(f"{shopping.page}/csv").text.count("bread (egg-free)") == 2
    api.delete(f"/api/teachings/{taught}")
    assert shopping.read()["items"] == before["items"]


def test_an_answer_unticks_and_doubles_nothing(api, shopping):
    shopping.cook("2 slices bread")
    bread = shopping.change(shopping.items["bread"], checked=True)

    answer(api, "bread", "eggs")

    assert [(i["id"], i["checked"], i["extra"]) for i in shopping.read()["items"]] == [
        (bread["id"], True, "")
    ]


@pytest.mark.parametrize(
    ("line", "product", "trait", "label"),
    [
        ("2 pickled carrots", "pickled carrot", "mustard", "carrots (mustard-free)"),
        ("200 g seasoned rice", "seasoned rice", "celery", "rice (celery-free)"),
        ("100 ml dairy-free milk", "dairy-free milk", "soy", "milk (soy-free)"),
        ("1 baguette or 4 slices bread", "bread", "eggs", "baguette (egg-free)"),
    ],
)
def test_it_follows_a_food_that_is_listed_under_another_name(api, shopping, line, product, trait, label):
    shopping.cook(line)

    answer(api, product, trait)

    assert [label in item["display"] for item in shopping.read()["items"]] == [True]


def test_a_taught_product_that_names_more_than_it_was_taught_as_is_bought_by_its_name(api, shopping):
    api.post("/api/teachings/names", {"phrase": "Zorba sesame yoghurt", "foods": ["plain yogurt"]})

    shopping.cook("100 g Zorba sesame yoghurt")

    assert shopping.amounts == {"Zorba sesame yoghurt": (100, "g")}
