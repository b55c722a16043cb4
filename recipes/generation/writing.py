"""One attempt at a new recipe: the model writes it, and code decides whether it may be used."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import Field

from mealplanner.errors import Invalid
from mealplanner.households.models import Household
from mealplanner.inputs import parse
from mealplanner.jobs.lease import Lease
from mealplanner.llm.attempts import Attempt
from mealplanner.llm.calls import Question, ask
from mealplanner.llm.failures import Rejected
from mealplanner.llm.prompts import prompt
from mealplanner.llm.shapes import Answer, strict_schema
from recipes.foods import Analysis, Catalogue, Eater, food_suits
from recipes.inputs import NewRecipe, ingredient_line
from recipes.library.cards import Card
from recipes.library.computed import compute
from recipes.library.editing import written
from recipes.models import Recipe

FOODS_OFFERED = 300
FEWEST_CALORIES, MOST_CALORIES = 15, 2500
FEWEST_LETTERS = 20  # In the whole method.

Short = Annotated[str, Field(max_length=40)]
Figure = Annotated[float, Field(ge=0, le=100_000)]


class Ingredient(Answer):
    item: str = Field(min_length=1, max_length=100)
    quantity: Short | None = None
    unit: Short | None = None
    preparation: Annotated[str, Field(max_length=120)] | None = None


class Instruction(Answer):
    step: int = 0
    instruction: str = Field(min_length=1, max_length=700)


class Nutrition(Answer):
    calories: Figure | None = None
    protein_g: Figure | None = None
    carbs_g: Figure | None = None
    fat_g: Figure | None = None


class RecipeAnswer(Answer):
    title: str = Field(min_length=1, max_length=120)
    description: str = Field("", max_length=500)
    cuisine: Short = ""
    ingredients: list[Ingredient] = Field(min_length=1, max_length=30)
    instructions: list[Instruction] = Field(min_length=1, max_length=15)
    prep_time_minutes: int = Field(ge=0, le=1440)
    cook_time_minutes: int = Field(ge=0, le=1440)
    servings: float = Field(ge=0.1, le=200)
    nutrition: Nutrition | None = None
    tags: list[Short] = Field([], max_length=10)


class BriefIngredient(Answer):
    item: str = Field(min_length=3, max_length=30)
    quantity: str = Field(pattern=r"^[1-9][0-9]{0,2}(/[2-4])?$")
    unit: Literal["", "g", "ml", "tsp", "tbsp", "cup", "oz", "lb", "clove", "can"]


class BriefInstruction(Answer):
    instruction: str = Field(min_length=10, max_length=200)


class BriefRecipe(Answer):
    """What a local model is held to. It writes slowly, and a small one fills any room that it has."""

    title: str = Field(min_length=3, max_length=60)
    ingredients: list[BriefIngredient] = Field(min_length=2, max_length=12)
    instructions: list[BriefInstruction] = Field(min_length=1, max_length=6)
    prep_time_minutes: int = Field(ge=0, le=240)
    cook_time_minutes: int = Field(ge=0, le=480)
    servings: int = Field(ge=1, le=40)
    tags: list[Annotated[str, Field(max_length=20)]] = Field(max_length=3)


QUESTION = Question(
    "recipe",
    prompt("recipe", beside=__file__),
    RecipeAnswer,
    grammar=strict_schema(BriefRecipe),
    shared=("foods", "units", "preferences"),
)


@dataclass(frozen=True)
class Order:
    """What to ask for. `objections` says why a finished recipe will not do; it must call the gate."""

    household: Household
    title: str
    meal_type: str
    servings: float
    constraints: dict[str, Any]
    preferences: dict[str, Any]
    foods: Sequence[str]
    catalogue: Catalogue
    objections: Callable[[Card], list[str]]


def foods_to_offer(library: Sequence[Card], eaters: Sequence[Eater], catalogue: Catalogue) -> list[str]:
    """The library's commonest foods that these people can eat. The whole catalogue would triple the cost."""
    uses = Counter(name for card in library for name in card.needs if name in catalogue.foods)
    common = [name for name, _ in uses.most_common() if food_suits(catalogue.foods[name], eaters, catalogue)]
    return sorted(common[:FOODS_OFFERED])


