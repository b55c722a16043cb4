from fractions import Fraction

import pytest

from groceries.merging.display import word
from groceries.merging.packs import pack_grams, packs_for
from plans.ingredients.purchases import AmountNeeded, grams_with_peel, piece_grams
from plans.ingredients.totals import NEARLY_ALL, SLACK, add_up
from recipes.foods import CONTAINERS
from tests.groceries.test_merging import CATALOGUE, listed

SOLD_IN_PACKS = [food for food in CATALOGUE.foods.values() if food.pack]


@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("11 cloves garlic", "11 cloves garlic (1 head)"),
        ("12 cloves garlic", "12 cloves garlic (2 heads)"),
        ("17 cloves garlic", "17 cloves garlic (2 heads)"),
        ("11 celery stalks", "11 stalks celery (2 heads)"),
        ("31 g fresh basil", "31 g fresh basil (2 bunches)"),
        ("12 eggs", "12 eggs (1 box of 12)"),
        ("13 eggs", "13 eggs (2 boxes of 12)"),
        ("26 slices bread", "26 slices bread (2 loaves)"),
        ("700 g cauliflower", "700 g cauliflower (2 heads)"),
        ("1 kg lemons", "1 kg lemons (about 10)"),
        ("1 kg bananas, peeled and sliced", "1 kg bananas (about 6)"),
        ("300 g mashed banana", "3 bananas"),
        ("300 g mango flesh", "2 mangoes"),
        ("200 g diced onion", "200 g onions (about 2)"),
        ("400 g chickpeas, drained", "400 g chickpeas (1 can)"),
        ("400 g cooked chickpeas", "400 g chickpeas (2 cans)"),
        ("300 g chickpeas", "300 g chickpeas (2 cans)"),
        ("240 g chickpeas (drained weight)", "240 g chickpeas (1 can)"),
        ("1 x 400 g tin chickpeas (240 g drained weight)", "1 can chickpeas"),
    ],
)
def test_the_hinted_packs_hold_what_is_needed(line, right):
    assert listed([line]) == [right]


def test_weighed_fruit_is_added_to_counted_fruit_with_its_peel():
    assert listed(["2 lemons", "1 kg lemons"]) == ["12 lemons"]


def test_every_weight_of_every_food_gets_enough_packs_and_none_too_many():
    for food in SOLD_IN_PACKS:
        one = grams_with_peel(food) or pack_grams(food)
        for share in map(Fraction, ("0.3", "1", "1.02", "2.5", "7.06")):
            grams = one * share
            packs = packs_for(add_up([AmountNeeded(grams, "g", grams)], food), food)

            assert (packs.count - 1) * one < grams <= packs.grams, food.name
            assert packs.count * one >= grams * NEARLY_ALL, food.name


def test_every_count_of_every_food_gets_enough_packs_and_the_hint_says_so():
    for food in SOLD_IN_PACKS:
        for unit in sorted(food.each.keys() - CONTAINERS - {"inch"}):
            for count in (1, 7, 17):
                grams = piece_grams(food, unit) * count
                total = add_up([AmountNeeded(Fraction(count), unit, grams)], food)
                packs = packs_for(total, food)
                one = packs.grams / packs.count
                hint = word(total, name=food.name, food=food, system="metric").hint

                assert (packs.count - 1) * one < grams <= packs.grams, (food.name, unit)
                if packs.pieces_in_each:
                    assert 0 <= packs.count * packs.pieces_in_each - count < packs.pieces_in_each
                elif hint and "uncooked" not in hint:
                    assert str(packs.count) in hint.split(), (food.name, unit)
                    assert packs.count >= grams / pack_grams(food) - SLACK, (food.name, unit)
