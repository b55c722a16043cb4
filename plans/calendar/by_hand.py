"""Slots for the meals that people add to an empty day. Each week's are kept in one plan."""

import datetime as dt

from django.utils import timezone

from mealplanner.households.models import Household
from mealplanner.jobs.models import Job
from plans.meals.scope import REST_OF_A_WEEK
from plans.models import MealPlan, Slot


def new_slot(household: Household, date: dt.date, meal_type: str) -> Slot:
    """For a time that no slot holds. Call it under the household's lock."""
    covering = household.plans.filter(by_hand=True, start_date__lte=date, end_date__gte=date)
    plan = covering.exclude(status=MealPlan.Status.REPLACED).first() or _new_plan(household, date)
    return plan.slots.create(household=household, date=date, meal_type=meal_type, on_calendar=True)


def _new_plan(household: Household, date: dt.date) -> MealPlan:
    start = household.week_start_of(date)
    now = timezone.now()
    # The API gives every plan a job. This one has nothing to do.
    job = Job.objects.create(
        kind="by_hand", household=household, status=Job.Status.DONE, message="Added by hand", finished_at=now
    )
    return household.plans.create(
        job=job,
        status=MealPlan.Status.ACTIVE,
        by_hand=True,
        start_date=start,
        end_date=start + REST_OF_A_WEEK,
        accepted_at=now,
    )
