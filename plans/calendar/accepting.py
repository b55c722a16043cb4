"""Putting a plan's meals on the calendar, and taking them off again."""

import datetime as dt
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from mealplanner.errors import Conflict
from mealplanner.households.models import Household
from plans.calendar.accepted import calendar_of
from plans.calendar.holding import hand_over
from plans.editing.editor import Editor, mend_drafts
from plans.meals.scope import Scope
from plans.meals.storage import load_slots
from plans.meals.week import Meal, Week
from plans.models import MealPlan, Slot
from plans.pantry.taking import keep_eaten, take_eaten_food
from plans.planning.lookup import plan_of


@dataclass(frozen=True)
class Acceptance:
    """What accepting a plan would do to the calendar."""

    coming: list[Slot]
    leaving: list[Slot]
    replaced: list[Slot]  # Those that leave with a meal in them.
    kept_out: list[Slot]  # The plan's own meals that do not come.


def acceptance_of(plan: MealPlan) -> Acceptance:
    others = calendar_of(plan.household_id).filter(date__range=(plan.start_date, plan.end_date))
    holders = {slot.when: slot for slot in load_slots(others.exclude(plan=plan).select_related("plan"))}
    ours = load_slots(plan.slots.filter(on_calendar=False))
    coming = [slot for slot in ours if _takes_over(slot, holders.get(slot.when), plan.household)]
    leaving = [holders[slot.when] for slot in coming if slot.when in holders]
    replaced = [slot for slot in leaving if slot.is_planned]
    kept_out = [slot for slot in ours if slot.is_planned and slot not in coming]
    return Acceptance(coming, leaving, replaced, kept_out)


def meals_it_would_replace(plan: MealPlan) -> list[Meal]:
    slot_ids = {slot.id for slot in acceptance_of(plan).replaced}
    if not slot_ids:
        return []
    calendar = Week(Scope(plan.household, plan.start_date, plan.end_date))
    return [meal for meal in calendar.meals if meal.slot.id in slot_ids]


@transaction.atomic
def accept_plan(*, household: Household, plan_id: int) -> MealPlan:
    """Makes the plan active. Its meals replace the accepted ones at the same times."""
    household.lock()
    plan = plan_of(household, plan_id)
    if plan.job.under_way:
        raise Conflict("This plan is still being made. Accept it when it is ready.")
    if not plan.slots.filter(Q(dish__isnull=False) | ~Q(words="")).exists():
        raise Conflict("This plan has no meals, so there is nothing to accept.")
    take_eaten_food(household)
    mend_drafts(household)
    acceptance = acceptance_of(plan)
    hand_over(leaving=acceptance.leaving, coming=acceptance.coming)
    if acceptance.coming or plan.is_draft:
        plan.status, plan.accepted_at = MealPlan.Status.ACTIVE, timezone.now()
        plan.save(update_fields=["status", "accepted_at"])
    _follow_through(plan, [*acceptance.replaced, *acceptance.kept_out])
    return plan


def withdraw_plan(plan: MealPlan) -> None:
    """For a plan that is about to be deleted: the meals that it replaced come back. Hold the lock."""
    leaving = load_slots(plan.slots.filter(on_calendar=True))
    others = Slot.objects.filter(
        household_id=plan.household_id,
        date__range=(plan.start_date, plan.end_date),
        plan__accepted_at__isnull=False,
    ).exclude(plan=plan)
    # For each time the last one stays: a meal before a blank, and then the latest accepted.
    ranked = sorted(
        load_slots(others.select_related("plan")), key=lambda slot: (_has_a_meal(slot), slot.plan.accepted_at)
    )
    earlier = {slot.when: slot for slot in ranked}
    coming = [earlier[slot.when] for slot in leaving if slot.when in earlier]
    eaten = {slot.when for slot in leaving if _was_eaten(slot, plan.household)}
    gone = [slot for slot in leaving if slot.is_planned]
    keep_eaten(plan)
    hand_over(leaving=leaving, coming=coming)
    # Another meal was eaten in their place.
    Slot.objects.filter(id__in=[slot.id for slot in coming if slot.when in eaten]).update(cooked=False)
    _follow_through(plan, [*gone, *coming])


def _takes_over(slot: Slot, holder: Slot | None, household: Household) -> bool:
    """An open or skipped slot replaces nothing, and nothing replaces a meal that has been eaten."""
    if holder is None or holder.is_unused:
        return True
    return _has_a_meal(slot) and not _was_eaten(holder, household)


def _has_a_meal(slot: Slot) -> bool:
    return (slot.enabled or slot.replaced) and bool(slot.dishes or slot.words)


def _was_eaten(slot: Slot, household: Household) -> bool:
    """Someone said so, or it stood on the calendar until its day was over."""
    if not slot.is_planned or slot.cooked is not None:
        return slot.is_planned and bool(slot.cooked)
    accepted_on: dt.date = timezone.localdate(slot.plan.accepted_at, ZoneInfo(household.time_zone))
    return accepted_on <= slot.date < household.today


def _follow_through(plan: MealPlan, moved: list[Slot]) -> None:
    """Leftovers and reasons may lean on meals that have just left the calendar."""
    if moved:
        editor = Editor(Scope.of_plan_id(plan.household, plan.id))
        editor.follow_through(moved)
        editor.save()
        mend_drafts(plan.household)
