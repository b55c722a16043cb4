"""Which meals a recipe suits, where its source does not say.

Sauces and drinks get none. Nor do sides, which then go with any lunch or dinner.
"""

import re

from mealplanner.vocabulary import MEAL_TYPES
from recipes.foods import dish_kind, dish_name, is_paired, kinds_named
from recipes.importing.found import Found

MEALS = {
    "main": {"lunch", "dinner"},
    "light": {"lunch"},
    "lunch": {"lunch"},
    "breakfast": {"breakfast"},
    "teatime": {"breakfast", "snack"},
    "dessert": {"dessert"},
    "snack": {"snack"},
}
_NOT_PULSES = re.compile(r"(vanilla|coffee|cocoa|jelly) beans", re.I)


def infer_meal_types(found: Found) -> list[str]:
    meals = _meals(found)
    return [meal for meal in MEAL_TYPES if meal in meals]


def _meals(found: Found) -> set[str]:
    name = dish_name(found.title)
    dish = dish_kind(name)
    said = kinds_named("categories", " , ".join(found.categories))
    # Tags are often search bait, so they count only where nothing else speaks.
    if not said and not dish:
        said = kinds_named("categories", " , ".join(tag for tag in found.tags if len(tag.split()) <= 2))
    meals = {meal for kind in said for meal in MEALS.get(kind, ())}
    foods = kinds_named("foods", _NOT_PULSES.sub(r"\1", " , ".join(found.ingredients)))
    sweet = "sweet" in foods and not foods & {"savoury", "hearty"}
    hearty_name = "hearty" in kinds_named("foods", name)
    paired = is_paired(name)
    never_served = "never_served" in kinds_named("forms", name)
    # "Appetizer, Side dish" is of more use as a side.
    is_side_too = "side" in said and dish != "snack"
    meals -= {"snack"} if is_side_too else set()

    if dish == "no_meal":
        served = (paired or (hearty_name and "main" in said)) and not never_served
        return MEALS["main"] if served and "no_meal" not in said else set()
    if dish == "dessert" and (sweet or not {"savoury", "hearty"} <= foods):
        return {"dessert"} | (meals & {"breakfast", "snack"})
    if dish == "side" and not paired and not (hearty_name and "main" in said):
        # "Biscuits" and "bread" may be sweet.
        return (meals & {"breakfast", "snack", "dessert"}) or ({"snack"} if sweet and not said else set())
    if sweet and dish not in ("main", "light"):
        meals -= MEALS["main"]
    if meals or said & {"side", "no_meal"}:
        return meals
    if paired:
        return MEALS["main"]
    if dish in MEALS and dish != "dessert":
        return MEALS["main" if dish == "light" and hearty_name else dish]
    if sweet:
        return {"dessert"}
    return MEALS["main"] if hearty_name or foods & {"hearty", "filling"} else set()
