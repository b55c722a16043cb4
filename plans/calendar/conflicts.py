"""Accepted meals that no longer fit the people eating them, in every week from today on."""

from django.db.models import Max

from mealplanner.households.models import Household
from plans.calendar.accepted import calendar_of
from plans.editing import replanning
from plans.editing.actions import act
from plans.meals.scope import Scope
from plans.meals.week import Meal, Week
from plans.models import Message


def conflicts_of(household: Household) -> list[Meal]:
    """Not those that have been cooked, which are past replacing. Today still warns on the meal itself."""
    meals = Week(_from_today(household)).meals
    return [meal for meal in meals if meal.slot.is_on and not meal.slot.cooked and meal.no_longer_fits]


def replace_all_conflicts(*, household: Household) -> Message:
    """One change, which undo can take back as far as the gate allows."""
    return act(_from_today(household), replanning.replace_conflicts)


def _from_today(household: Household) -> Scope:
    last = calendar_of(household.id).aggregate(last=Max("date"))["last"]
    return Scope(household, household.today, max(last or household.today, household.today))
