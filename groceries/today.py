"""What a household needs to know today. It is here, in the top layer, because it draws on all the others."""

import datetime as dt
from dataclasses import dataclass

from groceries.lists.current import Unlisted, current_list, unlisted_meals
from groceries.lists.making import Contents
from mealplanner.households.models import Household
from mealplanner.vocabulary import MEAL_TYPES, MEAL_TYPES_BY_COUNT
from plans.calendar.accepted import current_plan, latest_accepted
from plans.meals.scope import Scope
from plans.meals.week import Meal, Week
from plans.models import MealPlan, PantryItem
from plans.pantry.shelves import Row, Shelves
from plans.pantry.thawing import Thawing, to_thaw
from plans.planning.lookup import plans_of
from recipes.cooking.ahead import day_before
from recipes.library.ratings import rating_of
from recipes.models import Rating

A_DAY = dt.timedelta(days=1)
# With so few planned days left, the next step is to plan again.
RUNNING_OUT = dt.timedelta(days=2)
MOST_COMING = 5


@dataclass(frozen=True)
class Today:
    date: dt.date
    meals: list[Meal]
    tomorrow: list[tuple[Meal, list[str]]]  # Each with what to do for it today.
    coming: list[Meal]  # The main meal of each later day.
    to_rate: Meal | None  # Yesterday's main meal.
    rating: Rating | None
    spoiling: list[PantryItem]  # Due soon, and in no accepted meal.
    expired: list[Row]
    thawing: list[Thawing]
    shopping: Contents | None
    unlisted: Unlisted | None
    plan: MealPlan | None  # The accepted plan that is on or next; else the latest draft.
    needs_planning: bool


def today_for(household: Household) -> Today:
    date, shelves = household.today, Shelves(household)
    covering = plans_of(household).filter(
        status=MealPlan.Status.ACTIVE, start_date__lte=date + A_DAY, end_date__gte=date - A_DAY
    )
    weeks = [Week(Scope.of_plan(plan)) for plan in covering]
    meals = [
        (meal, week)
        for week in weeks
        for meal in week.meals
        if meal.slot.on_calendar and meal.slot.enabled and meal.recipe
    ]
    meals.sort(key=lambda pair: MEAL_TYPES.index(pair[0].slot.meal_type))
    mains = _mains([meal for meal, _ in meals])
    to_rate = mains.get(date - A_DAY)
    last = latest_accepted(household)
    return Today(
        date=date,
        meals=[meal for meal, _ in meals if meal.slot.date == date],
        tomorrow=[(meal, _jobs(meal, week)) for meal, week in meals if meal.slot.date == date + A_DAY],
        coming=[mains[day] for day in sorted(mains) if day > date][:MOST_COMING],
        to_rate=to_rate,
        rating=rating_of(household, to_rate.recipe) if to_rate and to_rate.recipe else None,
        spoiling=shelves.spoiling,
        expired=shelves.expired,
        thawing=to_thaw(household),
        shopping=current_list(household),
        unlisted=unlisted_meals(household),
        plan=current_plan(household),
        needs_planning=last is None or last.end_date < date + RUNNING_OUT,
    )


def _jobs(meal: Meal, week: Week) -> list[str]:
    return (
        day_before(meal.recipe, week.table.catalogue) if meal.recipe and not meal.slot.leftovers_of_id else []
    )


def _mains(meals: list[Meal]) -> dict[dt.date, Meal]:
    """Each day's dinner, or the next best thing."""
    ranked = sorted(meals, key=lambda meal: MEAL_TYPES_BY_COUNT.index(meal.slot.meal_type), reverse=True)
    return {meal.slot.date: meal for meal in ranked}
