"""Fetching a household's plans."""

from django.db.models import QuerySet

from mealplanner.households.models import Household
from mealplanner.households.scope import one
from plans.models import MealPlan


def plans_of(household: Household) -> QuerySet[MealPlan]:
    return household.plans.select_related("job")


def plan_of(household: Household, plan_id: int) -> MealPlan:
    return one(plans_of(household), id=plan_id)
