"""The days that are still to be planned, and the drafts that wait for them."""

import datetime as dt

from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from mealplanner.households.models import Household
from plans.calendar.accepted import active_meals, calendar_of, upcoming_plans
from plans.meals.scope import REST_OF_A_WEEK, Scope
from plans.models import MealPlan


def unplanned_days(scope: Scope) -> list[dt.date]:
    """From today on."""
    today, planned = scope.household.today, _planned_days(scope.household)
    return [date for date in scope.dates if date >= today and date not in planned]


def first_unplanned_day(household: Household) -> dt.date:
    date, planned = household.today, _planned_days(household)
    while date in planned:
        date += dt.timedelta(days=1)
    return date


def waiting_drafts(household: Household) -> QuerySet[MealPlan]:
    """Ready or still being made. Not one that was passed over: a plan for all its days was accepted since."""
    chosen_instead = household.plans.filter(
        by_hand=False,
        accepted_at__gt=OuterRef("created_at"),
        start_date__lte=OuterRef("start_date"),
        end_date__gte=OuterRef("end_date"),
    )
    return upcoming_plans(household).filter(~Exists(chosen_instead), status=MealPlan.Status.DRAFT)


def opening_day(household: Household) -> dt.date:
    """Where the calendar opens: today, unless its next meal or draft is more than a week away."""
    today = household.today
    next_meal = active_meals(household.id).filter(date__gte=today).aggregate(first=Min("date"))["first"]
    next_draft = waiting_drafts(household).aggregate(first=Min("start_date"))["first"]
    first = min(filter(None, [next_meal, next_draft]), default=today)
    return first if first > today + REST_OF_A_WEEK else today


def _planned_days(household: Household) -> set[dt.date]:
    """An accepted plan has them, even as days that it skips, or a dinner was added by hand."""
    dinners = active_meals(household.id).filter(meal_type="dinner")
    settled = calendar_of(household.id).filter(Q(plan__by_hand=False) | Q(id__in=dinners.values("id")))
    return set(settled.filter(date__gte=household.today).values_list("date", flat=True))
