"""A recipe's analysis, joined with what the catalogue knows about buying and keeping its foods."""

from collections.abc import Iterable, Mapping

from plans.optimiser.problem import Dish, FoodNeed
from recipes.foods import Catalogue, PlanningFacts


def dish_from(
    *,
    id: int,
    title: str,
    meal_types: Iterable[str],
    cuisine: str,
    protein: str,
    tags: Iterable[str],
    minutes: int | None,
    prep_minutes: int | None,
    cook_minutes: int | None,
    servings: float,
    calories: float | None,
    protein_g: float | None,
    carbs_g: float | None,
    needs: Mapping[str, float | None],
    catalogue: Catalogue,
    facts: PlanningFacts | None = None,
    swaps: int = 0,
) -> Dish:
    """`needs` maps a catalogue name to the grams to buy for the whole recipe."""
    return Dish(
        id=id,
        title=title,
        meal_types=frozenset(meal_types),
        cuisine=cuisine.strip().lower(),
        protein=protein,
        tags=frozenset(tags),
        minutes=minutes,
        prep_minutes=prep_minutes,
        cook_minutes=cook_minutes,
        servings=float(servings),
        calories=calories,
        protein_g=protein_g,
        carbs_g=carbs_g,
        needs=tuple(_need(name, needs[name], catalogue) for name in sorted(needs)),
        facts=facts or PlanningFacts(),
        swaps=swaps,
    )


def _need(name: str, grams: float | None, catalogue: Catalogue) -> FoodNeed:
    food = catalogue.foods.get(name)
    if food is None:
        return FoodNeed(name, grams)
    return FoodNeed(name, grams, food.keeps_days, food.pack.grams if food.pack else None, food.staple)
