"""Recipes to pick from by hand, each with the gate's word on it."""

from dataclasses import dataclass

from mealplanner.households.models import Household
from plans.calendar.accepted import current_plan, upcoming_plans
from plans.editing.editor import Editor
from plans.editing.swaps import criteria_for, options_for
from plans.meals.storage import load_slots
from plans.meals.table import Table
from plans.models import Dish, MealPlan, Slot
from recipes.foods import Profile, Verdict
from recipes.inputs import RecipeSearch
from recipes.library.search import in_order, search
from recipes.models import Recipe

MOST_FOUND = 12


@dataclass(frozen=True)
class Pick:
    recipe: Recipe
    verdict: Verdict
    why: str


@dataclass(frozen=True)
class Places:
    """The meals of one plan that a recipe could take."""

    plan: MealPlan
    recipe: Recipe
    slots: list[tuple[Slot, Verdict]]

    @property
    def doubts(self) -> list[str]:
        """What a person must confirm before it goes in."""
        unverified = [verdict for _, verdict in self.slots if verdict.status == "unverified"]
        return list(dict.fromkeys(reason.message for verdict in unverified for reason in verdict.reasons))


def search_for_slot(
    editor: Editor, slot: Slot, wanted: RecipeSearch, *, count: int, dish: Dish | None = None
) -> list[Pick]:
    """What the words find, or with none the optimiser's best `count`, to take the place of `dish`."""
    if wanted.q:
        reasons = dict.fromkeys(search(household=editor.household, wanted=wanted)[:MOST_FOUND], "")
    else:
        options = options_for(editor, slot, criteria_for(editor, slot, ""), count, dish)
        reasons = {option.card.id: option.why for option in options}
    return [
        Pick(recipe, editor.table.verdict(slot, Profile.from_json(recipe.profile), dish), reasons[recipe.id])
        for recipe in in_order(list(reasons))
    ]


def places_for(household: Household, recipe: Recipe) -> list[Places]:
    """In the plan that is on, and in the newest one, which is often next week's."""
    if recipe.archived:
        return []
    newest = upcoming_plans(household).order_by("-id").first()
    plans = dict.fromkeys(plan for plan in (current_plan(household), newest) if plan)
    return [places for plan in plans if (places := _places_in(plan, recipe)).slots]


def _places_in(plan: MealPlan, recipe: Recipe) -> Places:
    """The unlocked meals to come: those of its kind, if there are any. Each has its own eaters."""
    slots = plan.slots.filter(date__gte=plan.household.today, locked=False, replaced=False)
    suited = load_slots(slots.filter(meal_type__in=recipe.meal_types) or slots)
    table, profile = Table(plan.household), Profile.from_json(recipe.profile)
    return Places(plan, recipe, [(slot, table.verdict(slot, profile)) for slot in suited])
