"""Tools for what the pages do with forms and the chat cannot: recipes, plans and a week's list."""

from typing import Any

from django.db import transaction
from pydantic import Field

from groceries.lists.for_dates import list_for_dates
from groceries.lists.making import contents_of
from groceries.serializers import list_data
from mealplanner.assistants.chat_tools import reply_to
from mealplanner.assistants.plates import picking_a_dish
from mealplanner.assistants.reading import OnePlan, awaited_plan_data, plan_data, recipe_data
from mealplanner.assistants.safeguards import keeping_rules
from mealplanner.assistants.tool import AssistantTool
from mealplanner.households.models import Household
from mealplanner.inputs import Date, Id, MealType, Options
from mealplanner.repeats.attempts import once
from plans.calendar.accepting import accept_plan
from plans.chat import references
from plans.editing import meals
from plans.editing.actions import record
from plans.editing.editor import editing
from plans.editing.outcome import Outcome
from plans.inputs import MealDates, PlanRequest, UseSwaps
from plans.meals.scope import Scope
from plans.models import MealPlan, day_of
from plans.pages.addresses import start_showing
from plans.planning.drafts import request_plan
from plans.planning.lookup import plan_of, plans_of
from recipes.inputs import NewRecipe
from recipes.library.editing import store, written
from recipes.models import Recipe


class ChosenMeal(Options):
    date: Date
    meal_type: MealType = "dinner"
    recipe_id: Id
    use_swaps: UseSwaps = False
    plan_id: Id | None = Field(None, description="A plan to change. Without it, the calendar.")


@transaction.atomic
def _add_recipe(household: Household, asked: NewRecipe) -> dict[str, Any]:
    """An assistant that repeats a call gets the recipe that it added the first time."""
    household.lock()
    recipe = written(asked, household=household, origin=Recipe.Origin.MANUAL)
    same = {name: getattr(recipe, name) for name in ("title", "servings", "listed", "steps", "meal_types")}
    earlier = household.recipes.filter(archived=False, **same).first()
    return recipe_data(household, earlier or store(recipe))


def _set_meal(household: Household, asked: ChosenMeal) -> dict[str, Any]:
    if asked.plan_id:
        scope = Scope.of_plan_id(household, asked.plan_id)
    else:
        scope = Scope.of_week(household, start_showing(household, asked.date))
    with keeping_rules(household), picking_a_dish(scope):
        with editing(scope) as editor:
            slot = references.one_meal(editor, day_of(asked.date), asked.meal_type, asked.date)
            meals.refuse_if_locked(editor, slot)
            meals.pick_recipe(editor, slot, asked.recipe_id, use_swaps=asked.use_swaps)
        return reply_to(scope, editor.outcome)


def _start_plan(household: Household, asked: PlanRequest) -> dict[str, Any]:
    def start() -> MealPlan:
        with keeping_rules(household):
            plan = request_plan(household=household, asked=asked)
            record(Scope.of_plan(plan), Outcome(["An assistant started this plan."]))
        return plan

    return awaited_plan_data(household, once(plans_of(household), start))


def _accept_plan(household: Household, asked: OnePlan) -> dict[str, Any]:
    with keeping_rules(household):
        # Accepting it again would take back the meals of a plan that was accepted since.
        if plan_of(household, asked.plan_id).is_draft:
            plan = accept_plan(household=household, plan_id=asked.plan_id)
            record(Scope.of_plan(plan), Outcome(["An assistant accepted this plan."]))
    return plan_data(household, asked.plan_id)


def _make_shopping_list(household: Household, asked: MealDates) -> dict[str, Any]:
    scope = Scope.of_dates(household, asked)
    return list_data(contents_of(list_for_dates(household, scope.start_date, scope.end_date)))


TOOLS = [
    AssistantTool(
        "add_recipe",
        "Adds a recipe to the household's library, and gives its `id` and `verdict`. Write each ingredient "
        'as one plain line, such as "200 g red lentils". Allergens are computed, and claims are ignored. '
        "A line in `unrecognized` keeps the recipe from anyone who has a rule.",
        NewRecipe,
        _add_recipe,
    ),
    AssistantTool(
        "set_meal",
        "Makes a recipe the main dish of one meal, in place of any that it has.",
        ChosenMeal,
        _set_meal,
    ),
    AssistantTool(
        "start_plan",
        "Starts a draft, which the planner fills, using `recipe_ids` first. The calendar does not change "
        "until it is accepted. If its `job` is not yet done, call get_plan.",
        PlanRequest,
        _start_plan,
    ),
    AssistantTool(
        "accept_plan",
        "Puts a draft's meals on the calendar, in place of those in its `would_replace`.",
        OnePlan,
        _accept_plan,
    ),
    AssistantTool(
        "make_shopping_list",
        "The shopping list for the calendar's meals between two dates. It is made if they have none.",
        MealDates,
        _make_shopping_list,
    ),
]
