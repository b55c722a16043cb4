"""Asking for a plan, and discarding one."""

import datetime as dt
from functools import cache

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from mealplanner.errors import Invalid
from mealplanner.households import avoids
from mealplanner.households.models import Household
from mealplanner.jobs import queue
from mealplanner.llm import has_model
from mealplanner.llm.allowance import PLAN_WEIGHT, count_request
from mealplanner.vocabulary import DAYS, MEAL_TYPES, MEAL_TYPES_BY_COUNT
from plans.calendar.accepting import withdraw_plan
from plans.inputs import MAX_DAYS, PlanRequest
from plans.meals.storage import save_slots
from plans.meals.table import Table
from plans.models import Draft, DraftItem, MealPlan, Slot, day_of
from plans.planning.lookup import plan_of
from plans.routines.attendance import apply_routines
from plans.routines.copying import copy_meals
from plans.routines.day_notes import read_notes
from plans.routines.originals import Original
from recipes.library.cards import library_cards
from recipes.library.knowledge import catalogue_for
from recipes.models import Recipe


@transaction.atomic
def request_plan(*, household: Household, asked: PlanRequest) -> MealPlan:
    """Makes the plan with its slots, and queues the job that fills the empty ones."""
    original = Original.asked_for(household, asked)
    if original:
        asked = original.completed_request()
    dates, meal_types, days = (
        _dates(household, asked),
        _meal_types(household, asked),
        asked.enabled_days or DAYS,
    )
    meals = sum(day_of(date) in days for date in dates) * len(meal_types)
    if not meals:
        raise Invalid(enabled_days="None of these days falls between the plan's dates.")
    known = Recipe.objects.readable_by(household).filter(id__in=asked.recipe_ids, archived=False)
    if unknown := set(asked.recipe_ids) - set(known.values_list("id", flat=True)):
        raise Invalid(recipe_ids=f"There is no recipe {min(unknown)}.")
    session_id = asked.ingredient_session_id
    if session_id and not household.ingredient_sessions.filter(id=session_id).exists():
        raise Invalid(ingredient_session_id=f"There is no ingredient session {session_id}.")
    _refuse_unknown_foods(household, asked.constraints.blocked_ingredients)
    library = cache(lambda: library_cards(household))
    wishes = read_notes(asked.notes, catalogue_for(household.id), meal_types=meal_types, library=library)
    plan = MealPlan.objects.create(
        ingredient_session_id=session_id,
        household=household,
        job=queue.enqueue("plan", household=household, total=meals),
        start_date=dates[0],
        end_date=dates[-1],
        notes=asked.notes,
        constraints=asked.constraints.model_dump(),
        wishes=wishes.to_json(),
        leftovers=asked.leftovers,
        cook_days=household.cook_days if asked.cook_days is None else asked.cook_days,
    )
    slots = Slot.objects.bulk_create(
        Slot(household=household, plan=plan, date=date, meal_type=meal_type, enabled=day_of(date) in days)
        for date in dates
        for meal_type in meal_types
    )
    _settle_slots(plan, slots, original)
    _open_draft(plan, slots, asked)
    return plan


@transaction.atomic
def discard_plan(*, household: Household, plan_id: int) -> None:
    plan = plan_of(household, plan_id)
    queue.cancel_if_under_way(plan.job)
    # A change in hand finishes first. Workers, too, lock their job and then the household.
    household.lock()
    for follower in settings.PLAN_FOLLOWERS:
        import_string(follower)(plan)
    withdraw_plan(plan)
    job = plan.job
    plan.delete()
    # Its job goes too, since there is nothing left to retry. The ledger keeps what it cost.
    job.delete()


def _dates(household: Household, asked: PlanRequest) -> list[dt.date]:
    start = asked.start_date or household.next_week_start
    count = (asked.end_date - start).days + 1 if asked.end_date else 7
    if count < 1:
        raise Invalid(end_date=f"The plan cannot end before it starts, on {start}.")
    if count > MAX_DAYS:
        raise Invalid(end_date=f"A plan covers at most {MAX_DAYS} days; this one has {count}.")
    return [start + dt.timedelta(days=offset) for offset in range(count)]


def _meal_types(household: Household, asked: PlanRequest) -> list[str]:
    counted = MEAL_TYPES_BY_COUNT[: asked.meals_per_day or 0]
    chosen = asked.meal_types or counted or household.meal_types or ["dinner"]
    if asked.meals_per_day not in (None, len(chosen)):
        raise Invalid(
            meals_per_day=f"meal_types lists {len(chosen)}. Send one of the two, or make them agree."
        )
    return [meal_type for meal_type in MEAL_TYPES if meal_type in chosen]


def _settle_slots(plan: MealPlan, slots: list[Slot], original: Original | None) -> None:
    """All that needs no planner: skips, absences and copied meals."""
    if not (original or plan.wishes.get("skips") or plan.household.routines.exists()):
        return
    table, wanted = Table(plan.household), [slot for slot in slots if slot.enabled]
    for slot in wanted:
        slot.dishes = []
    if original:
        original.shape(table, wanted)
    apply_routines(table, wanted)
    if original:
        plan.notice = copy_meals(table, original, wanted)
        plan.save(update_fields=["notice"])
    save_slots(wanted)
    plan.job.total = sum(slot.enabled for slot in slots)
    plan.job.save(update_fields=["total"])


def _open_draft(plan: MealPlan, slots: list[Slot], asked: PlanRequest) -> None:
    enabled = [slot for slot in slots if slot.enabled]
    copied = [slot for slot in enabled if slot.assigned_at]
    has_work = len(copied) < len(enabled)
    model_off = asked.source == "library" or not has_model() or not has_work
    if not model_off:
        count_request(plan.household, weight=PLAN_WEIGHT)
    draft = Draft.objects.create(
        plan=plan,
        source=asked.source,
        planner=asked.planner,
        recipe_ids=asked.recipe_ids if has_work else [],
        model_off=model_off,
        copy_of_id=asked.copy_of,
        copy_from=asked.copy_from,
    )
    state = DraftItem.State.LIBRARY if model_off else DraftItem.State.EMPTY
    if asked.recipe_ids:
        state = DraftItem.State.POOL
    DraftItem.objects.bulk_create(
        DraftItem(draft=draft, slot=slot, state=DraftItem.State.DONE if slot in copied else state)
        for slot in enabled
    )


def _refuse_unknown_foods(household: Household, blocked: list[str]) -> None:
    """An earlier plan's constraints can always be sent again."""
    earlier = household.plans.values_list("constraints__blocked_ingredients", flat=True) if blocked else ()
    stored = {phrase for phrases in earlier for phrase in phrases or ()}
    avoids.refuse_unknown(household, [one for one in blocked if one not in stored], field="constraints")
