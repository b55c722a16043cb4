"""Say when a serving's figures cannot be right, although every line was read."""

from collections.abc import Sequence

from recipes.foods.catalogue.food import Food, Nutrients
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.dish_words import dish_kind, dish_name
from recipes.foods.lines.line import Line
from recipes.foods.prose.mentions import foods_named

# A day's food, and five days' salt.
MOST_KCAL = 2000
MOST_SODIUM_MG = 10_000
MOST_GRAMS = 2500
# Less than this is a mouthful, whatever the dish.
LEAST_GRAMS = 1
# Less than both of these is no helping of a main dish.
LEAST_MAIN_KCAL = 120
LEAST_MAIN_GRAMS = 60
# A recipe for more than this may count its pieces, and one meatball is not meant as a meal.
MOST_AT_A_TABLE = 8


def doubt_about(
    serving: Nutrients,
    *,
    grams: float,
    servings: float,
    title: str,
    left_out: Sequence[Line],
    catalogue: Catalogue,
) -> str:
    """Why the figures are not believed, or "". `grams` is a serving's food without its water."""
    if serving.calories > MOST_KCAL or grams > MOST_GRAMS:
        return "This is more than anyone eats at once. Check the number of servings and the amounts."
    if serving.sodium_mg > MOST_SODIUM_MG:
        return "This is more salt than anyone eats at once. Some may be a brine, or an amount may be wrong."
    main_food = _main_food_among(left_out, title, catalogue)
    if main_food:
        return f"The {main_food} of the title is not counted."
    is_a_mouthful = serving.calories < LEAST_MAIN_KCAL and grams < LEAST_MAIN_GRAMS
    if 0 < grams < LEAST_GRAMS or (
        is_a_mouthful and servings <= MOST_AT_A_TABLE and _is_a_main(title, catalogue)
    ):
        return "This is too little for a serving. Check the number of servings and the amounts."
    return ""


def _is_meat_or_fish(food: Food) -> bool:
    return food.aisle in ("meat", "fish")


def _main_food_among(lines: Sequence[Line], title: str, catalogue: Catalogue) -> str:
    """The meat or fish that the dish is named after."""
    foods = [line.food for line in lines if line.food and _is_meat_or_fish(catalogue.foods[line.food])]
    named = foods_named(dish_name(title), catalogue) if foods else ()
    return next((name for name in named for food in foods if name in catalogue.kinds(food)), "")


def _is_a_main(title: str, catalogue: Catalogue) -> bool:
    name = dish_name(title)
    kind = dish_kind(name)
    if kind:
        return kind == "main"
    return any(_is_meat_or_fish(catalogue.foods[food]) for food in foods_named(name, catalogue))
