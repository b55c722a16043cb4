"""What the "Shopping list" buttons do. They give each coming day one list, whichever plans it has had."""

import datetime as dt
from dataclasses import dataclass

from django.db import transaction

from groceries.inputs import NewList
from groceries.lists.computing import mark_changed
from groceries.lists.making import checked_dates, create_list
from groceries.models import GroceryList
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from plans.models import MealPlan

A_DAY = dt.timedelta(days=1)
# Or plans that each overlap the last by a day would share one list for ever.
STRETCHES_FOR = dt.timedelta(days=10)


@dataclass
class _Run:
    """Days in a row that one list has, or that none has."""

    shopping: GroceryList | None
    start: dt.date
    end: dt.date


@transaction.atomic
def list_for_dates(household: Household, start: dt.date, end: dt.date, *, name: str = "") -> GroceryList:
    """The list that follows the accepted meals on most of these days. `name` is for a new one."""
    household.lock()
    checked_dates(start, end)
    return _cover(household, start, end, name=name)[0]


@transaction.atomic
def list_for_plan(*, household: Household, plan_id: int) -> GroceryList:
    """A list that has the plan's days already is that plan's too."""
    household.lock()
    plan = one(household.plans.all(), id=plan_id)
    found = lists_on(household, plan.start_date, plan.end_date)
    if not found:
        asked = NewList(name=_week_of(plan.start_date), plan_id=plan.id)
        return create_list(household=household, asked=asked)
    own = [shopping for shopping in found if shopping.plan_id == plan.id and shopping.start_date is None]
    if own or plan.end_date < household.today:
        return (own or found)[0]
    if len(found) == 1 and _swaps_drafts(found[0], plan):
        mark_changed(found[0], plan=plan)
        return one(GroceryList.objects.of(household), id=found[0].id)
    lists = _cover(household, plan.start_date, plan.end_date)
    for shopping in lists:
        if plan.status == MealPlan.Status.DRAFT or not shopping.draft or _lies_within(shopping.draft, plan):
            shopping.plan = plan
            mark_changed(shopping, plan=plan)
    return lists[0]


def lists_on(household: Household, start: dt.date, end: dt.date) -> list[GroceryList]:
    """Days gone by count only if all of them have."""
    lists = GroceryList.objects.of(household).between(_first_to_come(household, start, end), end)
    return sorted(lists, key=lambda shopping: not shopping.follows_calendar)


def _cover(household: Household, start: dt.date, end: dt.date, *, name: str = "") -> list[GroceryList]:
    """The lists that have these days now, the one with most of them first."""
    runs = _runs(lists_on(household, start, end), _first_to_come(household, start, end), end)
    days: dict[GroceryList, int] = {}
    for number, run in enumerate(runs):
        neighbours = [each.shopping for each in runs[max(number - 1, 0) : number + 2] if each.shopping]
        shopping = run.shopping or next(filter(_can_stretch, neighbours), None)
        if shopping is None:
            first = run.start if neighbours else start
            asked = NewList(name=name or _week_of(first), start_date=first, end_date=run.end)
            shopping = create_list(household=household, asked=asked)
        _take_in(shopping, run)
        days[shopping] = days.get(shopping, 0) + (run.end - run.start).days + 1
    return sorted(days, key=lambda shopping: -days[shopping])


def _runs(lists: list[GroceryList], start: dt.date, end: dt.date) -> list[_Run]:
    runs: list[_Run] = []
    for day in (start + A_DAY * number for number in range((end - start).days + 1)):
        shopping = next((each for each in lists if each.has_day(day)), None)
        if runs and runs[-1].shopping == shopping:
            runs[-1].end = day
        else:
            runs.append(_Run(shopping, day, day))
    return runs


def _take_in(shopping: GroceryList, run: _Run) -> None:
    """With dates of its own, a draft's list follows the calendar too."""
    start, end = shopping.days or (run.start, run.end)
    days = min(start, run.start), max(end, run.end)
    if days != (shopping.start_date, shopping.end_date):
        shopping.start_date, shopping.end_date = days
        mark_changed(shopping, start_date=days[0], end_date=days[1])


def _can_stretch(shopping: GroceryList) -> bool:
    if shopping.days is None or shopping.is_over:
        return False
    start, end = shopping.days
    return end - start < STRETCHES_FOR


def _swaps_drafts(shopping: GroceryList, plan: MealPlan) -> bool:
    """Another draft for the very days of a draft's list."""
    same_days = shopping.days == (plan.start_date, plan.end_date)
    return same_days and not shopping.follows_calendar and plan.status == MealPlan.Status.DRAFT


def _lies_within(draft: MealPlan, plan: MealPlan) -> bool:
    return plan.start_date <= max(draft.start_date, plan.household.today) and draft.end_date <= plan.end_date


def _first_to_come(household: Household, start: dt.date, end: dt.date) -> dt.date:
    return start if end < household.today else max(start, household.today)


def _week_of(date: dt.date) -> str:
    return f"Week of {date.day} {date:%B}"
