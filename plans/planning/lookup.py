"""Fetching a household's plans."""

from django.db.models import QuerySet

from mealplanner.database.queries import built_once
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from plans.models import MealPlan


def plans_of(household: Household) -> QuerySet[MealPlan]:
    return household.plans.select_related("job")


def plan_of(household: Household, plan_id: int) -> MealPlan:
    plan = one(_with_job(household.id, plan_id))
    plan.household = household
    return plan


@built_once
def _with_job(household_id: int, plan_id: int) -> QuerySet[MealPlan]:
    return MealPlan.objects.filter(household=household_id, id=plan_id).select_related("job")
