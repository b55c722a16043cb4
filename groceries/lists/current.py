"""The shopping that is to do now, for Shop and Today."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from groceries.lists.making import Contents, contents_of
from groceries.models import GroceryList
from mealplanner.households.models import Household
from plans.calendar.accepted import upcoming_plans
from plans.calendar.batches import StoredMeals
from plans.models import MealPlan

# Each list that is looked at has to be brought up to date.
MOST_UNDATED = 3
A_WEEK = dt.timedelta(days=7)


@dataclass(frozen=True)
class Unlisted:
    """Up to a week of accepted meals that no list buys for."""

    start: dt.date
    end: dt.date
    meals: int


def current_list(household: Household) -> Contents | None:
    """The list for the soonest meals that still has something to buy, if there is one."""
    looked_at = []
    for shopping in _lists_in_use(household):
        contents = contents_of(shopping)
        if contents.to_buy:
            return contents
        looked_at.append(contents)
    return max(looked_at, key=lambda contents: bool(contents.items), default=None)


def unlisted_meals(household: Household, ahead: StoredMeals) -> Unlisted | None:
    lists = _coming_lists(household)
    to_cook = [slot for slot in ahead.active if slot.cooked is None]
    unlisted = [slot for slot in to_cook if not any(shopping.has_accepted(slot.date) for shopping in lists)]
    dates = {batch.slot_id: batch.date for batch in ahead.batches_of(unlisted)}
    if not dates:
        return None
    start = min(dates.values())
    week = [date for date in dates.values() if date < start + A_WEEK]
    return Unlisted(start, max(week), len(week))


def plans_without_a_list(household: Household) -> list[MealPlan]:
    """Those to come, accepted ones first."""
    lists = _coming_lists(household)

    def has_a_list(plan: MealPlan) -> bool:
        if plan.status == MealPlan.Status.DRAFT:
            return any(shopping.plan_id == plan.id for shopping in lists)
        start = max(plan.start_date, household.today)
        days = (start + dt.timedelta(days=number) for number in range((plan.end_date - start).days + 1))
        return all(any(shopping.has_accepted(day) for shopping in lists) for day in days)

    plans = upcoming_plans(household).order_by("status", "start_date", "-id")
    return [plan for plan in plans if not has_a_list(plan)]


def _lists_in_use(household: Household) -> Iterator[GroceryList]:
    dated = _dated_lists(household)
    yield from dated
    # An old list with one thing left on it must not stand in for the meals' finished one.
    since = min((shopping.id for shopping in dated), default=0)
    yield from GroceryList.objects.of(household).filter(plan=None, start_date=None, id__gt=since)[
        :MOST_UNDATED
    ]


def _coming_lists(household: Household) -> list[GroceryList]:
    return list(GroceryList.objects.of(household).between(household.today, dt.date.max))


def _dated_lists(household: Household) -> list[GroceryList]:
    """Soonest first. Of two for the same days, the one for accepted meals counts, or else the newer."""
    by_days: dict[tuple[dt.date, dt.date], GroceryList] = {}
    for shopping in sorted(_coming_lists(household), key=lambda shopping: not shopping.follows_calendar):
        assert shopping.days
        by_days.setdefault((max(shopping.days[0], household.today), shopping.days[1]), shopping)
    soonest = sorted(by_days, key=lambda days: (not by_days[days].follows_calendar, days[0]))
    return [by_days[days] for days in soonest]
