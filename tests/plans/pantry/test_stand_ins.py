import pytest

from plans.pantry.stand_ins import facts, listed_for, stands_in
from recipes.foods import load_catalogue
from tests.plans.pantry.test_pantry import stock
from tests.plans.weeks import make_plan, slots_of


@pytest.mark.parametrize(
    ("have", "need"),
    [
        ("mushroom", "chestnut mushroom"),
        ("minced meat", "lean beef mince"),
        ("lamb mince", "minced meat"),
        ("chicken", "chicken thigh"),
        ("cheddar", "cheese"),
        ("rice", "basmati rice"),
        ("semi-skimmed milk", "milk"),
        ("lemon", "lemon juice"),
    ],
)
def test_an_everyday_name_does_for_its_kinds_and_they_for_it(have, need):
    assert stands_in(have, need, load_catalogue(), [])


@pytest.mark.parametrize(
    ("have", "need"),
    [
        ("cooked rice", "rice"),
        ("cooked chicken", "chicken"),
        ("cooked prawn", "prawn"),
        ("dried basil", "fresh basil"),
        ("smoked salmon", "salmon"),
        ("milk", "buttermilk"),
        ("pork", "bacon"),
        ("onion", "spring onion"),
        ("lemon zest", "lemon"),
        ("egg white", "egg"),
        ("salt", "curing salt"),
        ("minced meat", "vegan mince"),
        ("minced meat", "turkey mince"),
        ("milk", "oat milk"),
        ("pasta", "gluten-free pasta"),
        ("rolled oats", "gluten-free oats"),
        ("soy sauce", "tamari"),
        ("oil", "sesame oil"),
        ("groundnut oil", "oil"),
        ("noodles", "rice noodles"),
    ],
)
def test_a_relative_that_is_another_thing_in_the_pan_does_not(have, need):
    assert not stands_in(have, need, load_catalogue(), [])


def test_every_listed_food_is_in_the_catalogue():
    haves = {*facts()["kinds"], *facts()["one_way"], *(name for group in facts()["alike"] for name in group)}

    assert haves.union(*map(listed_for, haves)) - load_catalogue().foods.keys() == set()


def test_what_is_typed_as_cooked_or_tinned_is_not_kept_as_the_raw_food(api):
    typed = {
        "cooked sausages": "cooked sausage",
        "leftover mince": "leftover minced meat",
        "2 boiled eggs": "cooked egg",
        "tinned carrots": "tinned carrot",
        "leftover rice": "cooked rice",
        "cooked ham": "ham",
        "leftover cabbage": "cabbage",
        "dried pasta": "pasta",
        "chuck roast": "chuck roast",
        "a bag of salad": "salad leaves",
        "potato salad": "potato salad",
    }

    assert {item["text"]: item["food"] for item in stock(api, *typed)} == typed


def test_a_plan_uses_food_under_its_everyday_name_in_time(api):
    stock(api, "250 g mushrooms", "500 g mince", use_by="2031-03-07")

    reasons = " ".join(slot["reasoning"] for slot in slots_of(make_plan(api))[:5])

    assert "mushroom, due Friday" in reasons and "minced meat, due Friday" in reasons
