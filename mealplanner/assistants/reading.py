"""Tools that change nothing. They answer in the API's shapes."""

from typing import Annotated, Any

from pydantic import Field

from groceries.lists import making
from groceries.lists.current import current_list
from groceries.serializers import ListSummarySerializer, list_data
from mealplanner.assistants.tool import AssistantTool
from mealplanner.households.api import HouseholdSerializer
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from mealplanner.inputs import Id, Options
from mealplanner.jobs import queue
from mealplanner.jobs.api import DEFAULT_WAIT, JobSerializer
from plans.api.pantry import StockedItemSerializer
from plans.calendar.accepted import upcoming_plans
from plans.calendar.accepting import meals_it_would_replace
from plans.inputs import MealDates
from plans.meals.scope import Scope
from plans.meals.week import Week
from plans.models import MealPlan
from plans.pantry.keeping import pantry_of
from plans.pantry.reserving import Reservations
from plans.planning.lookup import plan_of
from plans.serializers import PlanSerializer, PlanSummarySerializer, ReplacedSerializer, SlotSerializer
from recipes.foods import check
from recipes.inputs import RecipeSearch
from recipes.library import search
from recipes.library.cards import Card
from recipes.library.eaters import everyone_in
from recipes.library.knowledge import catalogue_for
from recipes.library.ratings import rating_of
from recipes.models import Recipe
from recipes.serializers import RatingSerializer, RecipeSerializer

# Whatever a tool answers takes room in the assistant's context.
RECIPES_ON_A_PAGE = 20
LISTS_NAMED = 10
_OF_A_RESULT = ("id", "title", "meal_types", "role", "cuisine", "total_time_minutes", "cost", "allergens")


class OnePlan(Options):
    plan_id: Id


class OneRecipe(Options):
    recipe_id: Id


class OneList(Options):
    list_id: Id | None = Field(None, description="By default, the list for the soonest meals.")


class Search(RecipeSearch, extra="forbid"):
    page: Annotated[int, Field(ge=1, le=10_000)] = 1


def plan_data(household: Household, plan_id: int) -> dict[str, Any]:
    scope = Scope.of_plan_id(household, plan_id)
    week = Week(scope)
    replaced = meals_it_would_replace(scope.plan) if scope.plan and scope.plan.is_draft else []
    return {
        "plan": PlanSerializer(week).data,
        "job": JobSerializer(week.job).data,
        "would_replace": ReplacedSerializer(replaced, many=True).data,
    }


def awaited_plan_data(household: Household, plan: MealPlan) -> dict[str, Any]:
    queue.wait_for(plan.job, seconds=DEFAULT_WAIT)
    return plan_data(household, plan.id)


def recipe_data(household: Household, recipe: Recipe) -> dict[str, Any]:
    rating = RatingSerializer(rating_of(household, recipe)).data
    return {**RecipeSerializer(recipe).data, **_verdicts(household, [recipe])[0], "rating": rating}


def _verdicts(household: Household, recipes: list[Recipe]) -> list[dict[str, Any]]:
    """The gate's, for everyone at once."""
    eaters, catalogue = everyone_in(household), catalogue_for(household.id)
    verdicts = [check(Card.of(recipe).profile, eaters, catalogue) for recipe in recipes]
    return [
        {"verdict": verdict.status, "reasons": [reason.message for reason in verdict.reasons]}
        for verdict in verdicts
    ]


def _household(household: Household, asked: Options) -> dict[str, Any]:
    return HouseholdSerializer(household).data


def _meals(household: Household, asked: MealDates) -> dict[str, Any]:
    meals = Week(Scope.of_dates(household, asked)).meals
    drafts = upcoming_plans(household).filter(status=MealPlan.Status.DRAFT).order_by("-id")
    return {
        "today": household.today,
        "results": SlotSerializer(meals, many=True).data,
        "drafts": PlanSummarySerializer(drafts, many=True).data,
    }


def _plan(household: Household, asked: OnePlan) -> dict[str, Any]:
    return awaited_plan_data(household, plan_of(household, asked.plan_id))


def _search(household: Household, asked: Search) -> dict[str, Any]:
    ids = search.search(household=household, wanted=RecipeSearch(**asked.model_dump(exclude={"page"})))
    end = asked.page * RECIPES_ON_A_PAGE
    recipes = search.in_order(ids[end - RECIPES_ON_A_PAGE : end])
    results = [
        {name: data[name] for name in _OF_A_RESULT} | verdict
        for data, verdict in zip(
            RecipeSerializer(recipes, many=True).data, _verdicts(household, recipes), strict=True
        )
    ]
    return {"count": len(ids), "results": results}


def _recipe(household: Household, asked: OneRecipe) -> dict[str, Any]:
    return recipe_data(household, one(Recipe.objects.readable_by(household), id=asked.recipe_id))


def _pantry(household: Household, asked: Options) -> dict[str, Any]:
    items = pantry_of(household)
    return {
        "results": StockedItemSerializer(items, many=True, context={"stock": Reservations(household)}).data
    }


def _shopping_list(household: Household, asked: OneList) -> dict[str, Any]:
    named = making.list_of(household, asked.list_id) if asked.list_id else None
    contents = making.contents_of(named) if named else current_list(household)
    return {
        "list": list_data(contents) if contents else None,
        "latest_lists": ListSummarySerializer(making.lists_of(household)[:LISTS_NAMED], many=True).data,
    }


TOOLS = [
    AssistantTool(name, description, arguments, run, read_only=True)
    for name, description, arguments, run in (
        (
            "get_household",
            "Today's date, the members with their allergies, diets and avoids, and the household's settings.",
            Options,
            _household,
        ),
        (
            "get_meals",
            "The calendar's meals between two dates, and the drafts that await acceptance.",
            MealDates,
            _meals,
        ),
        (
            "get_plan",
            "A plan's meals, its `job`'s progress, and the meals that accepting it would replace. "
            f"Waits up to {DEFAULT_WAIT} seconds for a plan that is being made.",
            OnePlan,
            _plan,
        ),
        (
            "search_recipes",
            "Searches the library by the words in `q`. Each result has a `verdict` for the whole household: "
            "fits, blocked or unverified. `fits` keeps what all may eat, and `own` the household's recipes.",
            Search,
            _search,
        ),
        (
            "get_recipe",
            "One recipe, with its ingredients, method, computed nutrition, verdict and rating.",
            OneRecipe,
            _recipe,
        ),
        ("get_pantry", "The food at home, with its dates and what meals have reserved.", Options, _pantry),
        ("get_shopping_list", "A shopping list's items, and the latest lists.", OneList, _shopping_list),
    )
]
