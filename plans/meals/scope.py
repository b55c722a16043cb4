"""The meals that a page shows, and that its buttons, chat and undo work on."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from mealplanner.errors import Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from plans.calendar.accepted import calendar_of
from plans.inputs import MealDates
from plans.models import MealPlan, Slot
from plans.planning.lookup import plan_of, plans_of

REST_OF_A_WEEK = dt.timedelta(days=6)


@dataclass(frozen=True)
class Scope:
    """One plan's slots, or with no plan the calendar's between two dates."""

    household: Household
    start_date: dt.date
    end_date: dt.date
    plan: MealPlan | None = None

    @classmethod
    def of_plan(cls, plan: MealPlan) -> "Scope":
        return cls(plan.household, plan.start_date, plan.end_date, plan)

    @classmethod
    def of_plan_id(cls, household: Household, plan_id: int) -> "Scope":
        return cls.of_plan(plan_of(household, plan_id))

    @classmethod
    def of_week(cls, household: Household, start_date: dt.date) -> "Scope":
        return cls(household, start_date, start_date + REST_OF_A_WEEK)

    @classmethod
    def of_dates(cls, household: Household, asked: MealDates) -> "Scope":
        start = asked.start_date or household.today
        end = asked.end_date or start + REST_OF_A_WEEK
        if end < start:
            raise Invalid(end_date=f"The last day cannot be before the first, {start}.")
        return cls(household, start, end)

    def reread(self) -> "Scope":
        if not self.plan:
            return self
        return Scope.of_plan(one(plans_of(self.household).select_related("household"), id=self.plan.id))

    @property
    def dates(self) -> list[dt.date]:
        count = (self.end_date - self.start_date).days + 1
        return [self.start_date + dt.timedelta(days=offset) for offset in range(count)]

    @property
    def slots(self) -> QuerySet[Slot]:
        if self.plan:
            return self.plan.slots.all()
        dates = (self.start_date, self.end_date)
        return calendar_of(self.household.id).filter(date__range=dates).prefetch_related("plan")

    def holds(self, slot: Slot) -> bool:
        if self.plan:
            return slot.plan_id == self.plan.id
        return slot.on_calendar and self.start_date <= slot.date <= self.end_date

    @property
    def where(self) -> dict[str, Any]:
        """The fields that say where a `Change` was made or a `Message` said."""
        week_of = None if self.plan else self.start_date
        return {"household": self.household, "plan": self.plan, "week_of": week_of}
