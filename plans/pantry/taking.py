"""Meals take their food out of the stock, once, and put it back if they turn out not to be eaten.

Nothing tells this module what happened. It compares the meals that count as eaten with its own
record of them, so undo, a skip, a swap and a second press all come right by running it again.
"""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import BooleanField, Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from mealplanner.database.queries import built_once
from mealplanner.database.rows import save_rows
from mealplanner.households.models import Household
from plans.calendar.accepted import IS_ACTIVE
from plans.calendar.batches import Batch, batches_of, meals_ahead
from plans.models import EatenMeal, MealPlan, PantryItem, Slot, StockStart, TakenFood
from plans.pantry.frozen_taking import keep_portions, settle_freezer
from plans.pantry.lot_text import text_for
from plans.pantry.reserving import Cooking, Reservations, as_lot, is_worth_keeping
from plans.pantry.walk import CRUMB, FIRST_WEEK
from recipes.foods import Catalogue
from recipes.library.knowledge import catalogue_for

# A change to a meal older than this no longer changes the stock.
OPEN_TO_CHANGE = dt.timedelta(days=60)

_IS_BEFORE_THE_START = Exists(
    StockStart.objects.filter(household=OuterRef("household"), date__gt=OuterRef("date"))
)
# Deleting a plan brings back the meals that it replaced, but nobody ate twice.
_ATE_ANOTHER = Exists(
    EatenMeal.objects.filter(
        household=OuterRef("household"), slot=None, date=OuterRef("date"), meal_type=OuterRef("meal_type")
    )
)


def take_eaten_food(household: Household, *, after_edit: bool = False) -> None:
    """Call this before reading or changing the stock. It is one query when nothing is due.

    `after_edit` also looks for eaten meals whose recipes or servings have changed.
    """
    may_have_changed = after_edit and _recent(household).exists()
    if not (may_have_changed or _first_out_of_step(household.id, household.today)):
        return
    with transaction.atomic():
        household.lock()
        # First, because a dish whose portions are gone is cooked, and takes its food.
        settle_freezer(household, _eaten(household))
        records = dict(_out_of_step(household).values_list("id", "eaten"))
        wrong = {*filter(None, records.values()), *(_changed(household) if after_edit else ())}
        if not (wrong or records):
            return
        # A person may be editing a lot, which takes only that row's lock.
        list(household.pantry.select_for_update().values_list("id"))
        catalogue = catalogue_for(household.id)
        if wrong:
            _put_back(household, wrong, catalogue)
            records = dict(_out_of_step(household).values_list("id", "eaten"))
        _take(household, [slot_id for slot_id, record in records.items() if record is None], catalogue)
        household.pantry.filter(session=None, gone_on__lt=household.today - OPEN_TO_CHANGE).delete()


def keep_eaten(plan: MealPlan) -> None:
    """Call this just before a deleted plan's meals leave the calendar, or they would give their food back."""
    take_eaten_food(plan.household)  # Nobody may have looked at the stock since they were eaten.
    EatenMeal.objects.filter(slot__plan=plan).update(slot=None)
    keep_portions(plan, _eaten(plan.household))


def adopt_records(household: Household) -> None:
    """For imported meals. Their recipes have new ids, which must not look like a change of meal."""
    meals = list(_recent(household))
    batches = _by_slot(batches_of(household.id, Slot.objects.filter(id__in=[meal.slot_id for meal in meals])))
    for meal in meals:
        meal.recipes_digest = _digest(batches[meal.slot_id])
    save_rows(EatenMeal, meals)


def _is_eaten(today: dt.date) -> Q:
    is_over = Q(cooked=True) | Q(cooked=None, date__lt=today)
    return Q(IS_ACTIVE, is_over, ~_IS_BEFORE_THE_START)


def _eaten(household: Household) -> QuerySet[Slot]:
    return Slot.objects.filter(_is_eaten(household.today), household=household.id)


def _out_of_step(household: Household) -> QuerySet[Slot]:
    """Eaten meals with no record, and meals with a recent record that were not eaten after all."""
    return _out_of_step_on(household.today).filter(household=household.id)


@built_once
def _first_out_of_step(household_id: int, today: dt.date) -> QuerySet[Slot, int]:
    return _out_of_step_on(today).filter(household=household_id).order_by().values_list("id", flat=True)[:1]


@lru_cache(maxsize=4)
def _out_of_step_on(today: dt.date) -> QuerySet[Slot]:
    """Of every household, so only filter it. It is kept because building it takes longer than running it."""
    has_no_record = Q(eaten=None) & (Q(cooked=True) | ~_ATE_ANOTHER)
    differs = Case(
        When(eaten__date__lt=today - OPEN_TO_CHANGE, then=False),
        When(_is_eaten(today), then=has_no_record),
        default=Q(eaten__isnull=False),
        output_field=BooleanField(),
    )
    return Slot.objects.filter(differs)


def _recent(household: Household) -> QuerySet[EatenMeal]:
    return household.eaten_meals.filter(slot__isnull=False, date__gte=household.today - OPEN_TO_CHANGE)


