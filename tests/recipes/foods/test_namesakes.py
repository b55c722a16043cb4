"""A failure here wants a `made_from` in the catalogue, or a row under `look_alikes` in rules.toml."""

from recipes.foods import Eater, check, load_catalogue, phrase_key
from recipes.foods.catalogue.namesakes import namesakes
from tests.recipes.foods.verdicts import profile

CATALOGUE = load_catalogue()


def is_whole(name):
    food = CATALOGUE.foods[name]
    return food.aisle == "produce" and not food.made_from


def test_a_food_named_for_a_fruit_or_vegetable_is_made_from_it():
    unlinked = [one for one in namesakes() if one.name == phrase_key(one.product) and is_whole(one.source)]
    assert [(one.product, one.source) for one in unlinked] == []


def test_an_avoid_covers_every_name_that_holds_it():
    def is_blocked(one):
        eaters = [Eater("Ada", avoid=(one.source,))]
        return check(profile(f"100 g {one.name}"), eaters, CATALOGUE).status == "blocked"

    whole = [one for one in namesakes() if is_whole(one.source)]
    assert len(whole) > 100
    assert [one.name for one in whole if not is_blocked(one)] == []
