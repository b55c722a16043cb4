from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groceries.merging.typed import KEPT, LONGEST_KEY, typed
from groceries.merging.typed_aisles import aisle_for
from groceries.merging.typed_words import PAIRINGS
from recipes.foods import phrase_key
from tests.groceries.test_merging import CATALOGUE, listed, seeded

ROWS = [
    row.split("|")
    for row in Path(__file__).with_name("typed_lines.txt").read_text(encoding="utf-8").splitlines()[1:]
]


def joins(text):
    return "+".join(each.key for each in typed(text, CATALOGUE) if not each.key.startswith(KEPT))


def test_a_typed_line_joins_only_the_same_product():
    assert {text: joins(text) for text, _, _ in ROWS} == {text: line for text, line, _ in ROWS}


def test_nine_in_ten_kept_lines_get_their_aisle():
    kept = [(text, aisles.lower().split()) for text, line, aisles in ROWS if not line]
    wrong = [text for text, aisles in kept if (aisle_for(text, CATALOGUE) or "other") not in aisles]

    assert len(wrong) <= len(kept) / 10, wrong


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("2 baby milk", (2, None, "baby milk")),
        ("baby wipes x2", (2, None, "baby wipes")),
        ("3 bottles of orange squash", (3, "bottle", "orange squash")),
        ("cat litter 10kg", (10, "kg", "cat litter")),
        ("2 x 500ml Ribena", (2, None, "500ml Ribena")),
        ("2 pot noodles", (2, None, "pot noodles")),
        ("2 in 1 shampoo", (None, None, "2 in 1 shampoo")),
        ("60 watt bulbs", (None, None, "60 watt bulbs")),
        ("6 pack coke zero", (None, None, "6 pack coke zero")),
        ("nappies size 4", (None, None, "nappies size 4")),
        ("Four Cheese Pasta Sauce", (None, None, "Four Cheese Pasta Sauce")),
        ("ibuprofen 200 mg", (None, None, "ibuprofen 200 mg")),
        ("0% Fage", (None, None, "0% Fage")),
        ("50/50 bread", (None, None, "50/50 bread")),
    ],
)
def test_a_number_is_an_amount_only_when_it_is_no_part_of_the_name(text, right):
    (purchase,) = typed(text, CATALOGUE)

    assert (purchase.part.quantity, purchase.part.unit, purchase.name) == right


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("milk, eggs and bread", "milk+egg+bread"),
        ("2 lemons and 3 limes", "lemon+lime"),
        ("apples and orange juice", "apple+orange juice"),
        ("apple and orange juice", ""),
        ("milk and baby wipes", ""),
        ("bread, milk, apples", "bread+milk+apple"),
        ("Greek yogurt, blueberry", ""),
        ("crisps, sour cream & onion", ""),
        ("2 onions, finely chopped", "onion"),
        ("Cookies and cream", ""),
        ("salt & vinegar", ""),
        ("milk, cookies and cream", ""),
        ("cheese and onion", ""),
        ("leek and potato", ""),
        ("leeks and potatoes", "leek+potato"),
        ("milk, cookies, cream", "milk+biscuits+cream"),
        ("1 leek and 1 potato", "leek+potato"),
        ("salt and pepper", "salt+black pepper"),
        ("milk and lettuce", "milk+lettuce"),
    ],
)
def test_a_line_is_parted_only_into_plain_foods(text, right):
    assert joins(text) == right


def test_pairings_name_foods_of_the_catalogue():
    assert {food for pair in PAIRINGS for food in pair} - CATALOGUE.foods.keys() == set()


def test_every_food_is_known_by_its_own_name():
    """Or else changing the amount in a line's text would make another item of it."""
    strays = {name for name in CATALOGUE.foods if joins(f"300 g {name}") != name}

    assert strays == {"apple cider"}  # It is juice in America.


WORDS = ["2", "1/2", "x", "×", "kg", "pack", "of", "milk", "eggs", "and", ",", "(", ")", "🍌", "%", "a", "-"]


@seeded
@given(st.lists(st.sampled_from(WORDS) | st.text(min_size=1), max_size=6), st.integers(0, 6))
def test_an_unknown_word_is_never_lost(words, place):
    text = " ".join([*words[:place], "zorblax", *words[place:]])
    (purchase,) = typed(text, CATALOGUE)

    assert "zorblax" in phrase_key(purchase.name)
    assert purchase.food == ""
    assert len(purchase.key) <= LONGEST_KEY


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("200 ml lactose free milk, warmed", "lactose-free milk"),
        ("200 ml decaffeinated coffee", "decaf coffee"),
        ("100 ml soy sauce, reduced sodium", "low-sodium soy sauce"),
        ("200 ml unsalted or low-sodium chicken stock", "unsalted chicken stock"),
        ("200 g smoked bacon, chopped", "smoked bacon"),
        ("200 g butter (unsalted)", "unsalted butter"),
        ("200 g wholewheat couscous", "wholemeal couscous"),
        ("200 g pudding rice", "pudding rice"),
        ("200 g butter (salted or unsalted)", "butter"),
        ("200 g fresh or frozen blackberries", "blackberries"),
        ("200 g rolled oats (gluten-free if needed)", "rolled oats"),
        ("200 g finely grated cheddar", "cheddar"),
        ("200 g smoked salmon", "smoked salmon"),
    ],
)
def test_a_recipe_line_keeps_what_makes_it_another_product(line, name):
    (shown,) = listed([line])

    assert shown.partition(" (")[0].split(maxsplit=2)[2] == name


@pytest.mark.parametrize(
    ("text", "grams"),
    [
        ("1 000 g flour", 1000),
        ("1'500 g flour", 1500),
        ("1 500 g flour", 1500),
        ("1,500 kg potatoes", 1500),
        ("11/2 kg potatoes", 1500),
        ("potatoes 1kg x 2", 2000),
        ("tinned tomatoes 400g x 3", 1200),
        ("2 tins tomatoes (x2)", 1600),
    ],
)
def test_a_typed_amount_is_read_as_a_recipes_is(text, grams):
    assert [each.part.grams for each in typed(text, CATALOGUE)] == [grams]


@pytest.mark.parametrize("text", ["2 250 g butter", "2 chicken and 2 beef stock cubes"])
def test_a_typed_line_that_could_be_misread_keeps_its_words(text):
    assert (joins(text), [each.text for each in typed(text, CATALOGUE)]) == ("", [text])