def attempt_recipe(lease: Lease, order: Order, attempt: Attempt, *, subject: str) -> Recipe:
    """A recipe that passed every check, not yet saved. Raises ModelFailure."""
    facts = {
        "foods": order.foods,
        "constraints": order.constraints,
        "preferences": order.preferences,
        "units": order.household.units,
        "title": order.title,
        "meal_type": order.meal_type,
        "servings": max(1, round(order.servings)),
    }
    if attempt.is_last:
        facts["simpler"] = True
    return ask(lease, QUESTION, facts, verify=lambda a: _verified(a, order), subject=subject, attempt=attempt)


def _verified(answer: RecipeAnswer, order: Order) -> Recipe:
    data = answer.model_dump() | {
        "meal_types": [order.meal_type],
        "tags": [tag for tag in answer.tags if tag],
        "ingredients": [ingredient_line(**part.model_dump()) for part in answer.ingredients],
    }
    try:
        recipe = written(parse(NewRecipe, data), household=order.household, origin=Recipe.Origin.GENERATED)
    except Invalid as error:
        raise Rejected(error.message) from None
    analysis = compute(recipe, order.catalogue)
    if faults := order.objections(Card.of(recipe)) + _nonsense(recipe, analysis) + _copying(answer, order):
        raise Rejected(*faults[:8])
    return recipe


def _nonsense(recipe: Recipe, analysis: Analysis) -> list[str]:
    """Checks that hold even for people who eat anything."""
    faults = []
    if not any(letter.isalpha() for letter in recipe.title):
        faults.append("The title must be the name of the dish.")
    if sum(letter.isalpha() for step in recipe.instructions for letter in step) < FEWEST_LETTERS:
        faults.append("Write the method out in sentences.")
    elif any(map(_loops, recipe.instructions)):
        faults.append("The method repeats itself. Say each thing once.")
    lines = analysis.lines
    unknown = [*(line.text for line in lines if not line.recognized), *analysis.unknown_in_method]
    if 3 * len(unknown) > len(lines):
        faults.append(f"These are not known foods: {'; '.join(unknown[:6])}.")
    elif len(analysis.needs) < 2 or 2 * len({line.item.lower() for line in lines}) < len(lines):
        faults.append("A recipe needs several different foods, each listed once.")
    elif not any(line.quantity for line in lines):
        faults.append("The ingredients have no amounts.")
    if (calories := analysis.nutrition.per_serving.calories) > MOST_CALORIES:
        faults.append(f"The amounts come to {calories:,.0f} kcal a serving, which is too much.")
    elif calories < FEWEST_CALORIES and analysis.nutrition.is_complete:
        faults.append(f"The amounts come to {calories:,.0f} kcal a serving, which feeds nobody.")
    return faults


def _loops(step: str) -> bool:
    """A weak model gets stuck, and writes the same five words again and again."""
    words = re.findall(r"\w+", step.lower())
    runs = Counter(tuple(words[start : start + 5]) for start in range(len(words) - 4))
    return max(runs.values(), default=0) >= 3


def _copying(answer: RecipeAnswer, order: Order) -> list[str]:
    """A weak model reads down the list of foods that it was offered. Each is safe, and none makes a dish."""
    places = {name: place for place, name in enumerate(order.foods)}
    listed = [places.get(part.item) for part in answer.ingredients]
    in_a_row = sum(one is not None and other == one + 1 for one, other in pairwise(listed))
    copied = in_a_row >= 4 and 2 * in_a_row > len(listed)
    return (
        [f"The ingredients copy the list of foods. Choose those that {order.title} needs."] if copied else []
    )
