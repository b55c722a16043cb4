"""Meals take their food out of the stock, once, and put it back if they turn out not to be eaten.

Nothing tells this module what happened. It compares the meals that count as eaten with its own
record of them, so undo, a skip, a swap and a second press all come right by running it again.
"""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from mealplanner.households.models import Household
from mealplanner.vocabulary import MEAL_TYPES
from plans.calendar.accepted import active_meals
from plans.calendar.batches import Batch, batches_of
from plans.models import EatenMeal, MealPlan, PantryItem, Slot, StockStart, TakenFood
from plans.pantry.frozen_taking import keep_portions, settle_freezer
from plans.pantry.lot_text import text_for
from plans.pantry.reserving import LEAST_GRAMS, Cooking, Reservations, as_lot
from plans.pantry.walk import CRUMB, FIRST_WEEK
from recipes.foods import Catalogue
from recipes.library.knowledge import catalogue_for

# A change to a meal older than this no longer changes the stock.
OPEN_TO_CHANGE = dt.timedelta(days=60)


def take_eaten_food(household: Household, *, after_edit: bool = False) -> None:
    """Call this before reading or changing the stock. It is one query when nothing is due.

    `after_edit` also looks for eaten meals whose recipes or servings have changed.
    """
    pending = Q(Exists(_untaken(household))) | Q(Exists(_not_eaten_after_all(household)))
    if after_edit:
        pending |= Q(Exists(_recent(household)))
    if not Household.objects.filter(pending, id=household.id).exists():
        return
    with transaction.atomic():
        household.lock()
        # First, because a dish whose portions are gone is cooked, and takes its food.
        settle_freezer(household, _eaten(household))
        wrong = [*_not_eaten_after_all(household), *(_changed(household) if after_edit else ())]
        if not (wrong or _untaken(household).exists()):
            return
        # A person may be editing a lot, which takes only that row's lock.
        list(household.pantry.select_for_update().values_list("id"))
        catalogue = catalogue_for(household.id)
        _put_back(household, wrong, catalogue)
        _take(household, catalogue)
        household.pantry.filter(session=None, gone_on__lt=household.today - OPEN_TO_CHANGE).delete()


def keep_eaten(plan: MealPlan) -> None:
    """Call this just before a deleted plan's meals leave the calendar, or they would give their food back."""
    take_eaten_food(plan.household)  # Nobody may have looked at the stock since they were eaten.
    EatenMeal.objects.filter(slot__plan=plan).update(slot=None)
    keep_portions(plan, _eaten(plan.household))


def _eaten(household: Household) -> QuerySet[Slot]:
    before_the_start = StockStart.objects.filter(household=household, date__gt=OuterRef("date"))
    is_eaten = Q(cooked=True) | Q(cooked=None, date__lt=household.today)
    return active_meals(household.id).filter(is_eaten, ~Exists(before_the_start))


def _untaken(household: Household) -> QuerySet[Slot]:
    # Deleting a plan brings back the meals that it replaced, but nobody ate twice.
    ate_another = household.eaten_meals.filter(
        slot=None, date=OuterRef("date"), meal_type=OuterRef("meal_type")
    )
    return _eaten(household).filter(Q(cooked=True) | ~Exists(ate_another), eaten=None)


def _not_eaten_after_all(household: Household) -> QuerySet[EatenMeal]:
    return _recent(household).exclude(Exists(_eaten(household).filter(id=OuterRef("slot"))))


def _recent(household: Household) -> QuerySet[EatenMeal]:
    return household.eaten_meals.filter(slot__isnull=False, date__gte=household.today - OPEN_TO_CHANGE)


def _changed(household: Household) -> list[EatenMeal]:
    """Servings follow today's members, so they say nothing about a day gone by."""
    meals = _recent(household)
    batches = _by_slot(batches_of(household.id, _eaten(household).filter(eaten__in=meals)))
    return [
        meal
        for meal in meals
        if meal.recipes_digest != _digest(batches[meal.slot_id])
        or (meal.date >= household.today and meal.servings != _servings(batches[meal.slot_id]))
    ]


def _put_back(household: Household, meals: Sequence[EatenMeal], catalogue: Catalogue) -> None:
    taken = list(TakenFood.objects.filter(meal__in=meals, lot__isnull=False).order_by("-id"))
    EatenMeal.objects.filter(id__in=[meal.id for meal in meals]).delete()
    items = household.pantry.in_bulk([each.lot_id for each in taken])
    for each in taken:
        item = items[each.lot_id]
        _change_by(item, each.grams, catalogue)
        if item.grams and each.grams_before and abs(item.grams - each.grams_before) < CRUMB:
            item.text, item.grams = each.text_before, each.grams_before
    for item in items.values():
        item.first_used = item.first_used if item.taken.exists() else None
        _save(item, household.today, catalogue)


def _take(household: Household, catalogue: Catalogue) -> None:
    slots = sorted(_untaken(household), key=lambda slot: (slot.date, MEAL_TYPES.index(slot.meal_type)))
    batches = _by_slot(batches_of(household.id, Slot.objects.filter(id__in=[slot.id for slot in slots])))
    today = household.today
    cookings = [
        Cooking(
            slot.id, each.recipe_id, each.recipe_changed, each.servings, min(slot.date, today), each.swaps
        )
        for slot in slots
        for each in batches[slot.id]
    ]
    # The meals to come are walked too, so that these take the very lots that were set aside for them.
    stock = Reservations(household, first=cookings, catalogue=catalogue)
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
    for lot_id in {each.lot_id for each in taken if each.lot_id}:
        _save(stock.items[lot_id], today, catalogue)


def _change_by(item: PantryItem, grams: float, catalogue: Catalogue) -> None:
    if item.grams is None or item.session_id:
        item.used_grams = max(0.0, item.used_grams - grams)
        return
    item.grams = max(0.0, round(item.grams + grams, 6))
    if item.grams >= LEAST_GRAMS:
        item.text = text_for(item, catalogue)


def _save(item: PantryItem, today: dt.date, catalogue: Catalogue) -> None:
    lot = as_lot(item, catalogue)
    if lot.grams >= LEAST_GRAMS:
        item.gone_on = None
    elif lot.unweighed:
        item.gone_on = item.first_used and item.first_used + FIRST_WEEK
    else:
        item.gone_on = today
    item.save()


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
