"""What the model is told about a household when it drafts or writes. Nobody's name is among it."""

import re
from collections.abc import Sequence
from typing import Any

from mealplanner.households.models import Preference
from plans.meals.table import Table
from plans.models import MealPlan
from plans.pantry.free_food import FreeFood
from plans.pantry.keeping import still_good
from plans.planning.choosing import Chooser
from recipes.foods import Eater
from recipes.models import Recipe

PANTRY_ITEMS = EATEN_LATELY = 60


def constraints(table: Table, plan: MealPlan, eaters: Sequence[Eater]) -> dict[str, Any]:
    most_cost = plan.constraints.get("max_cost")
    return {
        "allergens": sorted({word for eater in eaters for word in eater.allergens}),
        "diets": sorted({word for eater in eaters for word in eater.diets}),
        "blocked_ingredients": sorted({word for eater in eaters for word in eater.avoid}),
        "required_tags": sorted(table.rules(plan).required_tags),
        "blocked_tags": sorted(table.rules(plan).blocked_tags),
    } | ({"max_cost_of_3": most_cost} if most_cost else {})


def preferences(table: Table, plan: MealPlan) -> dict[str, Any]:
    likes = [p.value for p in table.preferences if p.type == Preference.Type.PREFER]
    less = [p.value for p in table.preferences if p.type == Preference.Type.LESS]
    return {"likes": likes, "notes": plan.notes} | ({"less_often": less} if less else {})


def memory(chooser: Chooser) -> dict[str, Any]:
    """What ratings have taught, and the latest dishes eaten."""
    tastes, eaten = chooser.facts.learnt.tastes, chooser.history.last_eaten
    latest = sorted(eaten, key=eaten.__getitem__)[-EATEN_LATELY:]
    mains = Recipe.objects.filter(id__in=latest).exclude(role=Recipe.Role.SIDE).order_by("id")
    facts = {
        "more_of": [taste.subject for taste in tastes if taste.leaning > 0],
        "less_of": [taste.subject for taste in tastes if taste.leaning < 0],
        "eaten_lately": list(mains.values_list("title", flat=True)),
    }
    return {name: words for name, words in facts.items() if words}


def pantry(plan: MealPlan) -> list[dict[str, Any]]:
    """What no other accepted meal has reserved, soonest use-by first."""
    items = still_good(FreeFood(plan.household, plan=plan).to_use_up(), plan.start_date)
    return [
        {
            "food": item.product or item.food,
            "grams": item.grams and round(item.grams),
            "use_by": item.use_by and str(item.use_by),
        }
        for item in items
    ][:PANTRY_ITEMS]


def without_names(table: Table, fault: str) -> str:
    """Faults go back to the model, which has no need to know who has which allergy."""
    for member in sorted(table.members, key=lambda member: -len(member.name)):
        fault = re.sub(rf"(?<!\w){re.escape(member.name)}(?!\w)", "someone", fault)
    return fault
