"""The plan or the calendar week that a new plan copies, and which of its meals falls where."""

import datetime as dt
from collections.abc import Sequence

from mealplanner.errors import Invalid
from mealplanner.households.models import Household
from mealplanner.vocabulary import MEAL_TYPES
from plans.inputs import MAX_DAYS, PlanRequest
from plans.meals.scope import Scope
from plans.meals.storage import load_slots
from plans.meals.table import Table
from plans.models import Slot
from plans.planning.lookup import plans_of
from plans.routines.wishes import asks_for_a_dish

A_WEEK = dt.timedelta(days=7)


class Original:
    def __init__(self, scope: Scope, asked: PlanRequest) -> None:
        self.scope, self._asked = scope, asked
        slots = load_slots(scope.slots)
        self._slots = {(slot.date, slot.meal_type): slot for slot in slots if not slot.is_unused}

    @classmethod
    def asked_for(cls, household: Household, asked: PlanRequest) -> "Original | None":
        if asked.copy_from:
            field, scope = "copy_from", Scope.of_week(household, asked.copy_from)
        elif asked.copy_of:
            plan = plans_of(household).filter(id=asked.copy_of).first()
            if plan is None:
                raise Invalid(copy_of=f"There is no plan {asked.copy_of}.")
            if plan.job.under_way:
                raise Invalid(copy_of="That plan is still being made. Copy it when it is ready.")
            field, scope = "copy_of", Scope.of_plan(plan)
        else:
            return None
        original = cls(scope, asked)
        if not any(was_on(slot) and (slot.dishes or slot.words) for slot in original._slots.values()):
            raise Invalid(**{field: "Those days have no meals to copy."})
        return original

    @property
    def meal_types(self) -> list[str]:
        return [name for name in MEAL_TYPES if any(name == meal_type for _, meal_type in self._slots)]

    def completed_request(self) -> PlanRequest:
        """What was asked, with the original's length and meal types where it is silent."""
        asked, plan = self._asked, self.scope.plan
        start = asked.start_date or self._usual_start()
        update: dict[str, object] = {
            "start_date": start,
            "end_date": asked.end_date or self._usual_end(start),
        }
        if not (asked.meal_types or asked.meals_per_day):
            update["meal_types"] = self.meal_types
        if plan and "leftovers" not in asked.model_fields_set:
            update["leftovers"] = plan.leftovers
        return asked.model_copy(update=update)

    def slot_for(self, slot: Slot) -> Slot | None:
        """A plan's second Tuesday copies the original's second, or its first again."""
        dates = [date for date in self.scope.dates if date.weekday() == slot.date.weekday()]
        if not dates:
            return None
        weeks_in = (slot.date - slot.plan.start_date) // A_WEEK
        return self._slots.get((dates[weeks_in % len(dates)], slot.meal_type))

    def shape(self, table: Table, slots: Sequence[Slot]) -> None:
        """Gives new slots the original's skips and eaters, in memory. A note's dish beats a skip."""
        for slot in slots:
            earlier = self.slot_for(slot)
            if earlier and was_on(earlier):
                slot.away, slot.fixed_servings = list(earlier.away), earlier.fixed_servings
            elif not asks_for_a_dish(table, slot) and (earlier or not self._was_added(slot)):
                slot.enabled, slot.note = False, earlier.note if earlier else ""

    def _was_added(self, slot: Slot) -> bool:
        """The request asks for a day or a meal type that the original lacks. Other gaps stay empty."""
        has_day = any(date.weekday() == slot.date.weekday() for date in self.scope.dates)
        return slot.meal_type not in self.meal_types if has_day else bool(self._asked.end_date)

    def _usual_start(self) -> dt.date:
        """The coming week, or the first after the original. Part of a week starts on its own weekday."""
        first, last = self.scope.start_date, self.scope.end_date
        start = self.scope.household.next_week_start
        if len(self.scope.dates) < A_WEEK.days:
            start += (first - start) % A_WEEK
        while start <= last and first <= self._usual_end(start):
            start += A_WEEK
        return start

    def _usual_end(self, start: dt.date) -> dt.date:
        """Late enough that each of the original's weekdays has its place."""
        length = dt.timedelta(days=min(len(self.scope.dates), MAX_DAYS) - 1)
        return start + max(length, *((date - start) % A_WEEK for date in self.scope.dates))


def was_on(slot: Slot) -> bool:
    """A meal that a later plan replaced is still part of its own."""
    return slot.enabled or slot.replaced
