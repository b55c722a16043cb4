"""What a household has eaten, and will eat, outside one plan."""

import datetime as dt
from collections.abc import Sequence
from functools import cached_property

from plans.calendar.accepted import calendar_of
from plans.meals.storage import load_slots
from plans.models import Dish, MealPlan, Slot
from plans.optimiser import MEMORY_DAYS, REPEAT_DAYS

NEAR = dt.timedelta(days=REPEAT_DAYS)


class History:
    """`known` are slots in memory, of this plan and others, which are newer than their rows."""

    def __init__(self, plan: MealPlan, known: Sequence[Slot]) -> None:
        self._plan, self._known = plan, known

    @cached_property
    def neighbours(self) -> list[Slot]:
        """Meals of other accepted plans that this one would not replace, within the rule on repeats."""
        plan = self._plan
        first, last = plan.start_date - NEAR, plan.end_date + NEAR
        stored = calendar_of(plan.household_id).filter(date__range=(first, last))
        stored = stored.exclude(plan__in={plan.id, *(slot.plan_id for slot in self._known)})
        others = [slot for slot in self._known if slot.on_calendar and slot.plan_id != plan.id]
        ours = {slot.when for slot in self._known if slot.plan_id == plan.id and slot.is_on}
        return [
            slot
            for slot in (*load_slots(stored), *others)
            if slot.is_on and slot.when not in ours and first < slot.date <= last
        ]

    @cached_property
    def nearby(self) -> tuple[tuple[dt.date, int], ...]:
        """The mains that those meals cook."""
        cooked = [
            (slot.date, dish.recipe_id)
            for slot in self.neighbours
            for dish in slot.dishes
            if dish.is_main and not (dish.cooked_at_id or dish.frozen_id)
        ]
        return tuple(sorted(cooked))

    @cached_property
    def last_eaten(self) -> dict[int, dt.date]:
        start = self._plan.start_date
        meals = calendar_of(self._plan.household_id).filter(enabled=True).exclude(cooked=False)
        meals = meals.filter(date__gte=start - dt.timedelta(days=MEMORY_DAYS), date__lt=start)
        return dict(
            Dish.objects.filter(slot__in=meals).order_by("slot__date").values_list("recipe", "slot__date")
        )

    @cached_property
    def last_offered(self) -> frozenset[int]:
        """The previous plan for the same dates, so that planning again gives a different week."""
        plan = self._plan
        same_week = MealPlan.objects.filter(
            household_id=plan.household_id, start_date=plan.start_date, by_hand=False
        )
        previous = same_week.filter(id__lt=plan.id).order_by("-id").values("id")[:1]
        offered = Dish.objects.filter(slot__plan__in=previous, role=Dish.Role.MAIN)
        return frozenset(offered.values_list("recipe", flat=True))
