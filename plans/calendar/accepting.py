"""Putting a plan's meals on the calendar."""

from django.db import transaction

from mealplanner.errors import Conflict
from mealplanner.households.models import Household
from plans.models import MealPlan, Slot
from plans.planning.lookup import plan_of


@transaction.atomic
def accept_plan(*, household: Household, plan_id: int) -> MealPlan:
    """Makes the plan active. Its meals replace those of other active plans at the same times."""
    # One acceptance at a time, or two overlapping plans could both stay active.
    household.lock()
    plan = plan_of(household, plan_id)
    if plan.job.under_way:
        raise Conflict("This plan is still being made. Accept it when it is ready.")
    if not plan.slots.filter(recipe__isnull=False).exists():
        raise Conflict("This plan has no meals, so there is nothing to accept.")
    plan.slots.filter(replaced=True).update(replaced=False, enabled=True)
    ours = set(plan.slots.filter(enabled=True).values_list("date", "meal_type"))
    others = household.plans.filter(status=MealPlan.Status.ACTIVE).exclude(id=plan.id)
    theirs = Slot.objects.filter(plan__in=others, enabled=True, date__range=(plan.start_date, plan.end_date))
    overlapped = [slot for slot in theirs if (slot.date, slot.meal_type) in ours]
    Slot.objects.filter(id__in=[slot.id for slot in overlapped]).update(enabled=False, replaced=True)
    emptied = others.filter(id__in={slot.plan_id for slot in overlapped}).exclude(slots__enabled=True)
    emptied.update(status=MealPlan.Status.REPLACED)
    plan.status = MealPlan.Status.ACTIVE
    plan.save(update_fields=["status"])
    return plan
