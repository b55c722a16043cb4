"""Fetching a household's plans."""

from django.db.models import QuerySet

from mealplanner.database.statements import Blank, Statement
from mealplanner.errors import NotFound
from mealplanner.households.models import Household
from plans.models import MealPlan

_PLAN = Statement(
    lambda: MealPlan.objects.filter(household_id=Blank("household"), id=Blank("plan")).select_related(
        "job", "household"
    )
)


def plans_of(household: Household) -> QuerySet[MealPlan]:
    return MealPlan.objects.filter(household=household).select_related("job", "household")


def plan_of(household: Household, plan_id: int) -> MealPlan:
    """One of `plans_of`, or NotFound."""
    plan = _PLAN.first(household=household.id, plan=plan_id)
    if plan is None:
        raise NotFound("There is no such plan.")
    return plan
