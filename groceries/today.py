"""What a household needs to know today. It is here, in the top layer, because it draws on all the others."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Q

from groceries.lists import Contents, contents_of, lists_of
from mealplanner.households.models import Household
from mealplanner.vocabulary import MEAL_TYPES
from plans import planning
from plans.models import MealPlan, PantryItem
from plans.pantry.ideas import SOON
from plans.pantry.keeping import pantry_of
from plans.week import Meal, Week
from recipes.ahead import day_before

A_DAY = dt.timedelta(days=1)
# With so few planned days left, the next step is to plan again.
RUNNING_OUT = dt.timedelta(days=2)


@dataclass(frozen=True)
class Today:
    date: dt.date
    meals: list[Meal]
    tomorrow: list[tuple[Meal, list[str]]]  # Each with what to do for it today.
    spoiling: list[PantryItem]
    shopping: Contents | None
    plan: MealPlan | None  # The accepted plan that is on or next; else the latest draft.
    needs_planning: bool


def today_for(household: Household) -> Today:
    date = household.today
    covering = planning.plans_of(household).filter(
        status=MealPlan.Status.ACTIVE, start_date__lte=date + A_DAY, end_date__gte=date
    )
    weeks = [Week(plan) for plan in covering]
    meals = [(meal, week) for week in weeks for meal in week.meals if meal.slot.enabled and meal.recipe]
    meals.sort(key=lambda pair: MEAL_TYPES.index(pair[0].slot.meal_type))
    last = planning.latest_accepted(household)
    return Today(
        date=date,
        meals=[meal for meal, _ in meals if meal.slot.date == date],
        tomorrow=[(meal, _jobs(meal, week)) for meal, week in meals if meal.slot.date == date + A_DAY],
        spoiling=list(pantry_of(household).filter(use_by__lte=date + SOON)),
        shopping=_current_list(household),
        plan=planning.current_plan(household),
        needs_planning=last is None or last.end_date < date + RUNNING_OUT,
    )


def _jobs(meal: Meal, week: Week) -> list[str]:
    return (
        day_before(meal.recipe, week.table.catalogue) if meal.recipe and not meal.slot.leftovers_of_id else []
    )


def _current_list(household: Household) -> Contents | None:
    """The newest list that is not for days gone by."""
    over = Q(end_date__lt=household.today) | Q(plan__end_date__lt=household.today)
    shopping = lists_of(household).exclude(over).exclude(plan__status=MealPlan.Status.REPLACED).first()
    return contents_of(shopping) if shopping else None
