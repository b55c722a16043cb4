"""What a household needs to know today. It is here, in the top layer, because it draws on all the others."""

import datetime as dt
from dataclasses import dataclass

from groceries.lists.current import Unlisted, current_list, unlisted_meals
from groceries.lists.making import Contents
from mealplanner.households.models import Household
from mealplanner.vocabulary import MEAL_TYPES_BY_COUNT
from plans.calendar.accepted import current_plan, latest_accepted
from plans.meals.scope import Scope
from plans.meals.week import Meal, Week
from plans.models import MealPlan, PantryItem
from plans.pantry.shelves import Row, Shelves
from plans.pantry.thawing import Thawing, portions_to_thaw, to_thaw
from plans.planning.first_run import is_untouched
from recipes.cooking.ahead import day_before
from recipes.library.ratings import rating_of
from recipes.models import Rating

A_DAY = dt.timedelta(days=1)
# With so few planned days left, the next step is to plan again.
RUNNING_OUT = dt.timedelta(days=2)
LOOKING_AHEAD = dt.timedelta(days=6)
MOST_COMING = 5


@dataclass(frozen=True)
class Today:
    date: dt.date
    meals: list[Meal]
    skipped: list[Meal]
    yesterday: list[Meal]  # Those with something to cook.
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
    is_untouched: bool


def today_for(household: Household) -> Today:
    date, shelves = household.today, Shelves(household)
    week = Week(Scope(household, date - A_DAY, date + LOOKING_AHEAD))
    planned = sorted((meal for meal in week.meals if meal.slot.is_planned), key=lambda meal: meal.slot.when)
    eaten = [meal for meal in planned if meal.slot.is_on]
    mains = _mains(eaten)
    to_rate = _mains([meal for meal in eaten if meal.recipe]).get(date - A_DAY)
    last, thawing = latest_accepted(household), to_thaw(shelves.stock)
    return Today(
        date=date,
        meals=[meal for meal in planned if meal.slot.date == date],
        skipped=[meal for meal in week.meals if meal.slot.date == date and not meal.slot.enabled],
        yesterday=[meal for meal in planned if meal.slot.date < date and meal.dishes],
        tomorrow=[(meal, _jobs(meal, week, thawing)) for meal in eaten if meal.slot.date == date + A_DAY],
        coming=[mains[day] for day in sorted(mains) if day > date][:MOST_COMING],
        to_rate=to_rate,
        rating=rating_of(household, to_rate.recipe) if to_rate and to_rate.recipe else None,
        spoiling=shelves.spoiling,
        expired=shelves.expired,
        thawing=sorted([*thawing, *portions_to_thaw(eaten, date)], key=lambda each: each.date),
        shopping=current_list(household),
        unlisted=unlisted_meals(household, shelves.stock.meals),
        plan=current_plan(household),
        needs_planning=last is None or last.end_date < date + RUNNING_OUT,
        is_untouched=is_untouched(household),
    )


def _jobs(meal: Meal, week: Week, thawing: list[Thawing]) -> list[str]:
    to_cook = [each.recipe for each in meal.dishes if not (each.is_reheated or meal.slot.cooked)]
    frozen = {each.food for each in thawing}
    jobs = [day_before(recipe, week.table.catalogue, known_frozen=frozen) for recipe in to_cook]
    return list(dict.fromkeys(job for its_jobs in jobs for job in its_jobs))


def _mains(meals: list[Meal]) -> dict[dt.date, Meal]:
    """Each day's dinner, or the next best thing."""
    ranked = sorted(meals, key=lambda meal: MEAL_TYPES_BY_COUNT.index(meal.slot.meal_type), reverse=True)
    return {meal.slot.date: meal for meal in ranked}
