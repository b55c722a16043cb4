"""What is planned and when, who is eating, how long it takes, and what a serving holds."""

from collections.abc import Callable

from mealplanner.sentences import listed
from mealplanner.web.components import duration, quarters
from plans.chat import named_dishes
from plans.chat.answers.asked import Asked
from plans.meals.week import Meal, ServedDish
from recipes.library.cards import Card

_NUTRIENTS = {"calories": "kcal", "protein_g": "g protein", "carbs_g": "g carbohydrate", "fat_g": "g fat"}


def what_and_when(asked: Asked) -> list[str]:
    if asked.is_about_a_dish:
        meals, otherwise = asked.with_the_subject, f"No planned meal is “{asked.subject}”."
    elif asked.names_a_day or (asked.meal_type and asked.on_date in asked.editor.scope.dates):
        meals, otherwise = asked.that_day, asked.nothing_planned
    else:
        meals, otherwise = asked.in_view, "Nothing is planned for these days."
    return [_in_a_line(asked, meal) for meal in meals] or [otherwise]


def eaters(asked: Asked) -> list[str]:
    lines = []
    for meal in asked.meals:
        away = [member.name for member in asked.editor.table.members if member not in meal.diners]
        line = f"{asked.name_of(meal)} is for {listed([diner.name for diner in meal.diners])}"
        line += f", and serves {quarters(meal.servings)}." + (f" Away: {listed(away)}." if away else "")
        lines.append(line if meal.slot.enabled else asked.without_a_recipe(meal))
    return lines or [
        f"No planned meal is “{asked.subject}”." if asked.is_about_a_dish else asked.nothing_planned
    ]


def time(asked: Asked) -> list[str]:
    def of_served(served: ServedDish) -> str:
        return f"{served.card.title} only needs reheating." if served.is_reheated else _time_of(served.card)

    return of_each_dish(asked, of_served, _time_of)


def nutrition(asked: Asked) -> list[str]:
    return of_each_dish(asked, lambda served: _nutrition_of(served.card), _nutrition_of)


def of_each_dish(
    asked: Asked, of_served: Callable[[ServedDish], str], of_recipe: Callable[[Card], str]
) -> list[str]:
    """A line for each meal. A dish that no meal has is looked up in the library."""
    if asked.is_about_a_dish and not asked.meals:
        return [of_recipe(named_dishes.in_the_library(asked.editor, asked.subject))]
    lines = [
        asked.without_a_recipe(meal) or f"{asked.name_of(meal)}: {' '.join(map(of_served, meal.dishes))}"
        for meal in asked.meals
    ]
    return lines or [asked.nothing_planned]


def _in_a_line(asked: Asked, meal: Meal) -> str:
    slot = meal.slot
    if not slot.is_planned:
        return asked.without_a_recipe(meal)
    how = f" ({meal.dishes[0].reheated_as.lower()})" if meal.is_leftovers else ""
    verb = "was" if slot.is_over(asked.editor.household.today) else "is"
    notes = ["It was not cooked." if slot.cooked is False else "", meal.why_unfit, meal.caution]
    return " ".join([f"{asked.name_of(meal)} {verb} {meal.title}{how}.", *filter(None, notes)])


def _time_of(card: Card) -> str:
    if not card.total_time_minutes:
        return f"{card.title} does not say how long it takes."
    preparing = f", with {duration(card.prep_time_minutes)} of preparation" if card.prep_time_minutes else ""
    return f"{card.title} takes {duration(card.total_time_minutes)}{preparing}."


def _nutrition_of(card: Card) -> str:
    known = {unit: card.nutrition.get(name) for name, unit in _NUTRIENTS.items()}
    figures = [f"{figure:.0f} {unit}" for unit, figure in known.items() if figure is not None]
    if not card.nutrition.get("calories"):
        return f"{card.title} has no nutrition figures."
    if card.nutrition.get("basis") == "partial":
        return f"A serving of {card.title} has at least {listed(figures)}. Some lines could not be counted."
    return f"A serving of {card.title} has about {listed(figures)}."