def _changed(household: Household) -> list[int]:
    """The records' ids. Servings follow today's members, so they say nothing about a day gone by."""
    meals, today = list(_recent(household)), household.today
    batches = _by_slot(batches_of(household.id, Slot.objects.filter(id__in=[meal.slot_id for meal in meals])))
    return [
        meal.id
        for meal in meals
        if meal.recipes_digest != _digest(batches[meal.slot_id])
        or (meal.date >= today and meal.servings != _servings(batches[meal.slot_id]))
    ]


def _put_back(household: Household, record_ids: Collection[int], catalogue: Catalogue) -> None:
    taken = list(TakenFood.objects.filter(meal__in=record_ids, lot__isnull=False).order_by("-id"))
    EatenMeal.objects.filter(id__in=record_ids).delete()
    items = household.pantry.in_bulk([each.lot_id for each in taken])
    for each in taken:
        item = items[each.lot_id]
        _change_by(item, each.grams, catalogue)
        if item.grams and each.grams_before and abs(item.grams - each.grams_before) < CRUMB:
            item.text, item.grams = each.text_before, each.grams_before
    still_used = set(TakenFood.objects.filter(lot__in=items).values_list("lot", flat=True))
    for item in items.values():
        item.first_used = item.first_used if item.id in still_used else None
    _save(items.values(), household.today, catalogue)


def _take(household: Household, slot_ids: Collection[int], catalogue: Catalogue) -> None:
    if not slot_ids:
        return
    stored = meals_ahead(household, Q(id__in=slot_ids))
    slots = [slot for slot in stored.slots if slot.id in slot_ids]
    batches = _by_slot(stored.batches_of(slots))
    today = household.today
    cookings = [
        Cooking(
            slot.id, each.recipe_id, each.recipe_changed, each.servings, min(slot.date, today), each.swaps
        )
        for slot in slots
        for each in batches[slot.id]
    ]
    # The meals to come are walked too, so that these take the very lots that were set aside for them.
    stock = Reservations(household, first=cookings, catalogue=catalogue, meals=stored)
    walk = stock.walk
    records = EatenMeal.objects.bulk_create(_record(household, slot, batches[slot.id]) for slot in slots)
    meals = {meal.slot_id: meal for meal in records}
    lasting = {lot.id for lot in walk.lots if lot.lasting}
    taken = []
    for want in (want for want in walk.draws if want.slot_id in meals):
        for lot_id, grams in walk.draws[want].items():
            item = stock.items[lot_id]
            row = TakenFood(meal=meals[want.slot_id], food=want.name, grams=grams, grams_before=item.grams)
            taken.append(row)
            if lot_id not in lasting and grams >= CRUMB:
                row.lot, row.text_before = item, item.text
                item.first_used = item.first_used or want.date
                _change_by(item, -grams, catalogue)
    TakenFood.objects.bulk_create(taken)
    _save({stock.items[each.lot_id] for each in taken if each.lot_id}, today, catalogue)


def _change_by(item: PantryItem, grams: float, catalogue: Catalogue) -> None:
    if item.grams is None or item.session_id:
        item.used_grams = max(0.0, item.used_grams - grams)
        return
    item.grams = max(0.0, round(item.grams + grams, 6))
    if is_worth_keeping(item.grams, catalogue.foods.get(item.food)):
        item.text = text_for(item, catalogue)


def _save(items: Collection[PantryItem], today: dt.date, catalogue: Catalogue) -> None:
    for item in items:
        item.gone_on = _gone_on(item, today, catalogue)
    save_rows(PantryItem, items)


def _gone_on(item: PantryItem, today: dt.date, catalogue: Catalogue) -> dt.date | None:
    lot = as_lot(item, catalogue)
    if is_worth_keeping(lot.grams, catalogue.foods.get(item.food)):
        return None
    if lot.unweighed:
        return item.first_used and item.first_used + FIRST_WEEK
    return today


def _record(household: Household, slot: Slot, batches: Sequence[Batch]) -> EatenMeal:
    end_of_its_day = dt.datetime.combine(slot.date, dt.time.max, ZoneInfo(household.time_zone))
    return EatenMeal(
        household=household,
        slot=slot,
        date=slot.date,
        meal_type=slot.meal_type,
        eaten_at=min(timezone.now(), end_of_its_day),
        recipes_digest=_digest(batches),
        servings=_servings(batches),
    )


def _by_slot(batches: Iterable[Batch]) -> dict[int | None, list[Batch]]:
    by_slot: dict[int | None, list[Batch]] = defaultdict(list)
    for batch in batches:
        by_slot[batch.slot_id].append(batch)
    return by_slot


def _digest(batches: Sequence[Batch]) -> str:
    recipe_ids = sorted(batch.recipe_id for batch in batches)
    swaps = sorted((swap.line, swap.use) for batch in batches for swap in batch.swaps)
    return hashlib.sha256(repr([*recipe_ids, *swaps]).encode()).hexdigest()


def _servings(batches: Sequence[Batch]) -> float:
    return round(sum(batch.servings for batch in batches), 3)
