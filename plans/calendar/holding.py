"""Which slot holds each date and meal type on the calendar. Call these under the household's lock."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef

from plans.models import MealPlan, Slot


def hand_over(*, leaving: Collection[Slot], coming: Collection[Slot]) -> None:
    """A leaving slot that was not skipped is marked as replaced, and a coming one is so no longer."""
    for slot in leaving:
        slot.on_calendar, slot.replaced, slot.enabled = False, slot.enabled, False
    for slot in coming:
        slot.on_calendar, slot.enabled, slot.replaced = True, slot.enabled or slot.replaced, False
    # Those that leave are written first, because the constraint is checked row by row.
    alike = defaultdict(list)
    for slot in (*leaving, *coming):
        alike[slot.on_calendar, slot.replaced, slot.enabled].append(slot.id)
    for (on_calendar, replaced, enabled), ids in alike.items():
        Slot.objects.filter(id__in=ids).update(on_calendar=on_calendar, replaced=replaced, enabled=enabled)
    _update_statuses([slot.plan for slot in leaving], [slot.plan for slot in coming])


def _update_statuses(losing: list[MealPlan], gaining: list[MealPlan]) -> None:
    if losing:
        has_a_meal = Exists(Slot.objects.filter(plan=OuterRef("id"), on_calendar=True, enabled=True))
        emptied = MealPlan.objects.filter(~has_a_meal, id__in={plan.id for plan in losing})
        emptied.update(status=MealPlan.Status.REPLACED)
    MealPlan.objects.filter(id__in={plan.id for plan in gaining}).update(status=MealPlan.Status.ACTIVE)
    for plan in gaining:
        plan.status = MealPlan.Status.ACTIVE
