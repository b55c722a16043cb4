"""A recipe's place on the plate: a whole meal, a main that wants a side, a side, or none of these.

Only meals and mains are planned for lunch and dinner, so a dish in doubt is never called a side.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from recipes.foods.analysis import Analysis
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.dish_words import categories_among, dish_kind, dish_name, is_paired, kinds_named
from recipes.foods.helpings import PLATES, Helpings, helpings_of
from recipes.foods.planning import MAIN, MEAL, OTHER, PROTEIN, SIDE, STARCH, VEGETABLE

_LIMITS: dict[str, float] = PLATES["limits"]


@dataclass(frozen=True)
class Placing:
    role: str
    gives: tuple[str, ...]
    wants: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Evidence:
    kind: str  # Of dish, by its name.
    forms: set[str]
    categories: set[str]
    meal_types: set[str]
    names_hearty_food: bool
    is_paired: bool
    is_sweet: bool
    is_sweet_bake: bool
    has_unread_lines: bool
    calories: float
    all_protein: float
    serving: Helpings
    plate: Helpings  # The same, or more where the servings are too small to be a dinner.


def place_on_plate(
    analysis: Analysis,
    catalogue: Catalogue,
    *,
    title: str,
    servings: float,
    tags: Sequence[str] = (),
    meal_types: Sequence[str] = (),
    stated_role: str = "",
) -> Placing:
    dish = _gather(analysis, catalogue, title, servings, tags, meal_types)
    role = stated_role or _role(dish)
    if role == OTHER:
        return Placing(role, ())
    if role == SIDE:
        return Placing(role, dish.serving.parts or (_chief_part(dish),))
    gives = dish.plate.parts if dish.meal_types & {"lunch", "dinner"} else dish.serving.parts
    return Placing(role, gives, _wants(dish) if role == MAIN else ())


def _gather(
    analysis: Analysis,
    catalogue: Catalogue,
    title: str,
    servings: float,
    tags: Sequence[str],
    meal_types: Sequence[str],
) -> _Evidence:
    name = dish_name(title)
    forms = kinds_named("forms", name) | (kinds_named("forms", " , ".join([title, *tags])) & {"low_carb"})
    forms |= kinds_named("forms", title) & {"built_on_starch"}
    names_hearty_food = "hearty" in kinds_named("foods", name)
    has_dough = "built_on_starch" in forms or not {"dried yeast", "fresh yeast"}.isdisjoint(analysis.needs)
    serving = helpings_of(
        analysis.lines, servings or 1, catalogue, has_dough=has_dough, names_centre=names_hearty_food
    )
    calories = analysis.nutrition.per_serving.calories
    if calories > _LIMITS["largest_serving"] and servings < 2:
        serving, calories = serving.times(_LIMITS["plate"] / calories), _LIMITS["plate"]
    is_whole_sum = analysis.nutrition.is_complete
    is_piece = 0 < calories < _LIMITS["smallest_serving"] and (is_whole_sum or servings > 8)
    foods = kinds_named("foods", " , ".join(analysis.needs))
    sugar = analysis.nutrition.per_serving.sugar_g
    is_sugary = (
        "savoury" not in foods and sugar > _LIMITS["sweet_share"] * analysis.nutrition.per_serving.carbs_g
    )
    return _Evidence(
        kind=dish_kind(name),
        forms=forms,
        categories=categories_among(list(tags)),
        meal_types=set(meal_types),
        names_hearty_food=names_hearty_food,
        is_paired=is_paired(name),
        is_sweet="sweet" in foods and not foods & {"savoury", "hearty"},
        is_sweet_bake=is_sugary and {"sweet", "baked"} <= foods,
        has_unread_lines=not analysis.lines or any(line.unknown for line in analysis.lines),
        calories=calories,
        all_protein=analysis.nutrition.per_serving.protein_g,
        serving=serving,
        plate=serving.times(_LIMITS["smallest_serving"] / calories) if is_piece else serving,
    )


def _role(dish: _Evidence) -> str:
    if dish.meal_types and not dish.meal_types & {"lunch", "dinner"}:
        return MEAL
    if _is_no_dish(dish):
        return OTHER
    if _is_sweet_course(dish):
        return MEAL
    if _is_side(dish):
        return SIDE
    return MEAL if _is_whole_plate(dish) else MAIN


def _is_no_dish(dish: _Evidence) -> bool:
    """A meat sauce that is planned as a dinner is a main, and "pasta pesto" is a meal."""
    is_filling = dish.is_paired or dish.plate.centre_protein >= _LIMITS["light_protein"]
    is_filling = is_filling or STARCH in dish.serving.parts
    if dish.kind == "no_meal":
        return "never_served" in dish.forms or not (dish.meal_types and is_filling)
    is_listed_so = "no_meal" in dish.categories and not dish.categories & {"main", "side"}
    # A publisher's "Salads & dressings" holds both.
    if dish.kind == "light":
        return False
    return is_listed_so and not (dish.meal_types and (is_filling or dish.kind == "main"))


def _is_sweet_course(dish: _Evidence) -> bool:
    if dish.is_sweet_bake and not (dish.names_hearty_food or dish.serving.centre_protein):
        return True
    if dish.serving.centre_protein or VEGETABLE in dish.serving.parts or "side" in dish.categories:
        return False
    return dish.kind in ("dessert", "teatime", "breakfast") or (dish.is_sweet and dish.kind != "side")


def _is_side(dish: _Evidence) -> bool:
    if dish.serving.centre_protein >= _LIMITS["dinner_protein"]:
        return False
    is_called_main = dish.kind == "main" or "main" in dish.categories
    is_big = dish.calories >= _LIMITS["dinner_calories"]
    if dish.kind == "main" and dish.meal_types:
        return False
    if "side" in dish.categories:
        is_enough = is_big or PROTEIN in dish.serving.parts
        return not (dish.meal_types and is_called_main and is_enough)
    if is_called_main or dish.is_paired or PROTEIN in dish.serving.parts:
        return False
    if dish.kind == "side":
        return not (is_big and {STARCH, VEGETABLE} <= set(dish.serving.parts))
    if dish.names_hearty_food or dish.forms & {"built_on_starch", "soup", "saucy"}:
        return False
    # An importer gives no meal types to what has nothing filling in it.
    return _is_light(dish) if dish.meal_types else bool(dish.calories)


def _is_light(dish: _Evidence) -> bool:
    """A line that could not be read may be the meat."""
    if dish.has_unread_lines and "salad" not in dish.forms:
        return False
    has_little_protein = dish.plate.protein < _LIMITS["light_protein"]
    has_a_part = max(dish.serving.shares[STARCH], dish.serving.shares[VEGETABLE]) >= 0.5
    return has_a_part and has_little_protein and dish.calories < _LIMITS["light_calories"]


def _is_whole_plate(dish: _Evidence) -> bool:
    parts = set(dish.plate.parts)
    if STARCH in parts or "complete" in dish.forms:
        return True
    # One small tortilla each is still tacos.
    if "built_on_starch" in dish.forms and (dish.has_unread_lines or dish.plate.shares[STARCH] >= 0.5):
        return True
    if "soup" in dish.forms:
        return PROTEIN in parts or dish.plate.pulse_carbs >= PLATES["helping"][STARCH]
    if dish.forms & {"salad", "low_carb"}:
        # Leaves weigh little.
        return dish.plate.shares[VEGETABLE] >= 0.5 or dish.plate.pulse_carbs >= PLATES["helping"][STARCH]
    has_filling_pulses = dish.plate.pulse_carbs >= _LIMITS["filling_pulses"]
    return has_filling_pulses and VEGETABLE in parts and "saucy" not in dish.forms


def _wants(dish: _Evidence) -> tuple[str, ...]:
    """Never empty: what is called a main though it lacks nothing can still take a salad."""
    missing = tuple(part for part in (STARCH, VEGETABLE) if part not in dish.plate.parts)
    if STARCH in missing and dish.forms & {"saucy", "soup"}:
        return (STARCH,)
    return missing or (VEGETABLE,)


def _chief_part(dish: _Evidence) -> str:
    """With none of a plate's foods, milk or nuts count as protein, and fruit or onions as a vegetable."""
    shares = dish.serving.shares
    if not any(shares.values()):
        return PROTEIN if dish.all_protein >= _LIMITS["side_protein"] else VEGETABLE
    return max(shares, key=lambda part: shares[part])
