from fractions import Fraction

import pytest

from groceries.lists.exports import as_csv, as_text
from groceries.lists.making import contents_of
from groceries.models import GroceryList, Item
from groceries.models.lists import Need
from plans.ingredients.purchases import AmountNeeded

WORDS = ["Lactose-free milk", "baby milk", "milk", "orange squash", "decaf coffee", "cat food tuna"]


def shown(shopping):
    return sorted(item["display"] for item in shopping.read()["items"])


def test_typed_items_keep_their_words(shopping):
    added = [shopping.add(text) for text in WORDS]

    assert [item["food"].lower() for item in added] == [text.lower() for text in WORDS]
    assert [item["aisle"] for item in added] == [
        "Dairy",
        "Household",
        "Dairy",
        "Drinks",
        "Drinks",
        "Household",
    ]
    assert [text.lower() for text in sorted(WORDS, key=str.lower)] == sorted(map(str.lower, shown(shopping)))


def test_exports_have_the_typed_words(shopping):
    for text in WORDS:
        shopping.add(text)
    contents = contents_of(GroceryList.objects.get(id=shopping.id))

    for text in map(str.lower, WORDS):
        assert f"- {text}" in as_text(contents).lower().splitlines()
        assert f'"{text}","","","{text}"' in as_csv(contents).lower()


@pytest.mark.parametrize(
    ("texts", "right"),
    [
        (["Milk", "milk"], "milk"),
        (["eggplant"], "eggplant"),
        (["1 eggplant", "2 eggplants"], "3 eggplants"),
        (["4 pints milk"], "4 pints milk"),
        (["4 pints milk", "2 pints of milk"], "6 pints milk"),
        (["2 baby milk", "Baby milk x3"], "5 baby milk"),
        (["1 kg cat litter", "cat litter 500g"], "1.5 kg cat litter"),
        (["2 x 500ml Ribena", "1 x 500ml Ribena"], "3 × 500ml Ribena"),
    ],
)
def test_lines_for_the_same_product_add_up(shopping, texts, right):
    for text in texts:
        shopping.add(text)

    assert shown(shopping) == [right]


def test_only_the_same_product_joins_a_recipes_line(shopping):
    shopping.cook("2 aubergines", "1 onion", "200 ml lactose-free milk")
    for text in ["1 eggplant", "2 onions", "2 pickled onions", "300 ml lactose free milk"]:
        shopping.add(text)

    assert [text.partition(" (")[0] for text in shown(shopping)] == [
        "2 pickled onions",
        "3 aubergines",
        "3 onions",
        "500 ml lactose-free milk",
    ]


def test_a_kept_line_is_edited_in_place_with_its_tick(shopping):
    item = shopping.change(shopping.add("2 baby milk"), checked=True)

    reworded = shopping.change(item, text="1 Baby Milk")
    assert (reworded["id"], reworded["checked"], reworded["display"]) == (item["id"], True, "1 Baby Milk")
    assert shopping.change(item, quantity=2)["display"] == "2 Baby Milk"


def test_nothing_is_put_away_as_a_food_that_it_is_not(api, shopping):
    def stock():
        return {item["food"] for item in api.get("/api/pantry").json()["results"]}

    before = stock()
    for text in ["baby milk", "oat milk", "orange squash", "cat food tuna", "1 kg organic carrots"]:
        shopping.change(shopping.add(text), checked=True)
    api.post(f"{shopping.address}/put-in-pantry")

    assert stock() - before - {"", None} == {"oat milk", "carrot"}


def store_merged(shopping, food, lines, *, checked=False):
    """An item as it was stored when any line that named a food joined it."""
    typed = [Need(text, AmountNeeded(count and Fraction(count))) for text, count in lines]
    count = sum(count or 0 for _, count in lines)
    bought = (AmountNeeded(Fraction(count)),) if checked and count else ()
    fields = {"key": food, "name": food, "food": food, "display": food, "aisle": "Dairy"}
    Item.objects.create(grocery_list_id=shopping.id, typed=typed, checked=checked, bought=bought, **fields)
    GroceryList.objects.update(computed_from="an earlier catalogue")


def test_lines_that_were_stored_merged_come_apart_with_their_ticks(shopping):
    store_merged(
        shopping, "milk", [("2 baby milk", 2), ("Lactose-free milk", None), ("1 milk", 1)], checked=True
    )
    store_merged(shopping, "winter squash", [("orange squash", None)], checked=True)
    store_merged(shopping, "coffee", [("decaf coffee", None)])

    assert {
        food: (item["quantity"], item["checked"], item["extra"]) for food, item in shopping.items.items()
    } == {
        "baby milk": (2, True, ""),
        "lactose-free milk": (None, True, ""),
        "milk": (1, True, ""),
        "orange squash": (None, True, ""),
        "decaf coffee": (None, False, ""),
    }


def test_a_stored_line_that_named_two_foods_is_counted_once(shopping):
    for food in ("apple", "mango juice"):
        store_merged(shopping, food, [("2 apple and mango juice", 2)])
    for food in ("lemon", "lime"):
        store_merged(shopping, food, [("2 lemons and 2 limes", 2)])

    assert shown(shopping) == ["2 apple and mango juice", "2 lemons", "2 limes"]
